import type { Context } from '@gridlaunch/launch-core';
import { traitsOf } from './device.ts';
import type {
  ExchangeShape,
  HistogramPolicy,
  ReducePolicy,
  RunsPolicy,
  ScanPolicy,
  SortPolicy,
  TileShape,
} from './policies.ts';

/** The tiles whose number, divided by `every`, leaves `offset`. */
export interface TileChoice {
  readonly every: number;
  /** The default is 0. */
  readonly offset?: number;
}

/** Misbehaviour that WGSL allows a device. Each fault does real damage, which the fallbacks must repair. */
export interface Faults {
  /** These tiles never publish their status, as if the device had parked their workgroups. */
  readonly stall?: TileChoice;
  /** In these tiles of a sort, colliding atomics resolve in the wrong order. */
  readonly missRanks?: TileChoice;
  /** A subgroup's lanes are not consecutive threads. */
  readonly scrambleLanes?: boolean;
  /** The sample of a 64-bit sort misses every crowded bucket. */
  readonly blindSample?: boolean;
  /** The random estimate that sizes a hash table is far too low. */
  readonly underestimateKeys?: boolean;
  /** A hash table's seed is 0, so that keys can be chosen to collide. */
  readonly zeroSeed?: boolean;
}

/** Replaces parts of the policies that would be chosen for the device. Results stay the same, apart from float rounding. */
export interface Tuning {
  /** The format that the keys are in, for a tuning that is stored. The default is 1. */
  readonly version?: 1;
  readonly reduce?: Partial<ReducePolicy>;
  readonly scan?: Partial<ScanPolicy>;
  readonly sort?: Partial<SortPolicy>;
  /** The shape of selections, set operations and segmented scans. */
  readonly select?: Partial<ScanPolicy>;
  /** The shape of `reduceByKey` and `runLengthEncode`. */
  readonly runs?: Partial<RunsPolicy>;
  readonly merge?: Partial<ExchangeShape>;
  readonly histogram?: Partial<HistogramPolicy>;
  /** The shape of segmented reductions. */
  readonly segmented?: Partial<TileShape>;
  /** `maxLength` is the longest input that one workgroup reduces, scans or sorts alone. */
  readonly short?: { readonly maxLength?: number };
  readonly grid?: {
    /** The largest grid that is launched in full for a counted input. The device sizes larger ones. */
    readonly maxIdle?: number;
    /** A scan's workgroups take the tiles of their own numbers, and draw no tickets. It is slow if they start out of order. */
    readonly inOrder?: boolean;
  };
  readonly faults?: Faults;
}

export const overrides = new WeakMap<Context, Tuning>();

const ONE_QUAD = { threads: 512, quads: 1 };

/** Kernels are unrolled over a thread's items. With few items and many threads, they compile in half the time. */
const IN_SOFTWARE: Tuning = {
  scan: ONE_QUAD,
  select: ONE_QUAD,
  runs: { threads: 512, quads: 1, slots: 1 },
  segmented: ONE_QUAD,
  merge: { threads: 1024, items: 5 },
};

export function tuningOf(gpu: Context): Tuning {
  return overrides.get(gpu) ?? (traitsOf(gpu).isSoftware ? IN_SOFTWARE : {});
}
