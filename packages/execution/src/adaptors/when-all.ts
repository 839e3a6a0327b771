import { checkSenders } from '../core/checks.ts';
import { type Completion, type Success, success } from '../core/completion.ts';
import { run, sender, staysOnDevice } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import { type Arrival, together } from '../core/together.ts';
import { afterDevice } from '../core/waiting.ts';
import { isOnGpu } from '../device/chain.ts';
import type { Connectable, ErrorOf, Sender, ValuesOf } from '../protocol.ts';

/** The values of all the senders, one after another. */
export type JoinedValues<S extends readonly Connectable[]> = S extends readonly []
  ? []
  : S extends readonly [infer First, ...infer Rest extends readonly Connectable[]]
    ? [...ValuesOf<First>, ...JoinedValues<Rest>]
    : ValuesOf<S[number]>[number][];

function join(arrivals: readonly Arrival[]): Completion {
  const unlucky = arrivals.find(({ kind }) => kind === 'error') ?? arrivals.find(({ kind }) => kind === 'stopped');
  if (unlucky) return unlucky;
  const all = arrivals.toSorted((a, b) => a.index - b.index) as Success[];
  return {
    kind: 'value',
    values: all.flatMap(({ values }) => values),
    known: new Map(all.flatMap(({ known = [] }) => [...known])),
  };
}

/**
 * Runs senders that only enqueue, one after another. The device has one queue anyway, and this way a failure skips the
 * siblings with no round trip.
 */
function* inOneChain(task: Task, senders: readonly Connectable[]): Program {
  const values: unknown[] = [];
  for (const child of senders) {
    const completion = yield run(task, child);
    if (completion.kind !== 'value') return completion;
    values.push(...completion.values);
  }
  return { ...success(), values };
}

/**
 * Runs the senders side by side, and completes with all their values in order. An error or a stop stops the others.
 * It waits for them all, and then reports the first error, or else the stop.
 */
export function whenAll<S extends readonly Connectable[]>(...senders: S): Sender<JoinedValues<S>, ErrorOf<S[number]>> {
  checkSenders('whenAll', senders);
  const isOnDevice = senders.every(staysOnDevice);
  return sender((task) => {
    if (isOnDevice && isOnGpu(task)) return inOneChain(task, senders);
    return afterDevice(
      task,
      together(task, senders, ({ kind }) => kind !== 'value', join),
    );
  }, isOnDevice);
}
