import { Outcome, silentOutcome } from '../errors/outcome.ts';
import { type Batch, fitting } from './batch.ts';
import { lossError } from './failures.ts';
import { Footprint } from './footprint.ts';
import { checkFilled, checkLocks } from './locks.ts';
import { leaveMarks, SUBMITTED } from './marks.ts';
import { NO_REGIONS, type Operation } from './operation.ts';
import type { Scheduler } from './scheduler.ts';
import { prepareAll, Submission } from './submission.ts';

const callOf = ({ outcome }: Operation): Outcome => outcome.replay ?? outcome;

/**
 * Runs one stream's operations in call order, in few submissions. A batch is submitted once the one before has
 * passed validation, so that a rejected batch can be split and replayed without reordering anything.
 */
export class Queue {
  readonly mode = 'submit';
  /** The operations in call order. Each stays here until its batch has passed validation. */
  readonly waiting: Operation[] = [];
  readonly #scheduler: Scheduler;
  /**
   * The streams' queues that have operations to submit. An inner queue has no part in it: that serves one operation of
   * another queue, which has already waited for whatever the work needs.
   */
  readonly #busy: Set<Queue> | undefined;
  /** The submission that the device is validating. It has the first of the waiting operations. */
  #sent: Submission | undefined;
  #isReplaying = false;
  #isPumping = false;
  /** An operation whose `admit` has been called, with its promise for as long as that is pending. */
  #asked: { readonly operation: Operation; wait: Promise<void> | undefined } | undefined;
  /** The waiting operations' footprint. It is made only when another stream asks. */
  #footprint: Footprint | undefined;
  /** For each other queue, this has the last of its operations that this queue already waits for. */
  readonly #follows = new WeakMap<Queue, Operation>();

  constructor(scheduler: Scheduler, busy?: Set<Queue>) {
    this.#scheduler = scheduler;
    this.#busy = busy;
  }

  accept(operation: Operation): void {
    if (this.#busy) {
      checkFilled(operation);
      checkLocks(operation);
    }
    for (const { block } of operation.uses ?? NO_REGIONS) block.enqueued(this);
    this.#scheduler.hostBytes += operation.hostBytes ?? 0;
  }

  withdraw({ uses = NO_REGIONS, hostBytes = 0 }: Operation): void {
    for (const { block } of uses) block.dequeued();
    this.#scheduler.hostBytes -= hostBytes;
  }

  push(operations: readonly Operation[]): void {
    const busy = this.#busy;
    const hasRivals = busy && busy.size > Number(busy.has(this));
    for (const operation of operations) {
      if (hasRivals) for (const other of busy) if (other !== this) this.#keepOrder(other, operation);
      this.#append(operation);
    }
  }

  /** Enqueues an operation that belongs to no running call. */
  enqueue(operation: Operation): void {
    this.accept(operation);
    this.push([operation]);
  }

