import { checkFunction, checkSender } from '../core/checks.ts';
import type { Completion } from '../core/completion.ts';
import type { OnHost, Suiting } from '../core/host-types.ts';
import { adaptor, run, runToEnd } from '../core/sender.ts';
import { onHost } from '../core/waiting.ts';
import type { Connectable, ErrorOf, Sender, Values, ValuesOf } from '../protocol.ts';
import type { HostFn } from './continuation.ts';

function letOn(name: string, channel: Completion['kind'], fn: unknown): never {
  checkFunction(name, 'the continuation', fn, 'Pass a function that returns a sender.');
  return adaptor(name, function* (task, source) {
    const before = yield channel === 'value' ? onHost(task, yield run(task, source)) : runToEnd(task, source);
    if (before.kind !== channel) return before;
    const args = before.kind === 'value' ? before.values : before.kind === 'error' ? [before.error] : [];
    return yield run(task, checkSender(name, (fn as HostFn)(...args), 'what the continuation returned'));
  });
}

/** Goes on with the sender that `fn` makes of the values. `fn` runs on the host, once what precedes it is done. */
export function letValue<V extends Values, S extends Connectable>(
  fn: (...values: OnHost<NoInfer<V>>) => S,
): <E>(source: Connectable<V, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function letValue<Args extends Values, S extends Connectable>(
  fn: (...values: Args) => S,
): <E>(source: Connectable<Suiting<Args>, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function letValue(fn: unknown): unknown {
  return letOn('letValue', 'value', fn);
}

/** Goes on with the sender that `fn` makes of an error. */
export function letError<E, S extends Connectable>(
  fn: (error: E) => S,
): <V extends Values>(source: Connectable<V, E>) => Sender<V | ValuesOf<S>, ErrorOf<S> | Error> {
  return letOn('letError', 'error', fn);
}

/** Goes on with the sender that `fn` makes after a stop. */
export function letStopped<S extends Connectable>(
  fn: () => S,
): <V extends Values, E>(source: Connectable<V, E>) => Sender<V | ValuesOf<S>, E | ErrorOf<S> | Error> {
  return letOn('letStopped', 'stopped', fn);
}
