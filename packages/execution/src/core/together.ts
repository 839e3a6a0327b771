import type { Connectable } from '../protocol.ts';
import { type Completion, STOPPED } from './completion.ts';
import { fork } from './sender.ts';
import { onStop } from './stop.ts';
import type { Task, Wait } from './task.ts';

/** A child's completion, with the child's place in the list. */
export type Arrival = Completion & { readonly index: number };

/**
 * Runs the senders side by side, and stops the others at the first completion that `decides`. Once all have ended,
 * `combine` gets their completions in the order of their arrival. The task goes on where the last one ended.
 */
export function together(
  task: Task,
  senders: readonly Connectable[],
  decides: (completion: Completion) => boolean,
  combine: (arrivals: readonly Arrival[]) => Completion,
): Wait {
  return (resume) => {
    const { signal } = task.env;
    if (signal?.aborted) return resume(STOPPED);
    if (senders.length === 0) return resume(combine([]));
    const controller = new AbortController();
    const unlink = onStop(signal, () => controller.abort(signal?.reason));
    const start = { env: { ...task.env, signal: controller.signal }, scheduler: task.scheduler, holder: task.holder };
    const arrivals: Arrival[] = [];
    senders.forEach((child, index) => {
      fork(child, start, (completion, { scheduler }) => {
        if (arrivals.push({ ...completion, index }) < senders.length) {
          if (decides(completion)) controller.abort();
          return;
        }
        unlink();
        task.scheduler = scheduler;
        resume(combine(arrivals));
      });
    });
  };
}
