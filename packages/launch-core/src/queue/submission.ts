import { guarded, type Rejection } from '../memory/guarded.ts';
import type { Pool } from '../memory/pool.ts';
import { Batch } from './batch.ts';
import { allocationError, checkStorage, rejectionError } from './failures.ts';
import { type Changes, inheritFailure, leaveMarks, SUBMITTED } from './marks.ts';
import { NO_REGIONS, type Operation } from './operation.ts';
import type { Scheduler } from './scheduler.ts';

/** Waits for the operations' pipelines and buffers, if there is need, and fails those that cannot have theirs. */
export function prepareAll(operations: readonly Operation[], scheduler: Scheduler): Promise<void> | undefined {
  const pending = new Set<Promise<void>>();
  for (const operation of operations) {
    const prepared = operation.prepare?.();
    if (prepared) pending.add(prepared);
    for (const { block } of operation.uses ?? NO_REGIONS) if (block.creating) pending.add(block.creating);
  }
  const check = (): undefined => {
    for (const operation of operations) checkStorage(operation, scheduler.loss);
  };
  return pending.size > 0 ? Promise.all(pending).then(check) : check();
}

/** One attempt to give some operations to the device. Making it submits them. */
export class Submission {
  readonly batch: Batch;
  /**
   * Resolves with the device's objection, if it has one, in which case nothing ran. It resolves long before the work
   * ends.
   */
  readonly verdict: Promise<Rejection | undefined>;
  readonly #changes: Changes = new Map();
  readonly #pool: Pool;

  constructor(
    { device, pool }: Scheduler,
    readonly operations: readonly Operation[],
  ) {
    for (const operation of operations) {
      inheritFailure(operation, SUBMITTED);
      leaveMarks(operation, SUBMITTED, this.#changes);
    }
    this.#pool = pool;
    this.batch = new Batch(device, pool, operations);
    this.verdict = guarded(device, () => this.batch.submit());
  }

  /** After a rejection, takes back what the attempt did on the host, so that another can be made. */
  async undo(): Promise<void> {
    for (const [allocation, marks] of this.#changes) allocation.submitted = marks;
    await this.abandon();
  }

  /** After a rejection, drops what was made for the attempt. */
  async abandon(): Promise<void> {
    for (const operation of this.operations) operation.discard?.();
    await this.batch.staging.creating;
    // Firefox may crash if a buffer is unmapped while its mapping is under way.
    await this.batch.mapped?.catch(() => {});
    this.batch.release();
  }

  /** Fails the operations with the rejection. */
  fail(rejection: Rejection): void {
    const { staging } = this.batch;
    // A missing buffer of our own makes the work invalid, but the cause is the lack of memory.
    const refused = staging.rejection ? staging : this.#pool.takeRefused();
    for (const operation of this.operations) {
      const { outcome, encode } = operation;
      // An operation with no commands is spared if it was among other work, since the rejection lost nothing of it.
      if (!encode && this.operations.length > 1) continue;
      outcome.fail(refused ? allocationError(outcome.site, refused) : rejectionError(outcome.site, rejection));
    }
  }
}
