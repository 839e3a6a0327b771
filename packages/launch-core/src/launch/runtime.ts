// What a context's calls share, and what one of them is while it runs.
import type { Call } from '../api/call.ts';
import type { Context, DeviceData, DeviceScalar } from '../api/objects.ts';
import type { Plugin } from '../api/plugin.ts';
import type { Stream } from '../api/streams.ts';
import { Counts } from '../device/counts.ts';
import type { Device } from '../device/device.ts';
import type { LiveCount } from '../device/stored.ts';
import type { Site } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import type { KernelDispatch, Launcher } from '../kernel/kernel.ts';
import type { Allocation } from '../memory/allocation.ts';
import type { Block } from '../memory/block.ts';
import type { Region } from '../memory/region.ts';
import type { Operation } from '../queue/operation.ts';
import type { Sink } from '../queue/sink.ts';
import type { DataType, TypedValue } from '../types/data-type.ts';
import type { U32 } from '../types/scalars.ts';
import type { BRAND } from '../util/brand.ts';
import { addPlugin, processPlugins } from './plugins.ts';
import type { DataScope, Owned } from './scope.ts';

/** All that a call takes from the code around it. Only `Runtime.within` changes it. */
export interface Ambient {
  /** The scope that owns what is allocated. */
  readonly scope: DataScope | undefined;
  /** The innermost call whose code is running. */
  readonly call: ActiveCall | undefined;
  /** The stream of a call that names none. */
  readonly stream: Stream | undefined;
  readonly gate: ActiveGate | undefined;
  /** A gate whose flag the calls ignore, as they do within its `bypass`. */
  readonly bypassed: ActiveGate | undefined;
  /** While `prepare` runs, this sink gets the work of every stream. */
  readonly preparing: Sink | undefined;
}

/** A `Gate`, as its calls see it. */
export interface ActiveGate {
  readonly stream: Stream;
  readonly signal: AbortSignal | undefined;
  readonly word: DeviceScalar<U32>;
  /** The gate's flag, if a launch that is made now must look at it. */
  readonly check: DeviceScalar<U32> | undefined;
  /** The operations of a call that has returned, behind those that decide whether it is skipped. */
  admit(call: ActiveCall, operations: Operation[]): Operation[];
  /** Has a dispatch look at the word, and set it if it raises. */
  bind(dispatch: KernelDispatch): KernelDispatch;
}

/** Maps the storage and the values of the call that a plan was made from to those of a later call. */
export interface Move {
  region(region: Region): Region;
  value(value: TypedValue): TypedValue;
  texture(texture: object): object;
}

/** A piece of an algorithm's work. It refers to no particular call, and so can be kept in a plan. */
export interface Step {
  enqueue(call: ActiveCall): void;
  moved(move: Move): Step;
}

/** What a call has done while it is being planned. */
export interface Trace {
  readonly steps: Step[];
  readonly allocations: Allocation[];
}

/** A call whose code is running. Its operations are held back until it and the calls around it have returned. */
export interface ActiveCall extends Omit<Call, 'options'>, Launcher {
  readonly runtime: Runtime;
  readonly outcome: Outcome;
  readonly stream: Stream;
  readonly sink: Sink;
  readonly gate: ActiveGate | undefined;
  /** The outermost call's trace. It is dropped as soon as the call does something that no step describes. */
  trace: Trace | undefined;
  add(step: Step): void;
  /** Enqueues work that cannot be kept in a plan. */
  enqueue(operation: Operation): void;
  /** Enqueues an operation of a graph. Its writes were checked at the capture, and are not checked again. */
  repeat(operation: Operation): void;
  /** A block with any contents, on which only this call's sink may have work. The caller must hold it. */
  acquire(bytes: number, usage: number): Block;
  /** Starts a new use of a block from `acquire`. */
  allocate(block: Block): Allocation;
}

/** Makes an array or a scalar, whose classes are on the floor above. */
export type DataMaker = (
  kind: DeviceData[typeof BRAND],
  type: DataType,
  regions: readonly Region[],
  live?: LiveCount,
  source?: Owned,
) => DeviceData;

export class Runtime {
  /**
   * The plugins of the process and of the context. The list is replaced whenever they change, so its identity can key a
   * cache.
   */
  plugins: readonly Plugin[] = [];
  /** Each of these is shown every call's operations. */
  readonly watchers = new Set<(operations: readonly Operation[], sink: Sink) => void>();
  readonly counts: Counts;
  streamCount = 0;
  #ambient: Ambient = {
    scope: undefined,
    call: undefined,
    stream: undefined,
    gate: undefined,
    bypassed: undefined,
    preparing: undefined,
  };
  readonly #ownPlugins: readonly Plugin[];
  readonly #processPlugins = processPlugins({ name: 'createContext' });
  #processPluginCount = -1;

  constructor(
    readonly context: Context,
    readonly device: Device,
    plugins: readonly Plugin[],
    readonly makeData: DataMaker,
  ) {
    this.#ownPlugins = plugins;
    this.counts = new Counts(device);
  }

  get ambient(): Ambient {
    return this.#ambient;
  }

  /** Runs `work`, which must not wait, with these changes to what is ambient. */
  within<R>(changes: Partial<Ambient>, work: () => R): R {
    const outer = this.#ambient;
    this.#ambient = { ...outer, ...changes };
    try {
      return work();
    } finally {
      this.#ambient = outer;
    }
  }

  /** Requires an open context, and takes in plugins that were registered for the process since the last call. */
  enter(site: Site): void {
    this.device.checkOpen(site);
    if (this.#processPluginCount === this.#processPlugins.size) return;
    const all = new Map(this.#processPlugins);
    for (const plugin of this.#ownPlugins) addPlugin(site, all, plugin);
    this.plugins = [...all.values()];
    this.#processPluginCount = this.#processPlugins.size;
    this.device.forgetPipelines();
  }
}

export function runtimeOf(source: Context | DeviceData | Stream): Runtime {
  return (source as unknown as { readonly runtime: Runtime }).runtime;
}
