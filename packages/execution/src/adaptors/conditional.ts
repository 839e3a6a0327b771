import type { DeviceScalar } from '@gridlaunch/launch-core';
import { type Success, success } from '../core/completion.ts';
import { adaptor, run, staysOnDevice } from '../core/sender.ts';
import { branchOnDevice } from '../device/branches.ts';
import { ScalarSteps } from '../device/scalar-steps.ts';
import type { Connectable, Sender, Values } from '../protocol.ts';
import { answerOnHost, type DeviceTest, type HostTest, readSteps, readTest, type TestErrors } from './decisions.ts';

const NAME = 'conditional';

/**
 * Applies one of two adaptors to the values, by `test`. If that is a device function and both only enqueue, both are
 * enqueued, and the device chooses with no read-back.
 */
export function conditional<
  V extends Values,
  T extends DeviceTest | HostTest<NoInfer<V>>,
  V1 extends Values,
  E1,
  V2 extends Values = V,
  E2 = never,
>(
  test: T,
  ifTrue: (values: Sender<V, never>) => Connectable<V1, E1>,
  ifFalse?: (values: Sender<V, never>) => Connectable<V2, E2>,
): <E>(source: Connectable<V, E>) => Sender<V1 | V2, E | E1 | E2 | TestErrors<T>>;
export function conditional(given: unknown, ifTrue: unknown, ifFalse: unknown = (values: unknown) => values): unknown {
  const test = readTest(NAME, given);
  const [yes, no] = [readSteps(NAME, 'the first branch', ifTrue), readSteps(NAME, 'the second branch', ifFalse)];
  const isOnDevice = test instanceof ScalarSteps && staysOnDevice(yes(success())) && staysOnDevice(no(success()));
  return adaptor(
    NAME,
    function* (task, source) {
      const before = yield run(task, source);
      if (before.kind !== 'value') return before;
      if (isOnDevice) {
        const [flag] = test.enqueue(task, before.values);
        return yield branchOnDevice(task, flag as DeviceScalar, yes(before), no(before));
      }
      const decision = yield answerOnHost(task, test, before);
      if (decision.kind !== 'value') return decision;
      const [answer, values] = decision.values as [unknown, Success];
      return yield run(task, (answer ? yes : no)(values));
    },
    isOnDevice,
  );
}
