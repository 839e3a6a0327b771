import { checkFunction, invalid, isSender } from '../core/checks.ts';
import { type Completion, failure, STOPPED, successOf } from '../core/completion.ts';
import type { ReturnedValues } from '../core/host-types.ts';
import { sender } from '../core/sender.ts';
import { onStop } from '../core/stop.ts';
import { afterDevice } from '../core/waiting.ts';
import type { Sender } from '../protocol.ts';

function noSender(result: unknown): unknown {
  if (!isSender(result)) return result;
  return invalid('fromPromise', 'the function returned a sender, which nothing would start.', 'Use letValue.');
}

/**
 * Completes as the promise does. A function is called at each start. If it takes the signal, a stop waits for its
 * promise, and a rejection then counts as stopped. Otherwise nothing can be told to stop, so it is not waited for.
 */
export function fromPromise<R>(
  source: PromiseLike<R> | ((signal: AbortSignal) => PromiseLike<R>),
): Sender<ReturnedValues<R>, Error> {
  const isMaker = typeof source === 'function';
  if (!isMaker) {
    checkFunction('fromPromise', "the promise's then", source?.then, 'Pass a promise, or a function that gives one.');
    // The promise may reject before the sender is started. That is no unhandled rejection, since the sender will
    // deliver it.
    source.then(undefined, () => {});
  }
  return sender((task) =>
    afterDevice(task, (resume) => {
      const { signal = new AbortController().signal } = task.env;
      if (task.signal?.aborted) return resume(STOPPED);
      const takesSignal = isMaker && source.length > 0;
      const end = (completion: Completion): void => {
        unlink();
        resume(completion);
      };
      const unlink = onStop(takesSignal ? undefined : task.signal, () => end(STOPPED));
      new Promise((resolve) => resolve(isMaker ? noSender(source(signal)) : source)).then(
        (value) => end(successOf(value)),
        (error) => end(takesSignal && signal.aborted ? STOPPED : failure(error)),
      );
    }),
  );
}
