// A loop whose test is on the device. It enqueues a round of iterations, of which the device skips those after the
// last, and then reads back which that was.
import { type Completion, STOPPED, type Success } from '../core/completion.ts';
import { run } from '../core/sender.ts';
import type { Chain, Program, Task } from '../core/task.ts';
import { awaiting, readBehind } from '../core/waiting.ts';
import type { Connectable } from '../protocol.ts';
import { onDevice } from './chain.ts';
import { closeIf, reopen } from './control.ts';
import type { ScalarSteps } from './scalar-steps.ts';

const NAME = 'repeatUntil';
const FIRST_ROUND = 8;
const LONGEST_ROUND = 256;
/** Rounds grow only while they are shorter than this, which bounds the delay of a stop. */
const ROUND_MILLISECONDS = 20;
/** Any iteration may prove to be the last, so a round holds the results of all. It ends early at this many bytes. */
const ROUND_BYTES = 256 << 20;

export function* repeatOnDevice(
  task: Task,
  first: Success,
  iteration: (previous: Success) => Connectable,
  test: ScalarSteps,
): Program {
  const usedBytes = (): number => onDevice(task, NAME, (gpu) => gpu.memory.used);
  let latest: Completion = first;
  for (let length = FIRST_ROUND; !task.signal?.aborted; ) {
    const [started, before] = [performance.now(), usedBytes()];
    const byMark = new Map<number, Success>();
    while (byMark.size < length && usedBytes() - before < ROUND_BYTES) {
      latest = yield run(task, iteration(latest));
      // What the host throws after the last iteration does not count.
      if (latest.kind === 'error') return byMark.get(latest.skippedBy ?? 0) ?? latest;
      if (latest.kind !== 'value') return latest;
      const [flag] = test.enqueue(task, latest.values);
      byMark.set(closeIf(task, NAME, flag as NonNullable<typeof flag>, true), latest);
    }

    const { gate } = task.chain as Chain;
    const ending = yield awaiting(Promise.all([readBehind(task, gate.word), gate.settled()]));
    if (ending.kind !== 'value') return ending;
    const [[mark]] = ending.values as [[number]];
    if (mark !== 0) {
      // If the mark is not one of this loop's, something around the loop skipped it, and then any values will do.
      if (byMark.has(mark)) reopen(task, NAME, mark);
      return byMark.get(mark) ?? latest;
    }
    task.holder.keepOnly(latest.values);
    if (performance.now() - started < ROUND_MILLISECONDS) length = Math.min(2 * length, LONGEST_ROUND);
  }
  return STOPPED;
}
