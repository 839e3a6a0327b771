import type { Handle } from '@gridlaunch/launch-core';
import { checkFunction, invalid, isSender } from '../core/checks.ts';
import { success } from '../core/completion.ts';
import { adaptor, run } from '../core/sender.ts';
import { onDevice } from '../device/chain.ts';
import type { Connectable, Sender, Values } from '../protocol.ts';

const NAME = 'enqueue';

/** The values after `enqueue`, if they were `V` and its function returns `R`. */
// biome-ignore lint/suspicious/noConfusingVoidType: it is the type of a function that returns nothing
export type EnqueuedValues<V extends Values, R> = R extends void | Handle
  ? V
  : R extends Disposable
    ? [R]
    : R extends Values
      ? [...R]
      : [R];

function valuesOf(result: unknown, before: Values): Values {
  if (result instanceof Promise) {
    result.catch(() => {});
    invalid(NAME, 'the function returned a promise, but nothing in it has run yet.', 'Await in a thenValue after it.');
  }
  if (isSender(result)) invalid(NAME, 'the function returned a sender, which nothing would start.', 'Use letValue.');
  if (result === undefined || typeof (result as Handle | null)?.then === 'function') return before;
  // A list with a `dispose` is one compound result, such as a histogram's channels, and not a list of values.
  return Array.isArray(result) && !('dispose' in result) ? result : [result];
}

/**
 * Calls `fn` with the device's handles as soon as what precedes it is enqueued, so that its launches and algorithms
 * join the chain. It returns the next value or a list of them; if it returns nothing or a handle, the values pass on.
 * What it allocates is freed when the operation ends, unless it is among the final values.
 */
export function enqueue<V extends Values, const R>(
  fn: (...values: V) => R,
): <E>(source: Connectable<V, E>) => Sender<EnqueuedValues<V, R>, E | Error> {
  checkFunction(NAME, 'the function', fn);
  return adaptor(
    NAME,
    function* (task, source) {
      const before = yield run(task, source);
      if (before.kind !== 'value') return before;
      const result = onDevice(task, NAME, () => fn(...(before.values as V)));
      return success(...valuesOf(result, before.values));
    },
    true,
  );
}
