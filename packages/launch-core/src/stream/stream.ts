import type { Runtime } from '../context/runtime.ts';
import { BRAND } from '../util/brand.ts';
import type { Queue } from './queue.ts';
import type { Sink } from './sink.ts';

/**
 * Orders work, and batches it into few submissions. It flushes by itself. One stream waits for another only where
 * they share a buffer that either writes.
 */
export class Stream {
  readonly [BRAND] = 'stream';
  /** Counts a context's streams from 0, the default stream. */
  readonly id: number;
  /** Where its work goes: to the device, into the caller's encoder, or into a graph. */
  readonly mode: 'submit' | 'record' | 'capture';
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly sink: Sink;

  /** @internal */
  constructor(runtime: Runtime, mode: Stream['mode'], sink: Sink) {
    this.id = runtime.streamCount++;
    this.mode = mode;
    this.runtime = runtime;
    this.sink = sink;
  }

  /** Resolves once this stream's work so far is submitted. Rejects only if the device is lost. */
  flush(): Promise<void> {
    return this.#queue('flush').flush();
  }

  /** Resolves once this stream's work so far has finished, failed work included. Rejects only if the device is lost. */
  synchronize(): Promise<void> {
    return this.#queue('synchronize').synchronize();
  }

  #queue(name: string): Queue {
    this.runtime.checkOpen({ name });
    return this.sink.queueFor({ name });
  }
}
