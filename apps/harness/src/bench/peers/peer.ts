/** One library's way to do one workload, made ready. */
export interface PeerJob {
  /** The encoder that `encode` and `submit` use next. */
  encoder(): GPUCommandEncoder;
  /** Encodes what must precede each run, but is not timed. */
  reset?(): void;
  encode(): void;
  submit(): void;
  /** The sums; the sorted keys and the values; the counts and the sums; or the left rows and the right. */
  results(): GPUBuffer[];
  destroy(): void;
}

export interface Peer {
  readonly library: string;
  scan(items: GPUBuffer, length: number): PeerJob;
  /**
   * The values are the keys' indices. `needed` says whether the workload sorts pairs; both libraries move values either
   * way.
   */
  sort(keys: GPUBuffer, values: GPUBuffer, length: number, needed: boolean): PeerJob;
  /** Counts and sums the `f32` items by key. Each group's results are at its first row, and the others are 0. */
  group?(keys: GPUBuffer, items: GPUBuffer, length: number, groups: number): PeerJob;
  /** An inner join. The right side's keys are unique. */
  join?(left: GPUBuffer, leftLength: number, right: GPUBuffer, rightLength: number): PeerJob;
}
