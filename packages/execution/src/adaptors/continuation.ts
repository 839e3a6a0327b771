import type { DeviceFn } from '@gridlaunch/launch-core';
import { checkFunction, checkSender, isSender } from '../core/checks.ts';
import { successOf } from '../core/completion.ts';
import { run, runToEnd } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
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

/** Runs the sender that the function returns, perhaps through a promise. `what` names that result in an error. */
export function* continueWith(task: Task, name: string, what: string, fn: HostFn, values: Values): Program {
  const result = yield resolved(fn(...values));
  return result.kind === 'value' ? yield run(task, checkSender(name, result.values[0], what)) : result;
}

/**
 * For a function whose work must be done before the task goes on. That work may be a promise or a sender.
 * The task stays on its scheduler.
 */
export function* callToEnd(task: Task, fn: HostFn, values: Values): Program {
  const result = yield callOnHost(fn, values);
  if (result.kind !== 'value' || !isSender(result.values[0])) return result;
  const { scheduler } = task;
  const completion = yield runToEnd(task, result.values[0]);
  task.scheduler = scheduler;
  return completion;
}
