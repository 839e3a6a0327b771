import { type GridlaunchError, invalid, type Site } from '../errors/error.ts';
import { type CallOptions, type CallState, runPublic } from '../launch/call.ts';
import type { Gate } from '../launch/gate.ts';
import { Pipelines } from '../launch/pipelines.ts';
import type { DeviceData } from '../memory/device-data.ts';
import { Pool } from '../memory/pool.ts';
import type { Region } from '../memory/region.ts';
import type { Owner } from '../memory/scope.ts';
import type { Plugin } from '../plugins/plugin.ts';
import { addPlugin, processPlugins } from '../plugins/registry.ts';
import type { Operation } from '../stream/operation.ts';
import { Queue } from '../stream/queue.ts';
import { Scheduler } from '../stream/scheduler.ts';
import type { Sink } from '../stream/sink.ts';
import { MAX_U32, roundDown } from '../util/math.ts';
import type { Context } from './context.ts';

/** A device's limits as plain data. */
export type Limits = Omit<GPUSupportedLimits, '__brand'>;

export interface RuntimeSettings {
  readonly ownsDevice: boolean;
  readonly plugins: readonly Plugin[];
  readonly onError: (error: GridlaunchError) => void;
}

/** A context's inner state, which its arrays, calls and launches share. */
export class Runtime {
  /** Copied once, because each read of the device's own is a native call. */
  readonly limits: Limits;
  readonly features: ReadonlySet<string>;
  readonly maxBindingSize: number;
  readonly bindingAlignment: number;
  readonly pool: Pool;
  readonly scheduler: Scheduler;
  /** The default stream's. */
  readonly queue: Queue;
  streamCount = 0;
  /** Those that are neither submitted nor discarded. */
  readonly recordings = new Set<{ discard(): void }>();
  /** While `prepare` runs, it gets the work of every stream. */
  rehearsal: Sink | undefined;
  /** Told of each call's operations. */
  readonly watchers = new Set<(operations: readonly Operation[], sink: Sink) => void>();
  readonly pipelines = new Pipelines();
  plugins: readonly Plugin[] = [];
  disposed = false;
  /** The scope or call whose code is running. It owns what is allocated. */
  owner: Owner | undefined;
  /** The gate whose `run` is under way. */
  gate: Gate | undefined;
  /** The innermost call whose code is running. */
  call: CallState | undefined;
  /** The operations of that call and its parents, held back until they have all returned. */
  readonly held: Operation[] = [];
  readonly #settings: RuntimeSettings;
  readonly #processPlugins = processPlugins({ name: 'createContext' });
  #processPluginCount = -1;

  constructor(
    readonly context: Context,
    readonly device: GPUDevice,
    settings: RuntimeSettings,
  ) {
    const limits: Record<string, unknown> = {};
    for (const name in device.limits) limits[name] = device.limits[name as keyof Limits];
    this.limits = Object.freeze(limits) as Limits;
    this.features = new Set(device.features);
    // Kernels address a binding's bytes in 32 bits.
    this.maxBindingSize = roundDown(Math.min(this.limits.maxStorageBufferBindingSize, MAX_U32), 4);
    this.bindingAlignment = Math.max(16, this.limits.minStorageBufferOffsetAlignment);
    this.#settings = settings;
    this.pool = new Pool(device, (block) => this.pipelines.forget(block));
    this.scheduler = new Scheduler(device, this.pool, this.report);
    this.queue = new Queue(this.scheduler);
  }

  readonly report = (error: GridlaunchError): void => {
    try {
      this.#settings.onError(error);
    } catch (thrown) {
      // The queue must go on, and neither error may be lost.
      console.error(error, thrown);
    }
  };

  checkOpen(site: Site): void {
    if (this.disposed) invalid(site, 'the context has been disposed.', 'Dispose it after its last use.');
  }

  /** Takes in plugins that were registered for the process since the last call. */
  updatePlugins(site: Site): void {
    if (this.#processPluginCount === this.#processPlugins.size) return;
    const all = new Map(this.#processPlugins);
    for (const plugin of this.#settings.plugins) addPlugin(site, all, plugin);
    this.plugins = [...all.values()];
    this.#processPluginCount = this.#processPlugins.size;
    this.pipelines.clear();
  }

  /** Within a call, the operation goes where the call's others go. */
  enqueue(operation: Operation, sink: Sink = this.queue): void {
    (this.call?.sink ?? sink).accept(operation);
    if (this.call) this.held.push(operation);
    else sink.push([operation]);
  }

  clearError(source: Context | DeviceData, regions: readonly Region[], options: CallOptions | undefined): void {
    runPublic(source, 'clearError', options, [], ({ outcome }) => this.enqueue({ outcome, overwrites: regions }));
  }

  /** Does `wait` on every queue that has work, and resolves when all have. */
  async onEveryQueue(wait: (queue: Queue) => Promise<void>): Promise<void> {
    await Promise.all([...new Set([this.queue, ...this.scheduler.busy])].map(wait));
  }

  /** Lets pending work finish, then frees everything. */
  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    for (const recording of this.recordings) recording.discard();
    this.onEveryQueue((queue) => queue.synchronize('dispose').catch(() => {})).then(() => {
      this.pipelines.clear();
      this.pool.destroy();
      if (this.#settings.ownsDevice) this.device.destroy();
    });
  }
}
