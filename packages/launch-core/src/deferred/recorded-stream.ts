import type { Runtime } from '../context/runtime.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { Stream } from '../stream/stream.ts';
import { Recording } from './recording.ts';

/** A stream that writes into the caller's encoder, and submits nothing. Made by `gpu.record`. */
export class RecordedStream extends Stream {
  readonly #recording: Recording;

  /** @internal */
  constructor(runtime: Runtime, encoder: GPUCommandEncoder) {
    const site = { name: 'record' };
    runtime.checkOpen(site);
    if (typeof encoder?.beginComputePass !== 'function') {
      invalid(site, `the encoder is ${describe(encoder)}.`, 'Pass a GPUCommandEncoder, outside any pass.');
    }
    const recording = new Recording(runtime, encoder);
    super(runtime, 'record', recording);
    this.#recording = recording;
  }

  /** Call it right after you submit the encoder. Results can then be used, and handles settle. */
  submitted(): void {
    this.runtime.checkOpen({ name: 'submitted' });
    this.#recording.submitted();
  }

  /** Call it if you will not submit the encoder. The recorded calls reject with `aborted`. */
  discard(): void {
    if (!this.runtime.disposed) this.#recording.discard();
  }
}
