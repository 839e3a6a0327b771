// A call, as the authors of algorithms and of plugins see it.
import type { Site } from '../errors/error.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { Params } from '../kernel/params.ts';
import type { DataType } from '../types/data-type.ts';
import type { HostArray } from '../types/host-array.ts';
import type { U32 } from '../types/scalars.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import type { ArgumentsOf, Context, DeviceArray, DeviceData, DeviceScalar, LaunchConfig } from './objects.ts';
import type { CallOptions } from './streams.ts';

/** One public call: a launch, a transfer, an allocation or an algorithm. */
export interface CallRecord extends Site {
  readonly context: Context;
  /** The algorithm that made this call, if one did. */
  readonly parent: CallRecord | undefined;
}

/** Items as WGSL reads them, be they an array's or computed. The operands of preconditions come in this form. */
export interface Items {
  readonly type: DataType;
  /** The most that there may be. */
  readonly capacity: number;
  /** An expression for how many there are. */
  readonly count: Fragment;
  /** An expression for the item at `index`, which must be below the count. */
  item(index: Fragment): Fragment;
}

/** Something that an algorithm assumes of its input, but that would cost a pass to check. */
export interface Precondition {
  readonly kind: string;
  readonly operands: Readonly<Record<string, unknown>>;
}

/** A count that a launch only copies. */
export interface CopiedCount {
  /** A counted array, or a scalar of `u32`. */
  readonly from: DeviceData;
  readonly to: DeviceData;
  readonly limit: number;
}

/** What an algorithm may declare about one of its launches. */
export interface LaunchDetails {
  /** Outputs that the launch writes in full. If it succeeds, their earlier errors are cleared. */
  readonly overwrites?: readonly DeviceData[] | undefined;
  /**
   * Counts that the launch stores. Each is a count that its code reads, capped at `limit`. Later launches then need no
   * dispatch to fetch it.
   */
  readonly copiedCounts?: readonly CopiedCount[] | undefined;
  /** How many items each thread takes, which plugins may show. The default is 1. */
  readonly itemsPerThread?: number | undefined;
  /** What the launch assumes of its inputs, which plugins may check. */
  readonly preconditions?: readonly Precondition[] | undefined;
  /** The device skips the launch if this is not zero when its turn comes. */
  readonly gate?: DeviceScalar<U32> | undefined;
  /** The launch fails with `aborted` if this is aborted before its submission. */
  readonly signal?: AbortSignal | undefined;
}

/** An algorithm's call in progress. Its launches are enqueued when it returns, and succeed or fail as one. */
export interface Call<O extends CallOptions = CallOptions> extends CallRecord {
  /** The call's options, after plugins have seen them. An unknown key has already been refused. */
  readonly options: O;
  launch<P extends Params>(
    kernel: Kernel<P>,
    config: LaunchConfig,
    args: ArgumentsOf<P>,
    details?: LaunchDetails,
  ): void;
  /** An array of any contents, for launches to fill. It is freed when the call ends, unless it is in the result. */
  scratch<T extends DataType>(type: T, length: number): DeviceArray<T>;
  /**
   * Scratch for the count of a result whose items go into `out`. It shares a buffer with other counts, so a steady loop
   * makes no new one.
   */
  scratchCount(): DeviceScalar<U32>;
  /** A random word on the device, which differs in each call and at each replay. */
  randomWord(): DeviceScalar<U32>;
  /**
   * Shows `check` the items as they are at this point of the call, once the device gets there, and at each replay. If
   * it throws, the call fails.
   */
  inspect<T extends DataType>(data: DeviceArray<T> | DeviceScalar<T>, check: (items: HostArray<T>) => void): void;
  /** Requires live data of this call's context. */
  checkAlive(what: string, data: DeviceData): void;
}
