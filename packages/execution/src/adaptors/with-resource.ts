import { describe } from '@gridlaunch/launch-core/abi';
import { checkFunction, checkSender, invalid } from '../core/checks.ts';
import { failure } from '../core/completion.ts';
import type { OnHost } from '../core/host-types.ts';
import { adaptor, run, runToEnd, sender } from '../core/sender.ts';
import type { Program } from '../core/task.ts';
import { onHost, resolved } from '../core/waiting.ts';
import type { Connectable, ErrorOf, Sender, Values, ValuesOf } from '../protocol.ts';
import { callOnHost, type HostFn } from './continuation.ts';

const NAME = 'withResource';

type Freeable = Disposable | AsyncDisposable | { dispose(): unknown } | { destroy(): unknown };

function disposerOf(resource: unknown): HostFn {
  const methods = Object(resource) as Record<string | symbol, unknown>;
  const key = [Symbol.asyncDispose, Symbol.dispose, 'dispose', 'destroy'].find(
    (each) => typeof methods[each] === 'function',
  );
  if (!key)
    invalid(
      NAME,
      `the resource is ${describe(resource)}, which has no way to be freed.`,
      'Pass a third function that frees it.',
    );
  return () => (methods[key] as HostFn).call(resource);
}

/**
 * Makes a resource of the values, and goes on with the sender that `use` makes. However that ends, the resource is
 * freed once its device work has: by `release`, or else by its own `dispose` or `destroy`. Both `acquire` and the
 * freeing may be async. If the sender and the freeing both fail, the error is an `AggregateError` of the two.
 */
export function withResource<V extends Values, R extends Freeable, S extends Connectable>(
  acquire: (...values: OnHost<NoInfer<V>>) => R | PromiseLike<R>,
  use: (resource: R, ...values: OnHost<NoInfer<V>>) => S,
): <E>(source: Connectable<V, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function withResource<V extends Values, R, S extends Connectable>(
  acquire: (...values: OnHost<NoInfer<V>>) => R | PromiseLike<R>,
  use: (resource: R, ...values: OnHost<NoInfer<V>>) => S,
  release: (resource: R) => unknown,
): <E>(source: Connectable<V, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function withResource(acquire: HostFn, use: HostFn, release?: HostFn): unknown {
  checkFunction(NAME, 'acquire', acquire);
  checkFunction(NAME, 'use', use);
  if (release !== undefined) checkFunction(NAME, 'release', release);
  return adaptor(NAME, function* (task, source): Program {
    const before = yield onHost(task, yield run(task, source));
    if (before.kind !== 'value') return before;
    const acquired = yield resolved(acquire(...before.values));
    if (acquired.kind !== 'value') return acquired;
    const [resource] = acquired.values;
    const free = release ?? disposerOf(resource);
    // As a part of the sender, a throw from `use` is its error, and does not skip the freeing.
    const using = sender(() => run(task, checkSender(NAME, use(resource, ...before.values), 'what use returned')));
    const completion = yield runToEnd(task, using);
    const freed = yield callOnHost(free, [resource]);
    if (freed.kind !== 'error') return completion;
    if (completion.kind !== 'error') return freed;
    return failure(
      new AggregateError([completion.error, freed.error], `${NAME}: the sender failed, and so did the freeing.`),
    );
  });
}
