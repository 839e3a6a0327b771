/** One library's way to do one workload, made ready. */
export interface PeerJob {
  /** The encoder that `encode` and `submit` use next. */
  encoder(): GPUCommandEncoder;
  /** Encodes what must precede each run, but is not timed. */
  reset?(): void;
  encode(): void;
  submit(): void;
  /** The sums; or the sorted keys, and the values. */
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
}
