// What the flights can be filtered by, and what a filter finds.

export interface Dimension {
  readonly title: string;
  readonly lower: number;
  readonly step: number;
  readonly bins: number;
  /** Whether the first bin, and the last, also hold all that lies beyond them. */
  readonly open: readonly [below: boolean, above: boolean];
  format(value: number): string;
}

export const DIMENSIONS = {
  delay: { title: 'Delay', lower: -60, step: 10, bins: 24, open: [true, true], format: (minutes) => `${minutes} min` },
  time: {
    title: 'Time of day',
    lower: 0,
    step: 60,
    bins: 24,
    open: [false, false],
    format: (minutes) => `${minutes / 60}:00`,
  },
  distance: { title: 'Distance', lower: 0, step: 125, bins: 24, open: [false, true], format: (miles) => `${miles} mi` },
} as const satisfies Record<string, Dimension>;

export type DimensionName = keyof typeof DIMENSIONS;

export const NAMES = Object.keys(DIMENSIONS) as DimensionName[];

/** The bins from `begin` up to, and without, `end`. */
export type Range = readonly [begin: number, end: number];

export type Filter = Readonly<Record<DimensionName, Range>>;

export interface Selection {
  readonly flights: number;
  readonly totalDelay: number;
  /**
   * Each histogram counts the flights that pass the other dimensions' ranges, so it shows what moving its own range
   * would add.
   */
  readonly histograms: Readonly<Record<DimensionName, readonly number[]>>;
  /** The few airports with the most flights, busiest first. */
  readonly airports: readonly { readonly code: string; readonly flights: number }[];
}

export function byDimension<Value>(make: (name: DimensionName) => Value): Record<DimensionName, Value> {
  return Object.fromEntries(NAMES.map((name) => [name, make(name)])) as Record<DimensionName, Value>;
}
