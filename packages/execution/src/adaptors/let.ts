import { checkFunction } from '../core/checks.ts';
import type { HostArguments, OnHost } from '../core/host-types.ts';
import { adaptor, run } from '../core/sender.ts';
import { onHost } from '../core/waiting.ts';
import type { Connectable, ErrorOf, Sender, Values, ValuesOf } from '../protocol.ts';
import { continueWith, type HostFn } from './continuation.ts';
import { handling } from './handlers.ts';

const RESULT = 'what the continuation returned';

function checked(name: string, fn: unknown): HostFn {
  checkFunction(name, 'the continuation', fn, 'Pass a function that returns a sender.');
  return fn as HostFn;
}

function letOn(name: string, channel: 'error' | 'stopped', given: unknown): never {
  const fn = checked(name, given);
  return handling(name, channel, (task, args) => continueWith(task, name, RESULT, fn, args));
}

/** Goes on with the sender that `fn` makes of the values. `fn` runs on the host, once what precedes it is done. */
export function letValue<V extends Values, S extends Connectable>(
  fn: (...values: OnHost<NoInfer<V>>) => S | PromiseLike<S>,
): <E>(source: Connectable<V, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function letValue<Args extends Values, S extends Connectable>(
  fn: (...values: Args) => S | PromiseLike<S>,
): <E>(source: Connectable<HostArguments<Args>, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function letValue(given: unknown): unknown {
  const fn = checked('letValue', given);
  return adaptor('letValue', function* (task, source) {
    const before = yield onHost(task, yield run(task, source));
    return before.kind === 'value' ? yield continueWith(task, 'letValue', RESULT, fn, before.values) : before;
  });
}

/** Goes on with the sender that `fn` makes of an error. */
export function letError<E, S extends Connectable>(
  fn: (error: E) => S | PromiseLike<S>,
): <V extends Values>(source: Connectable<V, E>) => Sender<V | ValuesOf<S>, ErrorOf<S> | Error> {
  return letOn('letError', 'error', fn);
}

/** Goes on with the sender that `fn` makes after a stop. */
export function letStopped<S extends Connectable>(
  fn: () => S | PromiseLike<S>,
): <V extends Values, E>(source: Connectable<V, E>) => Sender<V | ValuesOf<S>, E | ErrorOf<S> | Error> {
  return letOn('letStopped', 'stopped', fn);
}
