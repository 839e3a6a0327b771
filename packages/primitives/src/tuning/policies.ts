// The shapes that algorithms choose for a device, and that a tuning can replace.

export interface LookBackPolicy {
  /** How many earlier tiles are polled at once. */
  readonly window: number;
  /** How often a silent tile is polled before its work is repeated. */
  readonly spins: number;
}

export interface TileShape {
  readonly threads: number;
  /** How many groups of four items each thread takes. */
  readonly quads: number;
}

export interface ExchangeShape {
  readonly threads: number;
  /** For each thread. */
  readonly items: number;
}

export interface ReducePolicy extends TileShape {
  /** With more tiles than this, each workgroup takes several. */
  readonly maxWorkgroups: number;
}

export interface ScanPolicy extends TileShape, LookBackPolicy {}

export interface RunsPolicy extends ScanPolicy {
  /** How many runs each thread stores at a time. */
  readonly slots: number;
}

export interface HistogramPolicy extends TileShape {
  /** With more tiles than this, each workgroup takes several. */
  readonly maxWorkgroups: number;
}

export interface SortPolicy extends LookBackPolicy {
  readonly threads: number;
  /** For each thread. */
  readonly keys: number;
  /** How many consecutive threads share a set of digit counters. Ranking is fast if they run in step. */
  readonly rowLanes: number;
  /** With more tiles than this, each workgroup takes several, and loads one while it writes another. */
  readonly maxWorkgroups: number | undefined;
  /** From this length on, 64-bit keys are sampled, to see if their highest digits are enough to sort by. */
  readonly minHybridLength: number;
  /** They are enough if the average key then shares them with fewer than so many. */
  readonly maxBucket: number;
}
