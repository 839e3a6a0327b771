import type { Connectable } from '../protocol.ts';
import type { Completion } from './completion.ts';
import { fork } from './sender.ts';
import { StopSource } from './stop.ts';
import type { Task, Wait } from './task.ts';

/** A child's completion, with the child's place in the list. */
export type Arrival = Completion & { readonly index: number };

/**
 * Runs the senders side by side, and stops the others at the first completion that `decides`. Once all have ended,
 * `combine` gets their completions in the order of their arrival. The task goes on where the last one ended.
 * All are started even after a stop, since only a child knows whether its work may be left undone.
 */
export function together(
  task: Task,
  senders: readonly Connectable[],
  decides: (completion: Completion) => boolean,
  combine: (arrivals: readonly Arrival[]) => Completion,
): Wait {
  return (resume) => {
    if (senders.length === 0) return resume(combine([]));
    const stops = new StopSource(task);
    const unlink = stops.follow(task);
    const start = { ...stops.signals, scheduler: task.scheduler, holder: task.holder };
    const arrivals: Arrival[] = [];
    senders.forEach((child, index) => {
      fork(child, start, (completion, { scheduler }) => {
        if (arrivals.push({ ...completion, index }) < senders.length) {
          if (decides(completion)) stops.stop();
          return;
        }
        unlink();
        task.scheduler = scheduler;
        resume(combine(arrivals));
      });
    });
  };
}
