// The shapes that algorithms choose for a device, and that a tuning can replace.

/** How a tile waits for the totals of earlier ones. */
export interface LookBackPolicy {
  /** How many earlier tiles are polled at once. */
  readonly window: number;
  /** How often a silent tile is polled before its work is repeated. */
  readonly spins: number;
}

/** The items that a workgroup takes at a time. */
export interface TileShape {
  readonly threads: number;
  /** How many groups of four items each thread takes. */
  readonly quads: number;
}

/** A tile that passes through workgroup memory, as in a merge. */
export interface ExchangeShape {
  readonly threads: number;
  /** How many items each thread takes. */
  readonly items: number;
}

/** The shape of a reduction. */
export interface ReducePolicy extends TileShape {
  /** With more tiles than this, each workgroup takes several. */
  readonly maxWorkgroups: number;
}

/** The shape of a scan or a selection. */
export interface ScanPolicy extends TileShape, LookBackPolicy {}

/** The shape of `reduceByKey` and `runLengthEncode`. */
export interface RunsPolicy extends ScanPolicy {
  /** How many runs each thread stores at a time. */
  readonly slots: number;
}

/** The shape of a histogram. */
export interface HistogramPolicy extends TileShape {
  /** With more tiles than this, each workgroup takes several. */
  readonly maxWorkgroups: number;
}

/** The shape of a radix sort. */
export interface SortPolicy extends LookBackPolicy {
  readonly threads: number;
  /** How many keys each thread takes. */
  readonly keys: number;
  /** How many consecutive threads share a set of digit counters. Ranking is fast if they run in step. */
  readonly rowLanes: number;
  /** With more tiles than this, each workgroup takes several, and loads one while it writes another. */
  readonly maxWorkgroups: number | undefined;
  /** From this length on, 64-bit keys are sampled, to see if their highest digits are enough to sort by. */
  readonly minHybridLength: number;
  /** The highest digits are enough if the average key then shares them with fewer than this many others. */
  readonly maxBucket: number;
}
