// What conditional and repeatUntil share: a test of the values, and steps that are given as adaptors.
import type { Bool, DeviceFn, DeviceScalar, U32 } from '@gridlaunch/launch-core';
import { checkFunction, checkSender } from '../core/checks.ts';
import { type Success, success } from '../core/completion.ts';
import type { OnHost } from '../core/host-types.ts';
import { replay } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import { onHost, settle } from '../core/waiting.ts';
import { predicateOf } from '../device/control.ts';
import { ScalarSteps } from '../device/scalar-steps.ts';
import { type DeviceErrors, isDeviceFn } from '../device/signature.ts';
import type { Connectable, Values } from '../protocol.ts';
import { callToEnd, checkContinuation, type HostFn } from './continuation.ts';

/** A device function that decides a branch or the end of a loop. */
export type DeviceTest = DeviceFn<DeviceFn['params'], Bool | U32>;
/** A host function that decides a branch or the end of a loop. It may answer through a promise or a sender. */
export type HostTest<V extends Values> = (
  ...values: OnHost<V>
) => boolean | PromiseLike<boolean> | Connectable<readonly [boolean | DeviceScalar<U32>]>;
/** What a test can fail with. */
export type TestErrors<T> = T extends DeviceTest ? DeviceErrors<T['errors']> : Error;

export type Test = ScalarSteps | HostFn;

export function readTest(name: string, given: unknown): Test {
  const test = checkContinuation(name, given, 'the test');
  return isDeviceFn(test) ? predicateOf(name, test) : test;
}

/** Completes with the test's answer, and with the values once their work is done. */
export function* answerOnHost(task: Task, test: Test, provisional: Success): Program {
  if (test instanceof ScalarSteps) {
    const answer = yield onHost(task, success(...test.enqueue(task, provisional.values)));
    return answer.kind === 'value' ? success(answer.values[0], provisional) : answer;
  }
  const before = yield settle(task, provisional);
  const args = yield onHost(task, before);
  const answer = args.kind === 'value' ? yield onHost(task, yield callToEnd(task, test, args.values)) : args;
  return answer.kind === 'value' ? success(answer.values[0], before) : answer;
}

/** What gives the sender of the steps, applied to some values. */
export function readSteps(name: string, what: string, steps: unknown): (before: Success) => Connectable {
  checkFunction(name, what, steps, 'Pass an adaptor, such as thenValue(fn), or (values) => values.pipe(…).');
  return (before) => checkSender(name, (steps as HostFn)(replay(before)), `what ${what} gave`);
}
