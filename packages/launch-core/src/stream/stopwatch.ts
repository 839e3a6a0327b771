import type { Runtime } from '../context/runtime.ts';
import { COPY_SRC, QUERY_RESOLVE } from '../util/usage-flags.ts';
import type { Commands } from './commands.ts';

/** What `stop` downloads. */
export const STOPWATCH_BYTES = 16;

/** Two GPU timestamps. Needs the feature `timestamp-query`. */
export class Stopwatch {
  #querySet: GPUQuerySet | undefined;
  #at: number | undefined;

  constructor(readonly runtime: Runtime) {}

  start(batch: Commands): void {
    this.#stamp(batch, 0);
  }

  stop(batch: Commands): void {
    const { buffer } = this.runtime.pool.fixed('timestamps', STOPWATCH_BYTES, QUERY_RESOLVE | COPY_SRC);
    batch.commands().resolveQuerySet(this.#stamp(batch, 1), 0, 2, buffer, 0);
    this.#at = batch.download(buffer, 0, STOPWATCH_BYTES);
  }

  /** The milliseconds between the two, if they were taken. It ends the stopwatch. */
  read(downloads: ArrayBuffer | undefined): number | undefined {
    this.#querySet?.destroy();
    if (!downloads || this.#at === undefined) return undefined;
    const view = new DataView(downloads, this.#at, STOPWATCH_BYTES);
    return Math.max(0, Number(view.getBigUint64(8, true) - view.getBigUint64(0, true)) / 1e6);
  }

  #stamp(batch: Commands, index: number): GPUQuerySet {
    this.#querySet ??= this.runtime.device.createQuerySet({ type: 'timestamp', count: 2 });
    batch
      .commands()
      .beginComputePass({ timestampWrites: { querySet: this.#querySet, endOfPassWriteIndex: index } })
      .end();
    return this.#querySet;
  }
}
