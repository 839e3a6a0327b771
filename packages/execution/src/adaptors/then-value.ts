import type { DeviceFn } from '@gridlaunch/launch-core';
import { checkSender } from '../core/checks.ts';
import { success } from '../core/completion.ts';
import type { HostArguments, OnHost, ReturnedValues } from '../core/host-types.ts';
import { adaptor, OwnSender, run, staysOnDevice } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import { onHost } from '../core/waiting.ts';
import { ScalarSteps } from '../device/scalar-steps.ts';
import { type DeviceArguments, type DeviceErrors, type DeviceResult, isDeviceFn } from '../device/signature.ts';
import type { Connectable, Sender, Values } from '../protocol.ts';
import { callOnHost, checkContinuation } from './continuation.ts';

const NAME = 'thenValue';

/**
 * A sender of device functions. It exposes its source and steps, so that a following device function can join the same
 * dispatch.
 */
class DeviceSteps extends OwnSender {
  constructor(
    readonly source: Connectable,
    readonly steps: ScalarSteps,
  ) {
    super(function* (task: Task): Program {
      const before = yield run(task, source);
      return before.kind === 'value' ? success(...steps.enqueue(task, before.values)) : before;
    }, staysOnDevice(source));
  }
}

function append(source: Connectable, fn: DeviceFn): DeviceSteps {
  const fused = source instanceof DeviceSteps && source.steps.with(fn);
  return fused ? new DeviceSteps(source.source, fused) : new DeviceSteps(source, new ScalarSteps(NAME, [fn]));
}

/**
 * Completes with what `fn` makes of the values. A device function runs on the GPU scheduler with no round trip, and
 * takes the first values as its parameters. A plain function runs on the host once what precedes it is done.
 */
export function thenValue<F extends DeviceFn>(
  fn: F,
): <E>(
  source: Connectable<DeviceArguments<F['params']>, E>,
) => Sender<DeviceResult<F['returns']>, E | DeviceErrors<F['errors']>>;
export function thenValue<V extends Values, R>(
  fn: (...values: OnHost<NoInfer<V>>) => R,
): <E>(source: Connectable<V, E>) => Sender<ReturnedValues<R>, E | Error>;
export function thenValue<Args extends Values, R>(
  fn: (...values: Args) => R,
): <E>(source: Connectable<HostArguments<Args>, E>) => Sender<ReturnedValues<R>, E | Error>;
export function thenValue(given: unknown): unknown {
  const fn = checkContinuation(NAME, given);
  if (isDeviceFn(fn)) return (source: unknown) => append(checkSender(NAME, source), fn);
  return adaptor(NAME, function* (task, source) {
    const before = yield onHost(task, yield run(task, source));
    return before.kind === 'value' ? yield callOnHost(fn, before.values) : before;
  });
}
