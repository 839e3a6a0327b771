import { type GridlaunchError, invalid, type Site } from '../errors/error.ts';
import { Pool } from '../memory/pool.ts';
import { Queue } from '../queue/queue.ts';
import { Scheduler } from '../queue/scheduler.ts';
import { Cache } from '../util/cache.ts';
import { MAX_U32, roundDown } from '../util/math.ts';
import type { Binder } from './binder.ts';
import type { Pipeline } from './pipeline.ts';

/** A device's limits as plain data. */
export type Limits = Omit<GPUSupportedLimits, '__brand'>;

/** The limits of an adapter or a device. They are getters of a prototype, which a spread would miss. */
export function limitsOf({ limits }: GPUAdapter | GPUDevice): Record<string, number> {
  const all: Record<string, number> = {};
  for (const name in limits) {
    const value = limits[name as keyof Limits];
    if (typeof value === 'number') all[name] = value;
  }
  return all;
}

/** Writes as many of the first bytes as it can, ahead of anything still queued, and gives their number. */
export type MappedWriter = (buffer: GPUBuffer, offset: number, bytes: Uint8Array) => number;

/** Past this much memory that only waits for a submission, the queues do not wait for the program to yield. */
const MAX_BACKLOG_BYTES = 64 << 20;

/** A GPUDevice, with one context's memory, queues and pipelines. */
export class Device {
  /** Copied once, because each read of the device's own is a native call. */
  readonly limits: Limits;
  readonly features: ReadonlySet<string>;
  readonly maxBindingSize: number;
  readonly bindingAlignment: number;
  readonly pool: Pool;
  readonly scheduler: Scheduler;
  /** The streams' queues that have operations to submit. */
  readonly busy = new Set<Queue>();
  /** The queue of the default stream. */
  readonly queue: Queue;
  readonly pipelines = new Cache<string, Pipeline>(1024);
  /** The pipelines of the context's own few kernels, which no plugin changes. */
  readonly rawPipelines = new Map<string, Pipeline>();
  /** Binders are cached, so that a repeated launch finds its bind groups again and creates nothing. */
  readonly binders = new Cache<string, Binder>(8192);
  /** Resolves once every stand-in so far has been replaced by its kernel. */
  replaced: Promise<void> | undefined;
  /** A faster way to write than `writeBuffer`, where there is one. */
  writeMapped: MappedWriter | undefined;
  isClosed = false;

  constructor(
    readonly native: GPUDevice,
    /** Whether kernels that have a stand-in start as that. */
    readonly standIns: boolean,
    /** Gets each failure that nothing was awaiting. */
    readonly report: (error: GridlaunchError) => void,
  ) {
    this.limits = Object.freeze(limitsOf(native)) as unknown as Limits;
    this.features = new Set(native.features);
    // Kernels address a binding's bytes in 32 bits.
    this.maxBindingSize = roundDown(Math.min(this.limits.maxStorageBufferBindingSize, MAX_U32), 4);
    this.bindingAlignment = Math.max(16, this.limits.minStorageBufferOffsetAlignment);
    this.pool = new Pool(native);
    this.scheduler = new Scheduler(native, this.pool, report);
    this.queue = this.newQueue();
  }

  checkOpen(site: Site): void {
    if (this.isClosed) invalid(site, 'the context has been disposed.', 'Dispose it after its last use.');
  }

  newQueue(): Queue {
    return new Queue(this.scheduler, this.busy);
  }

  /** Does `wait` on every queue that has work, and resolves when all have. */
  async onEveryQueue(wait: (queue: Queue) => Promise<void>): Promise<void> {
    await Promise.all([...new Set([this.queue, ...this.busy])].map(wait));
  }

  /** Submits all that can be without waiting. One queue's progress may let another go on. */
  submitNow(): void {
    while ([...this.busy].filter((queue) => queue.submitNow()).length > 0);
  }

  /** Bounds the memory of a program that enqueues transfers and never awaits. */
  limitBacklog(): void {
    if (this.pool.doomedBytes + this.scheduler.hostBytes > MAX_BACKLOG_BYTES) this.submitNow();
  }

  forgetPipelines(): void {
    this.pipelines.clear();
    this.binders.clear();
  }

  /** Takes no more work, lets the pending work finish, and then frees everything. */
  async close(): Promise<void> {
    this.isClosed = true;
    // The wait repeats, since a read may enqueue a second part when its first has finished.
    do await this.onEveryQueue((queue) => queue.synchronize('dispose').catch(() => {}));
    while (!this.scheduler.settlement.isIdle);
    this.forgetPipelines();
    this.pool.clear();
  }
}
