import type * as api from '../api/streams.ts';
import { checkFunction } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { GridlaunchError, invalid, type Site } from '../errors/error.ts';
import type { Runtime } from '../launch/runtime.ts';
import type { Queue } from '../queue/queue.ts';
import { Recording } from './recording.ts';
import { runOn, Stream } from './stream.ts';

const SITE = { name: 'record' };
/** A recording that is still open when so many later ones have begun is taken to be forgotten. */
const MAX_LATER = 32;

class RecordedStream extends Stream implements api.RecordedStream {
  declare readonly sink: Recording;

  submitted(): void {
    this.home.checkOpen({ name: 'submitted' });
    this.sink.submitted();
  }

  discard(): void {
    if (!this.home.isClosed) this.sink.discard();
  }

  protected override queueFor(site: Site): Queue {
    this.home.checkOpen(site);
    if (!this.sink.ending)
      invalid(site, 'a recorded stream submits nothing.', 'Submit the encoder, and call submitted().');
    return this.home.queue;
  }
}

/** A context's recordings. One that is never ended keeps its memory, so that is reported, once for the context. */
export class Recordings {
  /** The latest recordings, oldest first. Older ones that are still open are kept apart. */
  readonly #latest: Recording[] = [];
  #overdue: Recording[] = [];
  #hasReported = false;
  readonly #collected = new FinalizationRegistry((recording: WeakRef<Recording>) => this.#check(recording.deref()));

  constructor(readonly runtime: Runtime) {}

  begin(encoder: GPUCommandEncoder, work?: (stream: api.RecordedStream) => unknown): api.RecordedStream {
    const { runtime } = this;
    runtime.device.checkOpen(SITE);
    if (typeof encoder?.beginComputePass !== 'function') {
      invalid(SITE, `the encoder is ${describe(encoder)}.`, 'Pass a GPUCommandEncoder, outside any pass.');
    }
    if (work !== undefined) checkFunction(SITE, 'the work', work);
    const recording = new Recording(runtime.device, encoder);
    const stream = new RecordedStream(runtime, recording);
    // Within `prepare` a recording gets no calls, so it need not be ended.
    if (!runtime.ambient.preparing) this.#follow(stream);
    try {
      if (work) runOn(SITE, stream, work);
      recording.send();
    } catch (error) {
      // The commands so far name scratch that is about to be reused. An unmatched pop makes the encoder invalid, so
      // that they never run.
      if (!recording.ending && !runtime.ambient.preparing) encoder.popDebugGroup();
      if (!recording.ending) recording.discard();
      throw error;
    }
    return stream;
  }

  /** Ends those that are open, since the context is being disposed. */
  discardAll(): void {
    for (const recording of [...this.#overdue, ...this.#latest]) if (!recording.ending) recording.discard(this.#news());
  }

  #follow(stream: RecordedStream): void {
    this.#collected.register(stream, new WeakRef(stream.sink));
    const oldest = this.#latest.push(stream.sink) > MAX_LATER ? this.#latest.shift() : undefined;
    if (!oldest || oldest.ending) return;
    this.#overdue = [...this.#overdue.filter(({ ending }) => !ending), oldest];
    this.#check(oldest);
  }

  #check(recording: Recording | undefined): void {
    const error = recording && !recording.ending ? this.#news() : undefined;
    if (error) this.runtime.device.report(error);
  }

  #news(): GridlaunchError | undefined {
    if (this.#hasReported) return undefined;
    this.#hasReported = true;
    const fix = 'Call stream.submitted() after you submit its encoder, or stream.discard() if you do not.';
    return new GridlaunchError(SITE, 'aborted', 'a recorded stream was never ended, and has kept its memory.', fix);
  }
}
