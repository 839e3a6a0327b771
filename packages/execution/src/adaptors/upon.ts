import { type DeviceFn, GridlaunchError } from '@gridlaunch/launch-core';
import { failure, success } from '../core/completion.ts';
import type { ReturnedValues } from '../core/host-types.ts';
import { ScalarSteps } from '../device/scalar-steps.ts';
import { type DeviceErrors, type DeviceResult, isDeviceFn } from '../device/signature.ts';
import type { Connectable, Sender, Values } from '../protocol.ts';
import { callOnHost, checkContinuation } from './continuation.ts';
import { handling } from './handlers.ts';

/**
 * Turns an error into a value. A device function with no parameter handles every error. One with a parameter gets the
 * payload of a `raise`, and lets errors that have none pass.
 */
export function uponError<F extends DeviceFn>(
  fn: F,
): <V extends Values, E>(
  source: Connectable<V, E>,
) => Sender<
  V | DeviceResult<F['returns']>,
  ([keyof F['params']] extends [never] ? never : E) | DeviceErrors<F['errors']>
>;
export function uponError<E, R>(
  fn: (error: E) => R,
): <V extends Values>(source: Connectable<V, E>) => Sender<V | ReturnedValues<R>, Error>;
export function uponError(given: unknown): unknown {
  const fn = checkContinuation('uponError', given);
  return handling('uponError', 'error', function* (task, [error]) {
    if (!isDeviceFn(fn)) return yield callOnHost(fn, [error]);
    const payload = error instanceof GridlaunchError && error.code === 'device-raised' ? error.payload : undefined;
    if (payload === undefined && Object.keys(fn.params).length > 0) return failure(error);
    return success(...new ScalarSteps('uponError', [fn]).enqueue(task, [payload]));
  });
}

/** Turns a stop into a value. */
export function uponStopped<F extends DeviceFn>(
  fn: F,
): <V extends Values, E>(
  source: Connectable<V, E>,
) => Sender<V | DeviceResult<F['returns']>, E | DeviceErrors<F['errors']>>;
export function uponStopped<R>(
  fn: () => R,
): <V extends Values, E>(source: Connectable<V, E>) => Sender<V | ReturnedValues<R>, E | Error>;
export function uponStopped(given: unknown): unknown {
  const fn = checkContinuation('uponStopped', given);
  return handling('uponStopped', 'stopped', function* (task) {
    return isDeviceFn(fn)
      ? success(...new ScalarSteps('uponStopped', [fn]).enqueue(task, []))
      : yield callOnHost(fn, []);
  });
}
