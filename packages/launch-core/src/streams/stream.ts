import type * as api from '../api/streams.ts';
import type { Device } from '../device/device.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { Runtime } from '../launch/runtime.ts';
import type { Queue } from '../queue/queue.ts';
import type { Sink } from '../queue/sink.ts';
import { BRAND } from '../util/brand.ts';

export class Stream implements api.Stream {
  readonly [BRAND] = 'stream';
  readonly id: number;
  readonly mode: api.Stream['mode'];
  readonly home: Device;

  constructor(
    readonly runtime: Runtime,
    readonly sink: Sink,
  ) {
    this.id = runtime.streamCount++;
    this.mode = sink.mode === 'prepare' ? 'capture' : sink.mode;
    this.home = runtime.device;
  }

  flush(): Promise<void> {
    return this.queueFor({ name: 'flush' }).flush();
  }

  synchronize(): Promise<void> {
    return this.queueFor({ name: 'synchronize' }).synchronize();
  }

  /** The queue to wait on for this stream's work. Throws if there is none. */
  protected queueFor(site: Site): Queue {
    this.home.checkOpen(site);
    const { mode } = this.sink;
    if (mode !== 'submit') invalid(site, `a stream of ${mode} runs nothing.`, "Await the graph's launch.");
    return this.sink as Queue;
  }
}

/** Runs `work` with `stream` as that of every call that names none. It must not await. */
export function runOn<S extends Stream, R>(site: Site, stream: S, work: (stream: S) => R): R {
  const result = stream.runtime.within({ stream, call: undefined }, () => work(stream));
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  return invalid(site, 'the work is async, but nothing in it runs yet.', 'Pass a function that does not await.');
}
