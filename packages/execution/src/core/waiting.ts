// How a task leaves its device work behind, and waits for anything else.
import type { DeviceScalar, GridlaunchError } from '@gridlaunch/launch-core';
import { kindOf } from '@gridlaunch/launch-core/abi';
import { type Completion, failure, STOPPED, type Success, success } from './completion.ts';
import type { Chain, Program, Task, Wait } from './task.ts';

/** Makes a wait of a promise. It completes with the one value that the promise gives. */
export function awaiting(promise: PromiseLike<unknown>): Wait {
  return (resume) =>
    Promise.resolve(promise).then(
      (value) => resume(success(value)),
      (error) => resume(failure(error)),
    );
}

/** Waits for what a host function returned, if that is a promise. Its completion has that one value. */
export function* resolved(result: unknown): Program {
  const isPromise = typeof (result as PromiseLike<unknown> | undefined)?.then === 'function';
  return isPromise ? yield awaiting(result as PromiseLike<unknown>) : success(result);
}

export function isScalar(value: unknown): value is DeviceScalar {
  return kindOf(value) === 'scalar';
}

/** Reads a scalar on the chain's stream, after the chain's work, so that both share one wait. */
export async function readBehind({ chain }: Task, scalar: DeviceScalar): Promise<unknown> {
  return chain ? chain.gate.bypass(() => scalar.read()) : scalar.read();
}

async function finish(task: Task, completion: Completion): Promise<Completion> {
  const { gate, signal, hasMarks } = task.chain as Chain;
  const scalars =
    completion.kind === 'value'
      ? completion.values.filter(isScalar)
      : completion.kind === 'error' && hasMarks
        ? [gate.word]
        : [];
  const reads = Promise.allSettled(scalars.map((scalar) => readBehind(task, scalar)));
  task.chain = undefined;
  const error = await gate.settled().catch((thrown: GridlaunchError) => thrown);
  // A failed read is ignored here. A step that needs the value reads it again, and gets the error then.
  const known = (await reads).flatMap((read, at) =>
    read.status === 'fulfilled' ? [[scalars[at], read.value] as const] : [],
  );
  gate.dispose();
  if (error) return error.code === 'aborted' && signal?.aborted ? STOPPED : failure(error);
  if (completion.kind === 'error') return { ...completion, skippedBy: known[0]?.[1] as number };
  if (completion.kind !== 'value') return completion;
  return signal?.aborted ? STOPPED : { ...completion, known: new Map(known) };
}

/**
 * Waits for the task's device work, and gives `completion`. If that work failed, its error wins, since it came first.
 */
export function* settle(task: Task, completion: Completion): Program {
  if (!task.chain) return completion;
  const finished = finish(task, completion);
  return yield (resume) => finished.then(resume, (error) => resume(failure(error)));
}

/** Settles as `settle` does, and also reads back each device scalar among the values. */
export function* onHost(task: Task, provisional: Completion): Program {
  const completion = task.chain ? yield settle(task, provisional) : provisional;
  if (completion.kind !== 'value' || !completion.values.some(isScalar)) return completion;
  const { values, known } = completion;
  if (values.every((value) => !isScalar(value) || known?.has(value))) {
    return success(...values.map((value) => (isScalar(value) ? known?.get(value) : value)));
  }
  const reads = yield awaiting(
    Promise.all(values.map((value) => (isScalar(value) ? readBehind(task, value) : undefined))),
  );
  if (reads.kind !== 'value') return reads;
  const [found] = (reads as Success).values as [unknown[]];
  return success(...values.map((value, at) => (isScalar(value) ? found[at] : value)));
}

/** Does `wait` once the task's device work has succeeded. */
export function* afterDevice(task: Task, wait: Wait): Program {
  const before = task.chain ? yield settle(task, success()) : undefined;
  return before && before.kind !== 'value' ? before : yield wait;
}
