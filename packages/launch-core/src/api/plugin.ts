// The launch ABI: what plugins see of calls and launches, and what they may do about them.
import type { Size3 } from '../device/dispatch.ts';
import type { GridlaunchError } from '../errors/error.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { ModuleInfo, SourcePlugin } from '../kernel/source-plugin.ts';
import type { U32 } from '../types/scalars.ts';
import type { Call, CallRecord, Precondition } from './call.ts';
import type { DeviceArray, DeviceScalar, LaunchConfig } from './objects.ts';
import type { Stream } from './streams.ts';

/**
 * The version of the interface for plugins. It changes only when a record or a hook changes in a way that an existing
 * plugin could notice.
 */
export const ABI_VERSION = 1;

/** One dispatch. Each hook gets the same object for it. */
export interface LaunchRecord {
  readonly abiVersion: number;
  readonly kernel: Kernel;
  /** The configuration, as the caller gave it. */
  readonly config: LaunchConfig;
  /** The grid. It is absent if `items` is on the device. */
  readonly workgroups: Size3 | undefined;
  readonly workgroupSize: Size3;
  /** The bytes of workgroup memory that the launch takes. */
  readonly workgroupBytes: number;
  readonly itemsPerThread: number;
  readonly args: Readonly<Record<string, unknown>>;
  /** What its templates pass: typed values, device data and textures. */
  readonly captures: readonly unknown[];
  readonly stream: Stream;
  /** The `launch` or the algorithm that it belongs to. */
  readonly call: CallRecord;
  readonly preconditions: readonly Precondition[];
  /** The device skips the launch if this is not zero when its turn comes. */
  readonly gate: DeviceScalar<U32> | undefined;
}

/** What became of one dispatch. */
export interface LaunchResult {
  /** Whether the kernel ran. It is false if the launch had failed before its turn, was skipped, or had no threads. */
  readonly dispatched: boolean;
  /**
   * The launch's time on the GPU. It is measured if a plugin sets `timesLaunches` and the device has the feature
   * `timestamp-query`.
   */
  readonly milliseconds: number | undefined;
  /** The module that the launch ran. It is absent if plugins did not see its source. */
  readonly module: ModuleInfo | undefined;
  readonly error: GridlaunchError | undefined;
  /** The contents of this plugin's extra bindings, by name. Empty if the launch did not run. */
  readonly bindings: Readonly<Record<string, ArrayBuffer>>;
}

/**
 * Hooks that observe or check calls and launches. If `onCall`, `onScratch` or `onPrecondition` throws, the call throws.
 * If any other hook throws, that launch fails, and no other.
 */
export interface Plugin extends SourcePlugin {
  /** The `ABI_VERSION` that the plugin was written for. */
  readonly abiVersion: number;
  /** Tells apart builds of one plugin that cannot share a process, such as two debug levels. */
  readonly variant?: string;
  /** Asks for the `milliseconds` of each launch, which then has a compute pass to itself. */
  readonly timesLaunches?: boolean;
  /** Sees the options before they are checked. If it returns an object, the call goes on with that one. */
  onCall?(call: CallRecord, options: unknown): unknown;
  /** Sees an algorithm's scratch or result, as raw words, before its first use. It may launch work on them. */
  onScratch?(call: CallRecord, words: DeviceArray<U32>): void;
  /** Sees each precondition just before the launch that assumes it is enqueued. It may add checks to the call. */
  onPrecondition?(call: Call, precondition: Precondition): void;
  /**
   * If it returns a promise, earlier work is submitted, and this launch and later work wait for the promise. The last
   * plugin is asked first, so those of the process have the last word.
   */
  beforeSubmit?(launch: LaunchRecord): unknown;
  /** Runs in call order, before the launch's handle settles, for failed launches too. */
  onComplete?(launch: LaunchRecord, result: LaunchResult): void;
}
