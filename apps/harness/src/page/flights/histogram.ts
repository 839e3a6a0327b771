import * as Plot from '@observablehq/plot';
import { grouped } from '../../table.ts';
import { element, responsive } from '../dom.ts';
import type { Dimension, Range } from './dimensions.ts';
import { RangeSlider } from './range-slider.ts';

/** The style sheet lines the sliders up with these. */
const MARGINS = { marginLeft: 44, marginRight: 24 };

/** One dimension's bars, over a slider for each end of its range. */
export class Histogram {
  readonly element: HTMLElement;
  readonly #slider: RangeSlider;
  readonly #caption = element('span', { class: 'range' });
  readonly #draw: ReturnType<typeof responsive>;

  constructor(
    private readonly dimension: Dimension,
    onChange: () => void,
  ) {
    this.#slider = new RangeSlider({
      title: dimension.title,
      steps: dimension.bins,
      describe: (edge) => this.#edge(edge),
      onMove: () => {
        this.#showRange();
        onChange();
      },
    });
    const chart = element('div', { class: 'chart' });
    this.#draw = responsive(chart);
    const caption = element('figcaption', {}, element('h3', {}, dimension.title), this.#caption);
    this.element = element('figure', { 'aria-label': dimension.title }, caption, chart, this.#slider.element);
    this.reset();
  }

  get range(): Range {
    return this.#slider.range;
  }

  reset(): void {
    this.#slider.reset();
    this.#showRange();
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

  #showRange(): void {
    this.#caption.textContent = this.#describe(this.range);
  }
}
