// Puts a step's work behind the gate of its task, so that it needs no wait for the steps before it.
import type { Context } from '@gridlaunch/launch-core';
import { Gate } from '@gridlaunch/launch-core/abi';
import { invalid } from '../core/checks.ts';
import type { Chain, Task } from '../core/task.ts';
import { GpuScheduler } from '../schedulers/gpu.ts';

export const ONE_THREAD = { items: 1, workgroupSize: 1 };

export function isOnGpu({ scheduler }: Task): boolean {
  return scheduler instanceof GpuScheduler;
}

/**
 * Runs `work` in the task's chain, which it starts if there is none. A change of scheduler ends a chain, so an existing
 * one is always of this scheduler.
 */
export function onDevice<R>(task: Task, name: string, work: (gpu: Context, chain: Chain) => R): R {
  const { scheduler, holder, signal } = task;
  if (!(scheduler instanceof GpuScheduler)) {
    const fix = 'Put it within on(gpuScheduler(gpu), …), or after continuesOn(gpuScheduler(gpu)).';
    invalid(name, 'the step runs on the device, but the sender is not on a GPU scheduler there.', fix);
  }
  task.chain ??= { gate: new Gate(scheduler.stream, signal), signal, hasMarks: false };
  const { chain } = task;
  return holder.run(scheduler.context, () => chain.gate.run(() => work(scheduler.context, chain)));
}
