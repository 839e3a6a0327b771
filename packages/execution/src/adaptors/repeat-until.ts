import { Holder } from '@gridlaunch/launch-core/abi';
import { checkSender } from '../core/checks.ts';
import { STOPPED, type Success, success } from '../core/completion.ts';
import { run, sender, staysOnDevice } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import { repeatOnDevice } from '../device/rounds.ts';
import { ScalarSteps } from '../device/scalar-steps.ts';
import type { Connectable, Sender, Values } from '../protocol.ts';
import {
  answerOnHost,
  type DeviceTest,
  type HostTest,
  readSteps,
  readTest,
  type Test,
  type TestErrors,
} from './decisions.ts';

const NAME = 'repeatUntil';

function* repeatOnHost(task: Task, first: Success, iteration: (previous: Success) => Connectable, test: Test): Program {
  // The signal is restored after each iteration, since a stop that was handled within one must still end the loop.
  const { signal } = task;
  for (let previous = first; ; ) {
    const latest = yield run(task, iteration(previous));
    const decision = latest.kind === 'value' ? yield answerOnHost(task, test, latest) : latest;
    if (decision.kind !== 'value') return decision;
    const [isDone, values] = decision.values as [unknown, Success];
    if (isDone) return values;
    if (signal?.aborted) return STOPPED;
    previous = values;
    task.holder.keepOnly(values.values);
  }
}

/**
 * Runs its source again and again, until the values pass the test. With `body`, the source runs once, and that adaptor
 * is applied again and again, each time to the values that it last gave. What an iteration allocates and does not pass
 * on is freed.
 *
 * If the test is a device function and the iteration only enqueues, many iterations are enqueued for each read-back.
 */
export function repeatUntil<V extends Values, T extends DeviceTest | HostTest<NoInfer<V>>>(
  test: T,
): <E>(source: Connectable<V, E>) => Sender<V, E | TestErrors<T>>;
export function repeatUntil<V extends Values, W extends Values, F, T extends DeviceTest | HostTest<NoInfer<V>>>(
  test: T,
  body: (values: Sender<V, never>) => Connectable<W, F>,
): <E>(source: Connectable<V, E>) => Sender<W, E | F | TestErrors<T>>;
export function repeatUntil(given: unknown, body?: unknown): unknown {
  const test = readTest(NAME, given);
  const steps = body === undefined ? undefined : readSteps(NAME, 'the body', body);
  return (argument: unknown) => {
    const source = checkSender(NAME, argument);
    const iteration = steps ?? (() => source);
    const isOnDevice = test instanceof ScalarSteps && staysOnDevice(iteration(success()));
    return sender(function* (task) {
      const first = steps ? yield run(task, source) : success();
      if (first.kind !== 'value') return first;
      const outer = task.holder;
      const own = new Holder(outer);
      task.holder = own;
      const last = yield isOnDevice
        ? repeatOnDevice(task, first, iteration, test)
        : repeatOnHost(task, first, iteration, test);
      task.holder = outer;
      own.close(last.kind === 'value' ? last.values : undefined);
      return last;
    }, isOnDevice && staysOnDevice(source));
  };
}
