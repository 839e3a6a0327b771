import { checkFunction, checkOptions, checkSender, checkSignal } from '../core/checks.ts';
import { success } from '../core/completion.ts';
import { OwnSender, run } from '../core/sender.ts';
import type { Connectable, Values } from '../protocol.ts';
import { inlineScheduler } from '../schedulers/inline.ts';
import type { WaitOptions } from './sync-wait.ts';

const NAME = 'startDetached';

/** The options of `startDetached`. */
export interface DetachedOptions<E> extends WaitOptions {
  /** Gets the sender's error. By default that is an unhandled rejection. */
  readonly onError?: ((error: E) => void) | undefined;
}

/** Starts the sender, and drops its values, with the device memory that it made for them. */
export function startDetached<E>(source: Connectable<Values, E>, options: DetachedOptions<NoInfer<E>> = {}): void {
  checkSender(NAME, source);
  checkOptions(NAME, options, ['signal', 'onError']);
  const { signal, onError = (error) => void Promise.reject(error) } = options;
  checkSignal(NAME, signal);
  checkFunction(NAME, 'onError', onError);
  const dropping = new OwnSender(function* (task) {
    const completion = yield run(task, source);
    return completion.kind === 'value' ? success() : completion;
  });
  const env = { signal, scheduler: inlineScheduler };
  // A receiver must not throw. As this function is async, what `onError` throws is an unhandled rejection instead.
  const setError = async (error: unknown): Promise<void> => onError(error as E);
  dropping.connect({ setValue() {}, setError, setStopped() {}, env }).start();
}
