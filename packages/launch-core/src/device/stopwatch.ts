import type { Commands } from '../queue/commands.ts';
import { COPY_SRC, QUERY_RESOLVE } from '../util/usage-flags.ts';
import type { Binder } from './binder.ts';
import type { Device } from './device.ts';
import { rawBinder, rawPipeline } from './raw-kernels.ts';
import { tickCode } from './raw-kernels.wgsl.ts';

/** The size of the two timestamps that `stop` downloads. */
export const STOPWATCH_BYTES = 16;

/**
 * Two GPU timestamps. Needs the feature `timestamp-query`. Metal writes none for an empty pass, so each comes with a
 * dispatch that does nothing, and that lies outside the span.
 */
export class Stopwatch {
  readonly #device: Device;
  readonly #tick: Binder;
  #querySet: GPUQuerySet | undefined;
  #at: number | undefined;

  constructor(device: Device) {
    this.#device = device;
    const entry = { binding: 0, buffer: { type: 'storage' } } as const;
    this.#tick = rawBinder(device, 'tick', rawPipeline(device, 'tick', tickCode, [entry]), [{ offset: 0, size: 4 }]);
  }

  /** Present until the stopwatch can be encoded without compiling anything. */
  get compiling(): Promise<void> | undefined {
    return this.#tick.pipeline.compiling;
  }

  start(commands: Commands): void {
    this.#stamp(commands, { endOfPassWriteIndex: 0 });
  }

  stop(commands: Commands): void {
    const block = this.#device.pool.shared('timestamps', STOPWATCH_BYTES, QUERY_RESOLVE | COPY_SRC);
    const querySet = this.#stamp(commands, { beginningOfPassWriteIndex: 1 });
    commands.commands().resolveQuerySet(querySet, 0, 2, block.buffer, 0);
    this.#at = commands.download({ block, start: 0 }, STOPWATCH_BYTES);
  }

  /** Gives the milliseconds between the two timestamps, if they were taken, and frees the stopwatch. */
  read(downloads: ArrayBuffer | undefined): number | undefined {
    this.#querySet?.destroy();
    if (!downloads || this.#at === undefined) return undefined;
    const view = new DataView(downloads, this.#at, STOPWATCH_BYTES);
    return Math.max(0, Number(view.getBigUint64(8, true) - view.getBigUint64(0, true)) / 1e6);
  }

  #stamp(commands: Commands, index: Omit<GPUComputePassTimestampWrites, 'querySet'>): GPUQuerySet {
    this.#querySet ??= this.#device.native.createQuerySet({ type: 'timestamp', count: 2 });
    commands.beginPass({ timestampWrites: { querySet: this.#querySet, ...index } });
    const pass = commands.passFor(this.#tick.pipeline.get());
    pass.setBindGroup(0, this.#tick.groupsFor([commands.arena], [])[0]);
    pass.dispatchWorkgroups(1);
    commands.commands();
    return this.#querySet;
  }
}
