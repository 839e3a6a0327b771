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
  /** For one of the calls in a graph's replay: the replay, which speaks for it. */
  replay: Outcome | undefined;
  /** Someone is waiting for this result, or for one that depends on it. */
  observed = false;
  /** Its failure is no news to anyone, and never reaches `onError`. */
  silent = false;
  /** It failed because another call of the same frame did, which is the one that `onError` gets. */
  isEcho = false;
  /** It is behind a gate, and shares a submission with the gate's other calls. */
  isChained = false;
  /** Who found that its gate was closed. Nothing of it ran, and its error says only that. */
  skipped: 'host' | 'device' | undefined;
  /** Operations that have not settled. */
  open = 0;
  /** Told when someone starts to wait for it. */
  onObserved: (() => void) | undefined;
  #promise: Promise<void> | undefined;
  #wake: (() => void) | undefined;
  #done = false;

  constructor(
    readonly site: Site,
    /** A read rejects with the very error that it finds, where a launch gets `dependency-failed`. */
    readonly isRead = false,
  ) {}

  /** The first failure stands. */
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

/** For operations that no caller asked for. */
export function silentOutcome(): Outcome {
  return Object.assign(new Outcome({ name: 'stream' }), { silent: true });
}
