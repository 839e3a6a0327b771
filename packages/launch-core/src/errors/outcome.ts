import type { GridlaunchError, Site } from './error.ts';

/**
 * The result of one launch or write. Await it to learn whether that work succeeded. It is lazy: one that is
 * ignored is no unhandled rejection, and its failure goes to the context's `onError`.
 */
export interface Handle extends Pick<Promise<void>, 'then' | 'catch' | 'finally'> {}

/** What became of one public call. All of an algorithm's operations share one, and so fail as one. */
export class Outcome implements Handle {
  error: GridlaunchError | undefined;
  /** The failed call whose output this one consumed. */
  upstream: Outcome | undefined;
  /** If the call is part of a graph's replay, this is the replay's outcome, which reports failures for it. */
  replay: Outcome | undefined;
  /** Whether someone is waiting for this result, or for one that depends on it. */
  observed = false;
  /** Whether a failure is kept from `onError`, because the caller has no use for it. */
  silent = false;
  /** Whether it is behind a gate, and so shares a submission with the gate's other calls. */
  isChained = false;
  /**
   * If the call was skipped, this says whether the host or the device found its gate closed. Nothing of it ran then.
   */
  skipped: 'host' | 'device' | undefined;
  /** How many of the call's operations have not settled. */
  open = 0;
  /** It is called when someone starts to wait for the result. */
  onObserved: (() => void) | undefined;
  #promise: Promise<void> | undefined;
  #wake: (() => void) | undefined;
  #done = false;

  constructor(
    readonly site: Site,
    /** A read rejects with the very error that it finds, where a launch gets `dependency-failed`. */
    readonly isRead = false,
  ) {}

  /** Fails the call. If it has failed already, the first error is kept. */
  fail(error: GridlaunchError): void {
    this.error ??= error;
  }

  finish(): void {
    this.#done = true;
    this.#wake?.();
  }

  #settled(): Promise<void> {
    this.observed = true;
    this.onObserved?.();
    this.#promise ??= new Promise((resolve, reject) => {
      this.#wake = () => (this.error ? reject(this.error) : resolve());
      if (this.#done) this.#wake();
    });
    return this.#promise;
  }

  // biome-ignore lint/suspicious/noThenProperty: handles are thenables by contract
  then<A = void, B = never>(
    // biome-ignore lint/suspicious/noConfusingVoidType: this is Promise<void>'s own signature
    onDone?: ((value: void) => A | PromiseLike<A>) | null,
    onFailed?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    return this.#settled().then(onDone, onFailed);
  }

  catch<B = never>(onFailed?: ((reason: unknown) => B | PromiseLike<B>) | null): ReturnType<typeof this.then<void, B>> {
    return this.#settled().catch(onFailed);
  }

  finally(onSettled?: (() => void) | null): Promise<void> {
    return this.#settled().finally(onSettled);
  }
}

/** Makes an outcome for operations that no caller asked for, whose failure is not reported. */
export function silentOutcome(): Outcome {
  return Object.assign(new Outcome({ name: 'stream' }), { silent: true });
}
