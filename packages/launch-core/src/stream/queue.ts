import { type GridlaunchError, summary } from '../errors/error.ts';
import { guarded } from '../errors/guarded.ts';
import type { Pool } from '../memory/pool.ts';
import { roundUp } from '../util/math.ts';
import { ARENA_ALIGNMENT, ARENA_BYTES, Batch } from './batch.ts';
import { allocationError, lossError, rejectionError } from './failures.ts';
import { type Changes, inheritFailure, leaveMarks } from './marks.ts';
import type { Operation } from './operation.ts';
import { Settlement } from './settlement.ts';

const MAX_DOWNLOAD_BYTES = 64 << 20;

/**
 * Runs operations in call order, in few submissions. A batch is submitted once the one before has passed
 * validation, so that a rejected batch can be split and replayed without reordering anything.
 */
export class Queue {
  /** Why the device was lost, once it is. */
  loss: string | undefined;
  /** The most that one batch reads back. */
  readonly downloadLimit: number;
  /** Called with each operation as it is enqueued. */
  readonly watchers = new Set<(operation: Operation) => void>();
  readonly #device: GPUDevice;
  readonly #pool: Pool;
  readonly #settlement: Settlement;
  readonly #waiting: Operation[] = [];
  #pumping = false;
  /** What the first waiting operation's `admit` returned, if it has been asked already. */
  #admission: Promise<void> | undefined;
  #settled: Promise<void> = Promise.resolve();

  constructor(device: GPUDevice, pool: Pool, report: (error: GridlaunchError) => void) {
    this.#device = device;
    this.#pool = pool;
    this.#settlement = new Settlement(report);
    this.downloadLimit = Math.min(MAX_DOWNLOAD_BYTES, pool.maxBlockSize);
    // A borrowed device outlives the context, and must not keep it from being collected.
    noteLoss(device, new WeakRef(this));
  }

  /** Takes an operation whose blocks already count it as enqueued. */
  push(operation: Operation): void {
    operation.outcome.open++;
    this.#settlement.enqueued++;
    this.#waiting.push(operation);
    if (this.watchers.size > 0) for (const watch of this.watchers) watch(operation);
    if (this.#pumping) return;
    this.#pumping = true;
    queueMicrotask(() => this.#pump());
  }

  async #pump(): Promise<void> {
    while (this.#waiting.length > 0) {
      const candidates = this.#waiting.slice(0, this.#fitting());
      await this.#prepare(candidates);
      await this.#submit(this.#waiting.splice(0, await this.#admit(candidates)));
    }
    this.#pumping = false;
  }

  /** How many of the waiting operations fit in one batch. */
  #fitting(): number {
    let uploads = 0;
    let downloads = 0;
    let count = 0;
    for (const { uploadBytes = 0, downloadBytes = 0, alone } of this.#waiting) {
      uploads += roundUp(uploadBytes, ARENA_ALIGNMENT);
      downloads += downloadBytes;
      if (count > 0 && (alone || uploads > ARENA_BYTES || downloads > this.downloadLimit)) break;
      count++;
      if (alone) break;
    }
    return count;
  }

  /** Waits for pipelines and buffers, and fails the operations that cannot have theirs. */
  async #prepare(operations: readonly Operation[]): Promise<void> {
    const pending = new Set<Promise<void> | undefined>();
    for (const operation of operations) {
      pending.add(operation.prepare?.());
      for (const { allocation } of operation.uses ?? []) pending.add(allocation.block.creating);
    }
    await Promise.all(pending);
    for (const { outcome, uses = [] } of operations) {
      if (this.loss !== undefined) outcome.fail(lossError(outcome.site, this.loss));
      for (const { allocation } of uses) {
        if (allocation.block.rejection) outcome.fail(allocationError(outcome.site, allocation.block));
      }
    }
  }

  /** How many of the operations may be submitted now. */
  async #admit(operations: readonly Operation[]): Promise<number> {
    await (this.#admission ?? operations[0]?.admit?.());
    this.#admission = undefined;
    let count = 1;
    for (; count < operations.length; count++) {
      this.#admission = operations[count]?.admit?.();
      if (this.#admission) break;
    }
    return count;
  }

  async #submit(operations: readonly Operation[]): Promise<void> {
    const changes: Changes = new Map();
    for (const operation of operations) {
      inheritFailure(operation, 'submitted');
      leaveMarks(operation, 'submitted', changes);
    }
    const batch = new Batch(this.#device, this.#pool, operations);
    const rejection = await guarded(this.#device, () => batch.submit());
    if (!rejection) return this.#follow(operations, batch);

    for (const operation of operations) operation.discard?.();
    for (const [allocation, marks] of changes) allocation.submitted = marks;
    await batch.staging.creating;
    batch.release();
    if (operations.length > 1) {
      const half = operations.length >> 1;
      await this.#submit(operations.slice(0, half));
      return this.#submit(operations.slice(half));
    }
    const culprit = operations[0] as Operation;
    const { outcome } = culprit;
    outcome.fail(
      batch.staging.rejection ? allocationError(outcome.site, batch.staging) : rejectionError(outcome.site, rejection),
    );
    leaveMarks(culprit, 'submitted', changes);
    this.#follow(operations, undefined);
  }

  /** Settles the operations once their batch, and every earlier one, has finished. */
  #follow(operations: readonly Operation[], batch: Batch | undefined): void {
    for (const operation of operations) {
      for (const { allocation } of operation.uses ?? []) allocation.block.dequeued();
      operation.submitted?.();
    }
    const finished = batch?.finished().catch((error: unknown) => {
      this.loss ??= summary(error);
      return undefined;
    });
    this.#settled = Promise.all([finished, this.#settled]).then(([downloads]) => {
      this.#settlement.settle(operations, downloads, this.loss);
      batch?.release();
    });
  }
}

function noteLoss(device: GPUDevice, reference: WeakRef<Queue>): void {
  device.lost.then(({ message, reason }) => {
    const queue = reference.deref();
    if (queue) queue.loss = summary(message || reason);
  });
}
