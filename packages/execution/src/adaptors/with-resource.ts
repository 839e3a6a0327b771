import { describe } from '@gridlaunch/launch-core/abi';
import { checkFunction, invalid } from '../core/checks.ts';
import { failure } from '../core/completion.ts';
import type { OnHost } from '../core/host-types.ts';
import { adaptor, run, runToEnd, runWithSignal, sender } from '../core/sender.ts';
import type { Program } from '../core/task.ts';
import { onHost } from '../core/waiting.ts';
import type { Connectable, ErrorOf, Sender, Values, ValuesOf } from '../protocol.ts';
import { callToEnd, continueWith, type HostFn } from './continuation.ts';

const NAME = 'withResource';

/** A resource that can free itself. */
export type DisposableResource = Disposable | AsyncDisposable | { dispose(): unknown } | { destroy(): unknown };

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
 * freeing may return a promise or a sender, and a stop never interrupts the freeing.
 * If the sender and the freeing both fail, the error is an `AggregateError` of the two.
 */
export function withResource<V extends Values, R extends DisposableResource, S extends Connectable>(
  acquire: (...values: OnHost<NoInfer<V>>) => R | PromiseLike<R> | Connectable<readonly [R]>,
  use: (resource: R, ...values: OnHost<NoInfer<V>>) => S | PromiseLike<S>,
): <E>(source: Connectable<V, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function withResource<V extends Values, R, S extends Connectable>(
  acquire: (...values: OnHost<NoInfer<V>>) => R | PromiseLike<R> | Connectable<readonly [R]>,
  use: (resource: R, ...values: OnHost<NoInfer<V>>) => S | PromiseLike<S>,
  release: (resource: R) => unknown,
): <E>(source: Connectable<V, E>) => Sender<ValuesOf<S>, E | ErrorOf<S> | Error>;
export function withResource(...functions: unknown[]): unknown {
  const [acquire, use, release] = functions as [HostFn, HostFn, HostFn?];
  checkFunction(NAME, 'acquire', acquire);
  checkFunction(NAME, 'use', use);
  if (release !== undefined) checkFunction(NAME, 'release', release);
  return adaptor(NAME, function* (task, source): Program {
    const before = yield onHost(task, yield run(task, source));
    if (before.kind !== 'value') return before;
    // Acquiring is shielded from stops. A promise that was abandoned could still give a resource, which nothing would
    // free.
    const { signal } = task;
    task.signal = undefined;
    const acquired = yield callToEnd(task, acquire, before.values);
    task.signal = signal;
    if (acquired.kind !== 'value') return acquired;
    const [resource] = acquired.values;
    const free = release ?? disposerOf(resource);
    const using = sender(() => continueWith(task, NAME, 'what use returned', use, [resource, ...before.values]));
    const completion = yield runToEnd(task, using);
    const freeing = sender(() => callToEnd(task, free, [resource]));
    const freed = yield runWithSignal(task, undefined, freeing);
    if (freed.kind === 'value') return completion;
    if (completion.kind !== 'error') return freed;
    if (freed.kind === 'stopped') return completion;
    return failure(
      new AggregateError([completion.error, freed.error], `${NAME}: the sender failed, and so did the freeing.`),
    );
  });
}
