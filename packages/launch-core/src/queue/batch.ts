import type { Block } from '../memory/block.ts';
import type { Pool } from '../memory/pool.ts';
import { roundUp } from '../util/math.ts';
import { COPY_DST, MAP_READ } from '../util/usage-flags.ts';
import { ARENA_ALIGNMENT, ARENA_REACH, ARENA_USAGE, Commands, type Place, type ReportPlace } from './commands.ts';
import { type BatchBuffers, encodeAll, type Operation } from './operation.ts';

const ARENA_BYTES = 1 << 20;
const REPORT_BYTES = 1 << 18;
const MIN_STAGING_BYTES = 8 << 10;
/** A longer run of launches is cut up, so that the device runs one part while the host encodes the next. */
const MAX_OPERATIONS = 256;

// Encoding never waits, so all contexts can share this array for their parameters.
let hostArena: Uint32Array<ArrayBuffer> | undefined;

/** Gives the buffers that all batches share. That is safe, since the device runs batches in order. */
export function batchBuffers(pool: Pool): BatchBuffers {
  return {
    arena: pool.shared('arena', ARENA_BYTES, ARENA_USAGE),
    reports: (bytes) => pool.shared('reports', roundUp(bytes, REPORT_BYTES)),
  };
}

/** How many of the operations, from the first, fit in one batch. */
export function fitting(operations: readonly Operation[], downloadLimit: number): number {
  let uploads = 0;
  let downloads = 0;
  let reports = 0;
  let count = 0;
  for (const { uploadBytes = 0, downloadBytes = 0, reportBytes = 0, alone, outcome } of operations) {
    const report = roundUp(reportBytes, ARENA_ALIGNMENT);
    uploads += roundUp(uploadBytes, ARENA_ALIGNMENT);
    downloads += downloadBytes + report;
    reports += report;
    if (
      count > 0 &&
      (alone || uploads > ARENA_BYTES - ARENA_REACH || downloads > downloadLimit || reports > REPORT_BYTES)
    )
      break;
    count++;
    if (alone || (count >= MAX_OPERATIONS && !outcome.isChained)) break;
  }
  return count;
}

/** The bytes that the operations read back: first their reports, and then the rest. */
export function stagingBytes(operations: readonly Operation[]): { reports: number; total: number } {
  let reports = 0;
  let others = 0;
  for (const { outcome, reportBytes = 0, downloadBytes = 0, probes } of operations) {
    if (outcome.error) continue;
    reports += roundUp(reportBytes, ARENA_ALIGNMENT);
    others += downloadBytes + 4 * (probes?.length ?? 0);
  }
  return { reports, total: reports + others };
}

/** Small batches all take one size, so that a loop whose batches vary a little keeps to the same buffers. */
export function acquireStaging(pool: Pool, bytes: number): Block {
  return pool.acquire(Math.max(bytes, MIN_STAGING_BYTES), MAP_READ | COPY_DST);
}

/** The commands of one submission. */
export class Batch extends Commands {
  readonly arena: Block;
  /**
   * The buffer that carries all results back. Mapping it also proves that the work ran, since that fails after device
   * loss.
   */
  readonly staging: Block;
  readonly words: Uint32Array<ArrayBuffer>;
  /** Settles once the staging buffer has been mapped, or cannot be. */
  mapped: Promise<unknown> | undefined;
  protected readonly encoder: GPUCommandEncoder;
  readonly #device: GPUDevice;
  readonly #reports: Block | undefined;
  readonly #reportBytes: number;
  #reported = 0;
  #downloaded: number;

  constructor(
    device: GPUDevice,
    pool: Pool,
    readonly operations: readonly Operation[],
  ) {
    super();
    this.#device = device;
    hostArena ??= new Uint32Array(ARENA_BYTES / 4);
    this.words = hostArena;
    const buffers = batchBuffers(pool);
    const { reports, total } = stagingBytes(operations);
    this.arena = buffers.arena;
    this.#reports = reports > 0 ? buffers.reports(reports) : undefined;
    this.#reportBytes = reports;
    this.#downloaded = reports;
    this.staging = acquireStaging(pool, total);
    this.staging.hold();
    this.encoder = device.createCommandEncoder();
  }

  download(from: Place, bytes: number): number {
    const start = this.#downloaded;
    this.copy(from, { block: this.staging, start }, bytes);
    this.#downloaded += bytes;
    return start;
  }

  report(bytes: number): ReportPlace {
    const start = this.#reported;
    this.#reported += roundUp(bytes, ARENA_ALIGNMENT);
    return { block: this.#reports as Block, start, downloadAt: start };
  }

  /** Encodes and submits the operations that have not failed. If the device rejects any, none runs. */
  submit(): void {
    const { queue } = this.#device;
    const reports = this.#reports;
    if (reports) this.encoder.clearBuffer(reports.buffer, 0, this.#reportBytes);
    encodeAll(
      this,
      this.operations.filter(({ outcome }) => !outcome.error),
    );
    if (reports) this.copy({ block: reports, start: 0 }, { block: this.staging, start: 0 }, this.#reportBytes);
    // A batch with no reads copies one word anyway, since mapping waits only for work that uses the buffer.
    if (this.#downloaded === 0) this.download({ block: this.arena, start: 0 }, 4);
    const commands = this.commands().finish();
    if (this.uploaded > 0) queue.writeBuffer(this.arena.buffer, 0, this.words.buffer, 0, this.uploaded);
    queue.submit([commands]);
    // The mapping is requested now, and not after validation, which saves a short wait one turn of the device's
    // callbacks.
    this.mapped = this.staging.buffer.mapAsync(MAP_READ, 0, this.#downloaded);
    this.mapped.catch(() => {});
  }

  /** Waits for the device, and gives the downloads. Rejects if the device is lost. */
  finished(): Promise<ArrayBuffer> {
    return (this.mapped as Promise<unknown>).then(() => this.staging.buffer.getMappedRange(0, this.#downloaded));
  }

  release(): void {
    try {
      if (this.mapped) this.staging.buffer.unmap();
    } catch {
      // Deno throws here once the device is lost. The loss is reported elsewhere.
    }
    this.staging.release();
  }
}
