import { guarded } from '../errors/guarded.ts';
import { roundUp } from '../util/math.ts';
import { ARENA_BYTES, Batch, MAX_OPERATIONS } from './batch.ts';
import { checkClaims } from './claims.ts';
import { ARENA_ALIGNMENT } from './commands.ts';
import { allocationError, checkStorage, lossError, rejectionError } from './failures.ts';
import { Footprint } from './footprint.ts';
import { type Changes, inheritFailure, leaveMarks, SUBMITTED } from './marks.ts';
import type { Operation } from './operation.ts';
import { Outcome, silentOutcome } from './outcome.ts';
import type { Scheduler } from './scheduler.ts';
import type { Sink } from './sink.ts';

/**
 * Runs one stream's operations in call order, in few submissions. A batch is submitted once the one before has
 * passed validation, so that a rejected batch can be split and replayed without reordering anything.
 */
export class Queue implements Sink {
  readonly #scheduler: Scheduler;
  /** It serves an operation of another queue, which has already waited for whatever this one's work needs. */
  readonly #isInner: boolean;
  /** An operation stays here until its batch has passed validation. */
  readonly #waiting: Operation[] = [];
  /** How many of those the device already has. */
  #sent = 0;
  #pumping = false;
  /** What the first waiting operation's `admit` returned, if it has been asked already. */
  #admission: Promise<void> | undefined;
  /** Of the first `count` waiting operations. It is made only when another stream asks. */
  #known: { readonly footprint: Footprint; count: number } | undefined;
  /** For each other queue: the last of its operations that this one already waits for. */
  readonly #follows = new WeakMap<Queue, Operation>();

  constructor(scheduler: Scheduler, isInner = false) {
    this.#scheduler = scheduler;
    this.#isInner = isInner;
  }

  /** The operations that the device has not been given. */
  get unsent(): readonly Operation[] {
    return this.#waiting.slice(this.#sent);
  }

  accept(operation: Operation): void {
    if (!this.#isInner) checkClaims(operation);
    for (const { allocation } of operation.uses ?? []) allocation.block.enqueued(this);
  }

  withdraw({ uses = [] }: Operation): void {
    for (const { allocation } of uses) allocation.block.dequeued();
  }

  push(operations: readonly Operation[]): void {
    const { busy } = this.#scheduler;
    const hasRivals = !this.#isInner && busy.size > Number(busy.has(this));
    for (const operation of operations) {
      if (hasRivals) for (const other of busy) if (other !== this) this.#keepOrder(other, operation);
      this.#append(operation);
    }
  }

  queueFor(): Queue {
    return this;
  }

  /** Resolves once everything so far is submitted. Rejects only if the device is lost. */
  flush(): Promise<void> {
    const outcome = new Outcome({ name: 'flush' });
    outcome.observed = true;
    return new Promise((resolve, reject) => {
      const submitted = (): void => {
        const { loss } = this.#scheduler;
        if (loss === undefined) resolve();
        else reject(lossError(outcome.site, loss));
      };
      this.#append({ outcome, submitted });
    });
  }

  /** Resolves once everything so far has finished. Rejects only if the device is lost. */
  synchronize(name = 'synchronize'): Promise<void> {
    const outcome = new Outcome({ name });
    this.#append({ outcome });
    return outcome.then();
  }

  #append(operation: Operation): void {
    operation.outcome.open++;
    if (!this.#isInner) this.#scheduler.settlement.enqueued++;
    this.#waiting.push(operation);
    if (this.#pumping) return;
    this.#pumping = true;
    if (!this.#isInner) this.#scheduler.busy.add(this);
    queueMicrotask(() => this.#pump());
  }

  /** Makes this queue wait for what `other` has so far, if that and `operation` share a buffer which either writes. */
  #keepOrder(other: Queue, operation: Operation): void {
    const waiting = other.#waiting;
    if (waiting.length === 0 || this.#follows.get(other) === waiting.at(-1)) return;
    other.#known ??= { footprint: new Footprint(), count: 0 };
    const known = other.#known;
    while (known.count < waiting.length) known.footprint.add(waiting[known.count++] as Operation);
    if (!known.footprint.conflictsWith(operation)) return;
    const reached = new Promise<void>((submitted) => other.#append({ outcome: silentOutcome(), submitted }));
    this.#follows.set(other, waiting.at(-1) as Operation);
    this.#append({ outcome: silentOutcome(), admit: () => reached });
  }

  async #pump(): Promise<void> {
    while (this.#waiting.length > 0) {
      const candidates = this.#waiting.slice(0, this.#fitting());
      await this.#prepare(candidates);
      await this.#submit(candidates.slice(0, await this.#admit(candidates)));
    }
    this.#pumping = false;
    this.#scheduler.busy.delete(this);
  }

  /** How many of the waiting operations fit in one batch. */
  #fitting(): number {
    let uploads = 0;
    let downloads = 0;
    let count = 0;
    for (const { uploadBytes = 0, downloadBytes = 0, alone, outcome } of this.#waiting) {
      uploads += roundUp(uploadBytes, ARENA_ALIGNMENT);
      downloads += downloadBytes;
      if (count > 0 && (alone || uploads > ARENA_BYTES || downloads > this.#scheduler.downloadLimit)) break;
      count++;
      if (alone || (count >= MAX_OPERATIONS && !outcome.isChained)) break;
    }
    return count;
  }

  /** Waits for pipelines and buffers, and fails the operations that cannot have theirs. */
  async #prepare(operations: readonly Operation[]): Promise<void> {
    const pending = new Set<Promise<void>>();
    for (const operation of operations) {
      const prepared = operation.prepare?.();
      if (prepared) pending.add(prepared);
      for (const { allocation } of operation.uses ?? []) {
        if (allocation.block.creating) pending.add(allocation.block.creating);
      }
    }
    await Promise.all(pending);
    for (const operation of operations) checkStorage(operation, this.#scheduler.loss);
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

  /** `operations` are the first that are waiting. */
  async #submit(operations: readonly Operation[]): Promise<void> {
    const { device, pool } = this.#scheduler;
    const changes: Changes = new Map();
    for (const operation of operations) {
      inheritFailure(operation, SUBMITTED);
      leaveMarks(operation, SUBMITTED, changes);
    }
    const batch = new Batch(device, pool, operations);
    this.#sent = operations.length;
    const rejection = await guarded(device, () => batch.submit());
    this.#sent = 0;
    if (!rejection) return this.#retire(operations, batch);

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
    leaveMarks(culprit, SUBMITTED, changes);
    this.#retire(operations, undefined);
  }

  #retire(operations: readonly Operation[], batch: Batch | undefined): void {
    this.#waiting.splice(0, operations.length);
    this.#known = undefined;
    for (const operation of operations) {
      this.withdraw(operation);
      operation.submitted?.();
    }
    this.#scheduler.follow(operations, batch, this.#isInner);
  }
}
