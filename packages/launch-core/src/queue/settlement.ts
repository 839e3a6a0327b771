import type { GridlaunchError } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import { lossError, rootOf } from './failures.ts';
import { type Changes, inheritFailure, leaveMarks, SETTLED } from './marks.ts';
import type { Operation } from './operation.ts';

/** Gives finished operations their results, in call order, and reports the failures that nobody waits for. */
export class Settlement {
  /** How many operations have been enqueued, apart from inner ones, which overtake the operation that they serve. */
  enqueued = 0;
  #settled = 0;
  #lossSeen = false;
  readonly #changes: Changes = new Map();
  /**
   * Failures, each with the number of operations that settled before it, and the number that must settle before it is
   * sure that none of them observes it.
   */
  #failures: { readonly outcome: Outcome; readonly position: number; readonly horizon: number }[] = [];
  /** For each failure that spread to other calls: how many operations had been enqueued when it was last reported. */
  readonly #reportedAt = new WeakMap<GridlaunchError, number>();

  constructor(readonly report: (error: GridlaunchError) => void) {}

  /** Whether every operation has settled. */
  get isIdle(): boolean {
    return this.#settled === this.enqueued;
  }

  settle(
    operations: readonly Operation[],
    downloads: ArrayBuffer | undefined,
    loss: string | undefined,
    isInner: boolean,
  ): void {
    for (const operation of operations) {
      const { outcome } = operation;
      if (loss !== undefined) outcome.fail(lossError(outcome.site, loss));
      if (operation.probes) for (const probe of operation.probes) probe.complete?.(downloads);
      inheritFailure(operation, SETTLED);
      operation.complete?.(downloads);
      if (loss === undefined) leaveMarks(operation, SETTLED, this.#changes);
      const position = isInner ? this.#settled : this.#settled++;
      if (--outcome.open > 0) continue;
      if (outcome.error && !outcome.silent) this.#failures.push({ outcome, position, horizon: this.enqueued });
      outcome.finish();
    }
    if (this.isIdle) {
      // With nothing under way, the settled marks become the submitted ones, so that what kernels raised stops later
      // launches too.
      for (const allocation of this.#changes.keys()) allocation.submitted = allocation.settled;
      this.#changes.clear();
    }
    if (this.#failures.length > 0) this.#reportUnobserved();
  }

  #reportUnobserved(): void {
    const failures = this.#failures;
    for (const { outcome } of failures.toReversed()) {
      if (outcome.observed && outcome.upstream) outcome.upstream.observed = true;
      if (outcome.observed && outcome.error?.code === 'device-lost') this.#lossSeen = true;
    }
    this.#failures = failures.filter(({ horizon }) => horizon > this.#settled);
    for (const { outcome, position, horizon } of failures) {
      if (horizon > this.#settled) break;
      outcome.upstream = undefined;
      const error = outcome.error as GridlaunchError;
      const isLoss = error.code === 'device-lost';
      // A dependent call that was made before the program was told of the cause adds nothing to that report.
      const isEcho = position < (this.#reportedAt.get(rootOf(error)) ?? 0);
      if (outcome.observed || isEcho || (isLoss && this.#lossSeen)) continue;
      this.#lossSeen ||= isLoss;
      this.#reportedAt.set(rootOf(error), this.enqueued);
      this.report(error);
    }
  }
}
