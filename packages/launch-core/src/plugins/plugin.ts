// The launch ABI: what plugins see of calls and launches, and what they may do about them.
import type { Context } from '../context/context.ts';
import type { GridlaunchError, Site, SourceLocation } from '../errors/error.ts';
import type { Kernel } from '../kernel/define-kernel.ts';
import type { Call } from '../launch/call.ts';
import type { LaunchConfig, Size3 } from '../launch/config.ts';
import type { DeviceArray } from '../memory/device-array.ts';
import type { DeviceScalar } from '../memory/device-scalar.ts';
import type { Stream } from '../stream/stream.ts';
import type { DataType } from '../types/data-type.ts';
import type { U32 } from '../types/scalars.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import type { Edit } from '../wgsl/mapped-text.ts';

/** Changes only when a record or a hook changes in a way that an existing plugin could notice. */
export const ABI_VERSION = 1;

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

/** One dispatch. Each hook gets the same object for it. */
export interface LaunchRecord {
  readonly abiVersion: number;
  readonly kernel: Kernel;
  /** As the caller gave it. */
  readonly config: LaunchConfig;
  /** Absent if `items` is on the device. */
  readonly workgroups: Size3 | undefined;
  readonly workgroupSize: Size3;
  /** The workgroup memory that it takes. */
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

/** A storage buffer for a plugin's code. It is zeroed before each dispatch, and read back after it. */
export interface ExtraBinding {
  readonly name: string;
  /** Its WGSL type, such as `array<atomic<u32>>`. */
  readonly type: string;
  /** A multiple of 4. */
  readonly byteLength: number;
}

/** One variant of a kernel's WGSL. Each hook gets the same object for it. */
export interface ModuleInfo {
  readonly kernelName: string;
  /** The storage bindings that the kernel leaves for all plugins together. */
  readonly freeBindings: number;
  /** Why `lowerProbe` is not asked: the probes would stop a launch that works without them. */
  readonly probesErased: string | undefined;
}

/** A complete WGSL module, about to be compiled. In its code, `gl_thread` is the thread's `t.index`. */
export interface ModuleSource {
  readonly module: ModuleInfo;
  readonly code: string;
  /** Where the author wrote what stands at `offset` of `code`. Nothing for generated text. */
  locate(offset: number): SourceLocation | undefined;
}

export interface SourceChanges {
  /** They may not overlap. Positions in the author's code survive them. */
  readonly edits?: readonly Edit[];
  readonly append?: string;
  /** Statements for each thread that has run `main`. */
  readonly epilogue?: string;
  readonly bindings?: readonly ExtraBinding[];
}

/** An `assert(…)` or `printf(…)` statement. */
export interface Probe {
  readonly module: ModuleInfo;
  readonly name: 'assert' | 'printf';
  /** Each as WGSL; a format keeps its quotes. */
  readonly args: readonly string[];
  readonly location: SourceLocation;
}

/** A place where the code indexes an array parameter. */
export interface IndexUse {
  readonly module: ModuleInfo;
  /** The parameter's name. Absent for an array in a template. */
  readonly array: string | undefined;
  /** For `load4` and `store4`, the index counts groups of four items. */
  readonly kind: 'item' | 'load4' | 'store4';
  /** A WGSL expression for the array's length, or its capacity if it is counted. */
  readonly length: string;
  readonly location: SourceLocation;
}

export interface LaunchResult {
  /** False if it had failed before its turn came, was skipped, or had no threads. */
  readonly dispatched: boolean;
  /** On the GPU, if a plugin `timesLaunches` and the device has the feature `timestamp-query`. */
  readonly milliseconds: number | undefined;
  /** Absent if plugins did not see its source. */
  readonly module: ModuleInfo | undefined;
  readonly error: GridlaunchError | undefined;
  /** The contents of this plugin's extra bindings, by name. Empty if the launch did not run. */
  readonly bindings: Readonly<Record<string, ArrayBuffer>>;
}

/** If `onCall`, `onScratch` or `onPrecondition` throws, the call throws. Any other hook fails that launch, and no other. */
export interface Plugin {
  /** A second plugin of the same name is ignored. */
  readonly name: string;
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
  /** Gives the WGSL statement that replaces a probe, without its semicolon. Otherwise the probe is erased. */
  lowerProbe?(probe: Probe): string | undefined;
  /** Gives the WGSL that goes around an index of type `u32`, and makes another of it. */
  guardIndex?(use: IndexUse): readonly [before: string, after: string] | undefined;
  /** Runs once for each module, not for each launch. */
  transformSource?(module: ModuleSource): SourceChanges | undefined;
  /**
   * If it returns a promise, earlier work is submitted, and this launch and later work wait for the promise. The last
   * plugin is asked first, so those of the process have the last word.
   */
  beforeSubmit?(launch: LaunchRecord): unknown;
  /** Runs in call order, before the launch's handle settles, for failed launches too. */
  onComplete?(launch: LaunchRecord, result: LaunchResult): void;
}
