// Flights from the U.S. Bureau of Transportation Statistics, as published in vega-datasets.

export const DATA_FILE = 'flights-3m.parquet';
export const DATA_ADVICE = `The demo's data, ${DATA_FILE}, is not installed. Add it with: npm install vega-datasets`;

export interface Flights {
  /** In minutes; negative if early. */
  readonly delay: Int32Array<ArrayBuffer>;
  /** Indices into `airports`. */
  readonly origin: Uint32Array<ArrayBuffer>;
  readonly airports: readonly string[];
}

export interface Ranking {
  readonly origins: number;
  /** The few with the most delay, worst first. */
  readonly airports: readonly { readonly code: string; readonly delay: number; readonly flights: number }[];
}

/** What the demo computes, once on the GPU and once in JavaScript. */
export interface Analysis extends Ranking {
  readonly totalDelay: number;
  readonly percentiles: readonly { readonly percent: number; readonly delay: number }[];
  /** Of the flights that were more than `LATE_MINUTES` late. */
  readonly late: Ranking & { readonly flights: number; readonly delayCounts: readonly number[] };
}

export const LATE_MINUTES = 15;
export const WORST_AIRPORTS = 10;
/** Hours. */
export const DELAY_BINS = { bins: 6, lower: 0, upper: 360 };

export const PERCENTS = [5, 25, 50, 75, 95, 99];

/** Where a percentile stands in sorted order, by the nearest-rank rule. */
export function rankOf(percent: number, length: number): number {
  return Math.ceil((percent * length) / 100) - 1;
}
