import { element } from '../dom.ts';
import type { Range } from './dimensions.ts';

/** The style sheet draws each thumb this wide, just outside its end of the range. */
const THUMB_PIXELS = 20;

/** 0 is the start of the range, and 1 its end. */
type End = 0 | 1;

export interface RangeSliderOptions {
  readonly title: string;
  readonly steps: number;
  /** Gives the words that a screen reader says for a position. */
  describe(step: number): string;
  onMove(): void;
}

/** Two thumbs on one track. Each is a native slider for the keyboard, and the track takes the pointer for both. */
export class RangeSlider {
  readonly element = element('div', { class: 'sliders' });
  readonly #inputs: readonly [HTMLInputElement, HTMLInputElement];

  constructor(private readonly options: RangeSliderOptions) {
    const inputFor = (end: End, name: string): HTMLInputElement => {
      const input = element('input', {
        type: 'range',
        max: `${options.steps}`,
        'aria-label': `${options.title} ${name}`,
      });
      input.oninput = () => {
        this.#place(end, input.valueAsNumber);
        options.onMove();
      };
      return input;
    };
    this.#inputs = [inputFor(0, 'from'), inputFor(1, 'to')];
    this.element.append(...this.#inputs);
    this.element.onpointerdown = (event) => {
      if (event.button === 0 && !this.#inputs[0].matches(':disabled')) this.#drag(event);
    };
  }

  get range(): Range {
    return [this.#inputs[0].valueAsNumber, this.#inputs[1].valueAsNumber];
  }

  reset(): void {
    this.#place(1, this.options.steps);
    this.#place(0, 0);
  }

  /** The ends stay a step apart, so that the range is never empty. */
  #place(end: End, wanted: number): void {
    const [from, to] = this.range;
    const input = this.#inputs[end];
    input.valueAsNumber = end === 0 ? Math.min(wanted, to - 1) : Math.max(wanted, from + 1);
    input.setAttribute('aria-valuetext', this.options.describe(input.valueAsNumber));
    this.element.style.setProperty(end === 0 ? '--from' : '--to', `${input.valueAsNumber / this.options.steps}`);
  }

  /** Moves the nearer thumb to the pointer, and then with it. */
  #drag(down: PointerEvent): void {
    const { left, width } = this.element.getBoundingClientRect();
    const stepPixels = width / this.options.steps;
    const [from, to] = this.range;
    const end: End = down.clientX - left < ((from + to) / 2) * stepPixels ? 0 : 1;
    // A thumb that is taken hold of must not jump, so the pointer keeps its place on it.
    const offset = down.clientX - left - this.range[end] * stepPixels;
    const outwards = end === 0 ? -offset : offset;
    const grip = outwards >= 0 && outwards <= THUMB_PIXELS ? offset : 0;
    const follow = ({ clientX }: PointerEvent): void => {
      const before = this.range[end];
      this.#place(end, Math.round((clientX - left - grip) / stepPixels));
      if (this.range[end] !== before) this.options.onMove();
    };
    // The browser would otherwise take the focus from the thumb again.
    down.preventDefault();
    this.#inputs[end].focus({ preventScroll: true });
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = follow;
    this.element.onlostpointercapture = () => {
      this.element.onpointermove = null;
    };
    follow(down);
  }
}
