// The ways in which a program with nothing but WebGPU can move a large array. Which is fastest depends on the device.
const [MAP_READ, MAP_WRITE, COPY_SRC, COPY_DST] = [1, 2, 4, 8];

type Words = Uint32Array<ArrayBuffer>;
export type Transfer = (words: Words) => Promise<unknown>;

function copy(
  device: GPUDevice,
  from: GPUBuffer,
  fromOffset: number,
  to: GPUBuffer,
  toOffset: number,
  bytes: number,
): void {
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(from, fromOffset, to, toOffset, bytes);
  device.queue.submit([encoder.finish()]);
}

export class TransfersByHand implements Disposable {
  readonly #staging: GPUBuffer[] = [];

  /** Every way of this class moves the first `bytes` of `buffer`. */
  constructor(
    readonly device: GPUDevice,
    readonly buffer: GPUBuffer,
    readonly bytes: number,
  ) {}

  /** Writes by that many calls of `writeBuffer`, with a submission after each. */
  writeInPieces(pieces: number): Transfer {
    const { queue } = this.device;
    return (words) => {
      const length = words.length / pieces;
      for (let at = 0; at < words.length; at += length) {
        queue.writeBuffer(this.buffer, 4 * at, words, at, length);
        queue.submit([]);
      }
      return queue.onSubmittedWorkDone();
    };
  }

  /** Writes through that many mapped buffers, which are then mapped again for the next run. */
  writeMapped(pieces: number): Transfer {
    const size = this.bytes / pieces;
    const ring = this.#buffers(pieces, MAP_WRITE | COPY_SRC);
    return (words) => {
      ring.forEach((staging, at) => {
        new Uint32Array(staging.getMappedRange()).set(words.subarray((at * size) / 4, ((at + 1) * size) / 4));
        staging.unmap();
        copy(this.device, staging, 0, this.buffer, at * size, size);
      });
      return Promise.all(ring.map((staging) => staging.mapAsync(MAP_WRITE)));
    };
  }

  /** Reads through that many buffers, each of which is copied to the host as soon as it is mapped. */
  readInPieces(pieces: number): Transfer {
    const size = this.bytes / pieces;
    const ring = this.#buffers(pieces, MAP_READ | COPY_DST);
    const read = async (words: Words, staging: GPUBuffer, at: number): Promise<void> => {
      copy(this.device, this.buffer, at * size, staging, 0, size);
      await staging.mapAsync(MAP_READ);
      words.set(new Uint32Array(staging.getMappedRange()), (at * size) / 4);
      staging.unmap();
    };
    return (words) => Promise.all(ring.map((staging, at) => read(words, staging, at)));
  }

  [Symbol.dispose](): void {
    for (const staging of this.#staging) staging.destroy();
  }

  #buffers(pieces: number, usage: number): GPUBuffer[] {
    const descriptor = { size: this.bytes / pieces, usage, mappedAtCreation: (usage & MAP_WRITE) > 0 };
    const buffers = Array.from({ length: pieces }, () => this.device.createBuffer(descriptor));
    this.#staging.push(...buffers);
    return buffers;
  }
}
