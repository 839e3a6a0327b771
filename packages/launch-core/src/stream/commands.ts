import { COPY_DST, COPY_SRC, UNIFORM } from '../util/usage-flags.ts';

/** The largest alignment that a device may ask of a binding. */
export const ARENA_ALIGNMENT = 256;
export const ARENA_USAGE = UNIFORM | COPY_SRC | COPY_DST;

/** What operations are encoded into. Launches share a compute pass until a copy comes between them. */
export abstract class Commands {
  /** Carries launch parameters and small writes to the device. It holds what was last given to `upload`. */
  abstract readonly arena: GPUBuffer;
  protected abstract readonly encoder: GPUCommandEncoder;
  #pass: GPUComputePassEncoder | undefined;
  #pipeline: GPUComputePipeline | undefined;

  /** Puts `words` in the arena, and returns their byte offset. */
  abstract upload(words: ArrayLike<number>): number;

  /** Copies bytes back to the host, and returns their offset in the downloads. */
  abstract download(buffer: GPUBuffer, offset: number, bytes: number): number;

  /** The encoder, outside any pass. */
  commands(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    this.#pipeline = undefined;
    return this.encoder;
  }

  /** A compute pass with `pipeline` set. */
  passFor(pipeline: GPUComputePipeline): GPUComputePassEncoder {
    this.#pass ??= this.encoder.beginComputePass();
    if (pipeline !== this.#pipeline) this.#pass.setPipeline(pipeline);
    this.#pipeline = pipeline;
    return this.#pass;
  }
}
