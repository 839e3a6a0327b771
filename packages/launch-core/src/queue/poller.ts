import type { Outcome } from '../errors/outcome.ts';

const INTERVAL_MILLISECONDS = 2;

/** Firefox looks for finished work only every 100 ms, and whenever something is submitted. */
export function needsPolling(): boolean {
  return /Firefox\//.test(globalThis.navigator?.userAgent ?? '');
}

/**
 * Makes an empty submission every few milliseconds, which has Firefox look for finished work. It does so only while a
 * result is awaited and the device has work.
 */
export class Poller {
  /** How many batches the device has not finished. */
  #batches = 0;
  readonly #awaited = new Set<Outcome>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly queue: GPUQueue) {}

  /** Polls for the outcome from when someone waits for it until it has settled. */
  watch(outcome: Outcome, isAwaited: boolean): void {
    outcome.onObserved ??= () => {
      if (outcome.open > 0) this.#awaited.add(outcome);
      this.#schedule();
    };
    if (outcome.observed || isAwaited) outcome.onObserved();
  }

  /** Stops polling for an outcome whose wait ends before the device has finished. */
  forget(outcome: Outcome): void {
    this.#awaited.delete(outcome);
  }

  /** Counts a batch until `finished` settles. */
  follow(finished: Promise<unknown>): void {
    this.#batches++;
    finished.finally(() => this.#batches--);
    this.#schedule();
  }

  #isNeeded(): boolean {
    for (const outcome of this.#awaited) {
      if (outcome.open > 0) return this.#batches > 0;
      this.#awaited.delete(outcome);
    }
    return false;
  }

  #schedule(): void {
    if (this.#timer !== undefined || !this.#isNeeded()) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#isNeeded()) this.queue.submit([]);
      this.#schedule();
    }, INTERVAL_MILLISECONDS);
  }
}