  /** Resolves once everything so far is submitted. Rejects only if the device is lost. */
  flush(): Promise<void> {
    const outcome = new Outcome({ name: 'flush' });
    outcome.observed = true;
    return new Promise((resolve, reject) => {
      const submitted = (): void => {
        const { loss, poller } = this.#scheduler;
        poller?.forget(outcome);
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
    return outcome.then(async () => void (await this.#scheduler.trailing));
  }

  /**
   * Submits what it can before it returns, and tells whether that was anything. It cannot wait for a verdict, and so
   * can replay nothing. Each call therefore gets a batch of its own, and fails alone if the device rejects that.
   */
  submitNow(): boolean {
    const { waiting } = this;
    const before = waiting.length;
    if (this.#isReplaying) return false;
    if (this.#sent) this.#commit(this.#sent);
    for (let first = waiting[0]; first; first = waiting[0]) {
      const { outcome, alone, admit } = first;
      // A gate's calls and a cooperative loop depend on what became of the work before them.
      if (outcome.isChained || (alone && admit)) break;
      const room = fitting(waiting, this.#scheduler.downloadLimit);
      let own = 1;
      while (own < room && callOf(waiting[own] as Operation) === callOf(first)) own++;
      const prepared = prepareAll(waiting.slice(0, own), this.#scheduler);
      const count = this.#admit(own);
      if (count === 0) break;
      this.#commit(new Submission(this.#scheduler, waiting.slice(0, count)), prepared);
    }
    return waiting.length < before;
  }

  #append(operation: Operation): void {
    operation.outcome.open++;
    if (this.#busy) this.#scheduler.settlement.enqueued++;
    // An inner queue's operations count as awaited, since its next round waits for them.
    this.#scheduler.poller?.watch(operation.outcome, !this.#busy);
    this.waiting.push(operation);
    this.#footprint?.add(operation);
    if (this.#isPumping) return;
    this.#isPumping = true;
    this.#busy?.add(this);
    queueMicrotask(() => this.#pump());
  }

  /** Makes this queue wait for what `other` has so far, if that and `operation` share a buffer which either writes. */
  #keepOrder(other: Queue, operation: Operation): void {
    const { waiting } = other;
    if (waiting.length === 0 || this.#follows.get(other) === waiting.at(-1)) return;
    other.#footprint ??= new Footprint(waiting);
    if (!other.#footprint.conflictsWith(operation)) return;
    let isReached = false;
    const reached = new Promise<void>((resolve) => {
      const submitted = (): void => {
        isReached = true;
        resolve();
      };
      other.#append({ outcome: silentOutcome(), submitted });
    });
    this.#follows.set(other, waiting.at(-1) as Operation);
    this.#append({ outcome: silentOutcome(), admit: () => reached, isAdmitted: () => isReached });
  }

  async #pump(): Promise<void> {
    const { waiting } = this;
    while (waiting.length > 0) {
      const candidates = waiting.slice(0, fitting(waiting, this.#scheduler.downloadLimit));
      const prepared = prepareAll(candidates, this.#scheduler);
      if (prepared) await prepared;
      // `submitNow` may have submitted the candidates during the wait.
      if (waiting[0] !== candidates[0]) continue;
      const count = this.#admit(candidates.length);
      await (count > 0 ? this.#submit(candidates.slice(0, count)) : this.#asked?.wait);
    }
    this.#isPumping = false;
    this.#busy?.delete(this);
  }

  /** How many of the first `limit` waiting operations may be submitted now. */
  #admit(limit: number): number {
    for (let count = 0; count < limit; count++) {
      const operation = this.waiting[count] as Operation;
      if (this.#asked?.operation !== operation) {
        const wait = operation.admit?.();
        if (!wait) continue;
        const asked: { operation: Operation; wait: Promise<void> | undefined } = { operation, wait: undefined };
        asked.wait = wait.then(() => {
          asked.wait = undefined;
        });
        this.#asked = asked;
      }
      if (this.#asked?.wait && !operation.isAdmitted?.()) return count;
      this.#asked = undefined;
    }
    return limit;
  }

  /** `operations` are the first that are waiting. If the device rejects them, it halves them until the culprit is alone. */
  async #submit(operations: readonly Operation[]): Promise<void> {
    const submission = new Submission(this.#scheduler, operations);
    this.#sent = submission;
    const rejection = await submission.verdict;
    if (this.#sent !== submission) return;
    this.#sent = undefined;
    if (!rejection) return this.#retire(operations, submission.batch);

    const wasReplaying = this.#isReplaying;
    this.#isReplaying = true;
    await submission.undo();
    if (operations.length > 1) {
      const half = operations.length >> 1;
      await this.#submit(operations.slice(0, half));
      await this.#submit(operations.slice(half));
    } else {
      submission.fail(rejection);
      leaveMarks(operations[0] as Operation, SUBMITTED);
      this.#retire(operations, undefined);
    }
    this.#isReplaying = wasReplaying;
  }

  /** Retires a submission without waiting for its verdict. `prepared` gives the better reason for a rejection. */
  #commit(submission: Submission, prepared?: Promise<void>): void {
    this.#sent = undefined;
    const accepted = Promise.all([submission.verdict, prepared]).then(async ([rejection]) => {
      if (!rejection) return submission.batch;
      await submission.abandon();
      submission.fail(rejection);
      return undefined;
    });
    this.#retire(submission.operations, accepted);
  }

  #retire(operations: readonly Operation[], batch: Batch | Promise<Batch | undefined> | undefined): void {
    this.waiting.splice(0, operations.length);
    this.#footprint = undefined;
    for (const operation of operations) {
      this.withdraw(operation);
      operation.submitted?.();
    }
    this.#scheduler.follow(operations, batch, !this.#busy);
  }
}
