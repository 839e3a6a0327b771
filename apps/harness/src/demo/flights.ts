// Flights from the U.S. Bureau of Transportation Statistics, as published in vega-datasets.

export const DATA_FILE = 'flights-3m.parquet';
export const DATA_ADVICE = `The demo's data, ${DATA_FILE}, is not installed. Add it with: npm install vega-datasets`;

export interface Flights {
  /** Each flight's delay in minutes, which is negative if it was early. */
  readonly delay: Int32Array<ArrayBuffer>;
  /** Indices into `airports`. */
  readonly origin: Uint32Array<ArrayBuffer>;
  readonly airports: readonly string[];
}

export interface Ranking {
  readonly origins: number;
  /** The few airports with the most delay, worst first. */
  readonly airports: readonly { readonly code: string; readonly delay: number; readonly flights: number }[];
}

/** What the demo computes, on the GPU and in JavaScript. */
export interface Analysis extends Ranking {
  readonly totalDelay: number;
  readonly percentiles: readonly { readonly percent: number; readonly delay: number }[];
  /** The same figures for the flights that were more than `LATE_MINUTES` late. */
  readonly late: Ranking & { readonly flights: number; readonly delayCounts: readonly number[] };
}

export const LATE_MINUTES = 15;
const WORST_AIRPORTS = 10;
/** Delays are counted in bins of one hour. */
export const DELAY_BINS = { bins: 6, lower: 0, upper: 360 };

const PERCENTS = [5, 25, 50, 75, 95, 99];
export const FRACTIONS = PERCENTS.map((percent) => percent / 100);

type Numbers = ArrayLike<number | bigint>;

/** The figures that take a pass over the flights. The first five arrays have an item for each airport. */
export interface Totals {
  readonly codes: readonly string[];
  readonly flights: Numbers;
  readonly delay: Numbers;
  readonly lateFlights: Numbers;
  readonly lateDelay: Numbers;
  /** The delay at each of `FRACTIONS`. */
  readonly percentiles: ArrayLike<number>;
  /** The late flights in each of `DELAY_BINS`. */
  readonly delayCounts: ArrayLike<number>;
}

const sumOf = (numbers: Numbers): number => Array.from(numbers, Number).reduce((a, b) => a + b, 0);

function rank(codes: readonly string[], delay: Numbers, flights: Numbers): Ranking {
  const origins = codes
    .map((code, at) => ({ code, delay: Number(delay[at]), flights: Number(flights[at]) }))
    .filter((airport) => airport.flights > 0);
  return { origins: origins.length, airports: origins.sort((a, b) => b.delay - a.delay).slice(0, WORST_AIRPORTS) };
}

/** Ranks the airports. That is only a few hundred rows, so the host does it. */
export function analysisOf({ codes, flights, delay, lateFlights, lateDelay, ...totals }: Totals): Analysis {
  return {
    totalDelay: sumOf(delay),
    percentiles: PERCENTS.map((percent, at) => ({ percent, delay: totals.percentiles[at] as number })),
    ...rank(codes, delay, flights),
    late: {
      flights: sumOf(lateFlights),
      ...rank(codes, lateDelay, lateFlights),
      delayCounts: Array.from(totals.delayCounts),
    },
  };
}
