import type { Block } from '../memory/block.ts';
import { ARRAY_USAGE, UNIFORM } from '../util/usage-flags.ts';

/** The largest alignment that a device may ask of a binding. */
export const ARENA_ALIGNMENT = 256;
export const ARENA_USAGE = ARRAY_USAGE | UNIFORM;

/** A byte of a block. */
export interface Place {
  readonly block: Block;
  readonly start: number;
}

/** Zeroed bytes for a kernel to report through. */
export interface ReportPlace extends Place {
  /** Their offset in the downloads. */
  readonly downloadAt: number;
}

/** What operations are encoded into. Launches share a compute pass until a copy comes between them. */
export abstract class Commands {
  /** Carries launch parameters and small writes to the device. It has what was last given to `upload`. */
  abstract readonly arena: Block;
  protected abstract readonly encoder: GPUCommandEncoder;
  #pass: GPUComputePassEncoder | undefined;
  #pipeline: GPUComputePipeline | undefined;

  /** Puts `words` in the arena, and returns their byte offset. */
  abstract upload(words: ArrayLike<number>): number;

  /** Copies bytes back to the host, and returns their offset in the downloads. */
  abstract download(from: Place, bytes: number): number;

  /** Room that is read back with the downloads. Unlike a download of its own, it does not end the pass. */
  abstract report(bytes: number): ReportPlace;

  /** The encoder, outside any pass. */
  commands(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    this.#pipeline = undefined;
    return this.encoder;
  }

  copy(from: Place, to: Place, bytes: number): void {
    const [source, target] = [from.block, to.block];
    this.commands().copyBufferToBuffer(
      source.buffer,
      source.offset + from.start,
      target.buffer,
      target.offset + to.start,
      bytes,
    );
  }

  /** Ends the pass, and begins one that the next dispatch goes into. */
  beginPass(descriptor: GPUComputePassDescriptor): void {
    this.#pass = this.commands().beginComputePass(descriptor);
  }

  /** A compute pass with `pipeline` set. */
  passFor(pipeline: GPUComputePipeline): GPUComputePassEncoder {
    this.#pass ??= this.encoder.beginComputePass();
    if (pipeline !== this.#pipeline) this.#pass.setPipeline(pipeline);
    this.#pipeline = pipeline;
    return this.#pass;
  }
}
