import type { Block } from '../memory/block.ts';
import type { Pool } from '../memory/pool.ts';
import { roundUp } from '../util/math.ts';
import { COPY_DST, MAP_READ } from '../util/usage-flags.ts';
import { ARENA_ALIGNMENT, ARENA_USAGE, Commands } from './commands.ts';
import type { Operation } from './operation.ts';

export const ARENA_BYTES = 1 << 20;
/** A longer run of launches is cut up, so that the device runs one part while the host encodes the next. */
export const MAX_OPERATIONS = 256;

// Encoding never waits, so all contexts can share this.
let hostArena: Uint32Array<ArrayBuffer> | undefined;

/** The arena of every batch. The device's queue orders its reuse. */
export function batchArena(pool: Pool): GPUBuffer {
  return pool.fixed('arena', ARENA_BYTES, ARENA_USAGE).buffer;
}

export function acquireStaging(pool: Pool, operations: readonly Operation[]): Block {
  const bytes = operations.reduce(
    (sum, { outcome, downloadBytes = 0 }) => sum + (outcome.error ? 0 : downloadBytes),
    0,
  );
  return pool.acquire(bytes, MAP_READ | COPY_DST);
}

/** The commands of one submission. */
export class Batch extends Commands {
  readonly arena: GPUBuffer;
  /** Carries all results back. Mapping it is also the proof that the work ran: after device loss, that fails. */
  readonly staging: Block;
  protected readonly encoder: GPUCommandEncoder;
  readonly #device: GPUDevice;
  readonly #pool: Pool;
  readonly #words: Uint32Array<ArrayBuffer>;
  #uploaded = 0;
  #downloaded = 0;

  constructor(
    device: GPUDevice,
    pool: Pool,
    readonly operations: readonly Operation[],
  ) {
    super();
    this.#device = device;
    this.#pool = pool;
    hostArena ??= new Uint32Array(ARENA_BYTES / 4);
    this.#words = hostArena;
    this.arena = batchArena(pool);
    this.staging = acquireStaging(pool, operations);
    this.encoder = device.createCommandEncoder();
  }

  upload(words: ArrayLike<number>): number {
    const at = this.#uploaded;
    // For a short plain list this is several times faster than `set`.
    for (let index = 0; index < words.length; index++) this.#words[at / 4 + index] = words[index] as number;
    this.#uploaded += roundUp(4 * words.length, ARENA_ALIGNMENT);
    return at;
  }

  download(buffer: GPUBuffer, offset: number, bytes: number): number {
    const at = this.#downloaded;
    this.commands().copyBufferToBuffer(buffer, offset, this.staging.buffer, at, bytes);
    this.#downloaded += bytes;
    return at;
  }

  /** Encodes and submits the operations that have not failed. If the device rejects any, none runs. */
  submit(): void {
    const { queue } = this.#device;
    for (const operation of this.operations) if (!operation.outcome.error) operation.encode?.(this);
    // Mapping waits only for work that uses the buffer.
    if (this.#downloaded === 0) this.download(this.arena, 0, 4);
    const commands = this.commands().finish();
    if (this.#uploaded > 0) queue.writeBuffer(this.arena, 0, this.#words, 0, this.#uploaded / 4);
    queue.submit([commands]);
  }

  /** Waits for the device, and gives the downloads. Rejects if the device is lost. */
  async finished(): Promise<ArrayBuffer> {
    await this.staging.buffer.mapAsync(MAP_READ, 0, this.#downloaded);
    return this.staging.buffer.getMappedRange(0, this.#downloaded);
  }

  release(): void {
    try {
      if (this.staging.buffer.mapState === 'mapped') this.staging.buffer.unmap();
    } catch {
      // Deno throws once the device is lost, which has its own report.
    }
    this.#pool.release(this.staging);
  }
}
