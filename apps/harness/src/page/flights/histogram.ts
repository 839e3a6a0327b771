import * as Plot from '@observablehq/plot';
import { grouped } from '../../table.ts';
import { element, responsive } from '../dom.ts';
import type { Dimension, Range } from './dimensions.ts';

/** The style sheet lines the sliders up with these. */
const MARGINS = { marginLeft: 44, marginRight: 24 };

/** One dimension's bars, over a slider for each end of its range. */
export class Histogram {
  readonly element: HTMLElement;
  readonly #sliders: readonly [HTMLInputElement, HTMLInputElement];
  readonly #caption = element('span', { class: 'range' });
  readonly #track = element('div', { class: 'sliders' });
  readonly #draw: ReturnType<typeof responsive>;

  constructor(
    private readonly dimension: Dimension,
    onChange: () => void,
  ) {
    const sliderFor = (end: string): HTMLInputElement =>
      element('input', { type: 'range', max: `${dimension.bins}`, 'aria-label': `${dimension.title} ${end}` });
    const [from, to] = [sliderFor('from'), sliderFor('to')];
    this.#sliders = [from, to];
    // The two stay a bin apart, so that neither can hide the other.
    from.oninput = () => this.#set([Math.min(from.valueAsNumber, to.valueAsNumber - 1), to.valueAsNumber]);
    to.oninput = () => this.#set([from.valueAsNumber, Math.max(to.valueAsNumber, from.valueAsNumber + 1)]);
    this.#track.append(from, to);
    this.#track.addEventListener('input', onChange);
    const chart = element('div', { class: 'chart' });
    this.#draw = responsive(chart);
    const caption = element('figcaption', {}, element('h3', {}, dimension.title), this.#caption);
    this.element = element('figure', { 'aria-label': dimension.title }, caption, chart, this.#track);
    this.reset();
  }

  get range(): Range {
    return [this.#sliders[0].valueAsNumber, this.#sliders[1].valueAsNumber];
  }

  reset(): void {
    this.#set([0, this.dimension.bins]);
  }

  show(counts: readonly number[], [begin, end]: Range): void {
    const { title, bins } = this.dimension;
    const label = (count: number, bin: number): string => `${this.#describe([bin, bin + 1])}: ${grouped(count)}`;
    const bars = Plot.rectY(counts, {
      x1: (_, bin) => bin,
      x2: (_, bin) => bin + 1,
      y2: Plot.identity,
      y1: 0,
      fill: (_, bin) => (bin >= begin && bin < end ? 'var(--accent)' : 'var(--unselected)'),
      insetLeft: 1,
      title: label,
    });
    const ticks = [0, 1, 2, 3, 4].map((quarter) => (quarter * bins) / 4);
    this.#draw((width) =>
      Plot.plot({
        ...MARGINS,
        width,
        height: 180,
        marginTop: 12,
        marginBottom: 26,
        style: { fontSize: '11px' },
        ariaLabel: `Flights by ${title.toLowerCase()}`,
        x: { label: null, ticks, tickFormat: (edge: number) => this.#edge(edge) },
        y: { label: null, domain: [0, Math.max(4, ...counts)], ticks: 4, tickFormat: '~s', grid: true },
        marks: [bars, Plot.ruleY([0], { strokeOpacity: 0.4 })],
      }),
    );
  }

  #edge(index: number): string {
    const { lower, step, format } = this.dimension;
    return format(lower + index * step);
  }

  #describe([begin, end]: Range): string {
    const { open, bins } = this.dimension;
    if (begin === 0 && end === bins) return 'all';
    if (begin === 0 && open[0]) return `under ${this.#edge(end)}`;
    if (end === bins && open[1]) return `${this.#edge(begin)} or more`;
    return `${this.#edge(begin)} to ${this.#edge(end)}`;
  }

  #set(range: Range): void {
    this.#sliders.forEach((slider, end) => {
      const edge = range[end] as number;
      slider.valueAsNumber = edge;
      slider.setAttribute('aria-valuetext', this.#edge(edge));
      this.#track.style.setProperty(end ? '--to' : '--from', `${edge / this.dimension.bins}`);
    });
    this.#caption.textContent = this.#describe(range);
  }
}
