import { failure, STOPPED, success } from '../core/completion.ts';
import { replay, sender } from '../core/sender.ts';
import type { Sender } from '../protocol.ts';

/** Completes at once with these values. */
export function just<V extends unknown[]>(...values: V): Sender<V, never> {
  return replay({ ...success(), values }) as never;
}

/** Completes at once with this error. */
export function justError<E>(error: E): Sender<never, E> {
  return sender(() => failure(error));
}

/** Completes at once as stopped. */
export function justStopped(): Sender<never, never> {
  return sender(() => STOPPED);
}
