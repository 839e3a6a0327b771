import type { Allocation } from '../memory/allocation.ts';
import type { Block } from '../memory/block.ts';
import { roundUp } from '../util/math.ts';
import { ARRAY_USAGE, INDIRECT, UNIFORM } from '../util/usage-flags.ts';

/** The largest alignment that a device may ask of a binding. */
export const ARENA_ALIGNMENT = 256;
/** An arena has at least this many bytes after the start of each upload, so that a binding of this size fits there. */
export const ARENA_REACH = 16 << 10;
export const ARENA_USAGE = ARRAY_USAGE | UNIFORM | INDIRECT;

/** A byte of a block. */
export interface Place {
  readonly block: Block;
  readonly start: number;
}

/** Zeroed bytes for a kernel to report through. */
export interface ReportPlace extends Place {
  /** Where these bytes will be among the downloads. */
  readonly downloadAt: number;
}

/** What operations are encoded into. Launches share a compute pass until a copy comes between them. */
export abstract class Commands {
  /** Carries launch parameters and small writes to the device. */
  abstract readonly arena: Block;
  /** While operations are staged: for each allocation, the latest delivery that has its present values. */
  readonly deliveries = new Map<Allocation, unknown>();
  /** The arena's contents, as the host has them until they are sent. */
  abstract readonly words: Uint32Array<ArrayBuffer>;
  /** How many of the arena's bytes are taken. */
  uploaded = 0;
  protected abstract readonly encoder: GPUCommandEncoder;
  #pass: GPUComputePassEncoder | undefined;
  #pipeline: GPUComputePipeline | undefined;

  /** Makes sure that uploads of so many bytes in all will lie in one arena. A batch is cut so that they do. */
  makeRoom(_bytes: number): void {}

  /** Takes so many bytes of the arena, whose contents are then the caller's to set. */
  reserve(bytes: number): Place {
    this.makeRoom(bytes);
    const start = this.uploaded;
    this.uploaded += roundUp(bytes, ARENA_ALIGNMENT);
    return { block: this.arena, start };
  }

  /** Puts `words` in the arena. */
  upload(words: ArrayLike<number>): Place {
    const { length } = words;
    const place = this.reserve(4 * length);
    const all = this.words;
    // For a short plain list this is several times faster than `set`.
    for (let index = 0, at = place.start >> 2; index < length; ) all[at++] = words[index++] as number;
    return place;
  }

  /** Copies bytes back to the host, and returns their offset in the downloads. */
  abstract download(from: Place, bytes: number): number;

  /** Room that is read back with the downloads. Unlike a download of its own, it does not end the pass. */
  abstract report(bytes: number): ReportPlace;

  /** Ends any open pass, and gives the encoder. */
  commands(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    this.#pipeline = undefined;
    return this.encoder;
  }

  copy(from: Place, to: Place, bytes: number): void {
    const source = from.block;
    const target = to.block;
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
