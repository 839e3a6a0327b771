import type { Task } from './task.ts';
import { bounce } from './trampoline.ts';

/** One listener serves all callbacks, since Node takes more than ten on a signal for a leak. */
const callbacks = new WeakMap<AbortSignal, Set<() => void>>();

function tellAll(this: AbortSignal): void {
  for (const callback of callbacks.get(this) ?? []) bounce(callback);
}

/** Calls `callback` when a signal that is not yet aborted is. Returns what cancels that. */
export function onStop(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (!signal) return () => {};
  const own = callbacks.get(signal) ?? new Set();
  callbacks.set(signal, own.add(callback));
  signal.addEventListener('abort', tellAll);
  return () => {
    if (own.delete(callback) && own.size === 0) signal.removeEventListener('abort', tellAll);
  };
}

/** The two signals of a task. */
export type Signals = Pick<Task, 'env' | 'signal'>;

/** Stops child tasks, when it is told to or when a task that it follows is stopped. */
export class StopSource {
  /** The signals that a child task starts with. */
  readonly signals: Signals;
  readonly #forSteps = new AbortController();
  readonly #forEnv: AbortController;

  /**
   * If the task has already handled a stop, its children still see that stop in their environment, but only a new one
   * interrupts their steps.
   */
  constructor({ env, signal }: Signals) {
    this.#forEnv = signal === env.signal ? this.#forSteps : new AbortController();
    this.signals = { env: { ...env, signal: this.#forEnv.signal }, signal: this.#forSteps.signal };
  }

  /** Passes on the task's stop, also one that has already come. Returns what cancels that. */
  follow({ env, signal }: Signals): () => void {
    const unlinks = [forward(env.signal, this.#forEnv)];
    if (signal !== env.signal || this.#forSteps !== this.#forEnv) unlinks.push(forward(signal, this.#forSteps));
    return () => {
      for (const unlink of unlinks) unlink();
    };
  }

  stop(): void {
    this.#forSteps.abort();
    this.#forEnv.abort();
  }
}

function forward(signal: AbortSignal | undefined, controller: AbortController): () => void {
  const stop = (): void => controller.abort(signal?.reason);
  if (signal?.aborted) stop();
  return onStop(signal, stop);
}
