// Enqueues both branches of a conditional, and lets the device run one.
import type { DeviceScalar, TypedValue } from '@gridlaunch/launch-core';
import { kindOf } from '@gridlaunch/launch-core/abi';
import { success } from '../core/completion.ts';
import { run } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import { awaiting, isScalar, readBehind } from '../core/waiting.ts';
import type { Connectable } from '../protocol.ts';
import { onDevice } from './chain.ts';
import { closeIf, flip, reopen, store } from './control.ts';

const NAME = 'conditional';

/** Whether the two branches' values have one type, so that one new scalar can hold either. */
function shareType(a: unknown, b: unknown): boolean {
  const [first, second] = [a, b].map((each) =>
    /^(scalar|value)$/.test(kindOf(each) ?? '') ? (each as TypedValue).type.name : undefined,
  );
  return first === second && (isScalar(a) || isScalar(b));
}

export function* branchOnDevice(task: Task, flag: DeviceScalar, ifTrue: Connectable, ifFalse: Connectable): Program {
  const mark = closeIf(task, NAME, flag, false);
  const yes = yield run(task, ifTrue);
  // What the host throws in a branch counts only if the device took that branch. The chain has ended by then.
  if (yes.kind !== 'value') return yes.kind === 'error' && yes.skippedBy === mark ? yield run(task, ifFalse) : yes;
  flip(task, NAME, mark);
  const no = yield run(task, ifFalse);
  if (no.kind !== 'value') return no.kind === 'error' && no.skippedBy === mark ? success(...yes.values) : no;

  const differing = yes.values.flatMap((value, at) => (Object.is(value, no.values[at]) ? [] : [at]));
  if (yes.values.length !== no.values.length || !differing.every((at) => shareType(yes.values[at], no.values[at]))) {
    // Only the host can choose between two arrays. If the flag cannot be read, all that follows is skipped anyway.
    const taken = yield awaiting(readBehind(task, flag));
    reopen(task, NAME, mark);
    return taken.kind === 'value' && taken.values[0] === 0 ? no : yes;
  }
  const merged = [...yes.values];
  for (const at of differing) {
    merged[at] = onDevice(task, NAME, (gpu) => gpu.scalar((merged[at] as DeviceScalar).type));
    store(task, NAME, no.values[at], merged[at] as DeviceScalar);
  }
  if (differing.length > 0) flip(task, NAME, mark);
  for (const at of differing) store(task, NAME, yes.values[at], merged[at] as DeviceScalar);
  reopen(task, NAME, mark);
  return success(...merged);
}
