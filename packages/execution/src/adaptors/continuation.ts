import type { DeviceFn } from '@gridlaunch/launch-core';
import { checkFunction } from '../core/checks.ts';
import { successOf } from '../core/completion.ts';
import type { Program } from '../core/task.ts';
import { resolved } from '../core/waiting.ts';
import { isDeviceFn } from '../device/signature.ts';
import type { Values } from '../protocol.ts';

export type HostFn = (...values: Values) => unknown;

export function checkContinuation(name: string, fn: unknown, what = 'the continuation'): HostFn | DeviceFn {
  if (!isDeviceFn(fn)) checkFunction(name, what, fn, 'Pass a function, or what deviceFn returns.');
  return fn as HostFn | DeviceFn;
}

/** Completes with what the function returns or throws, once that has settled if it is a promise. */
export function* callOnHost(fn: HostFn, values: Values): Program {
  const result = yield resolved(fn(...values));
  return result.kind === 'value' ? successOf(result.values[0]) : result;
}
