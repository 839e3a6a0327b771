import { STOPPED, success } from '../core/completion.ts';
import { sender } from '../core/sender.ts';
import { onStop } from '../core/stop.ts';
import { afterDevice, settle } from '../core/waiting.ts';
import type { Scheduler, Sender } from '../protocol.ts';

/** A scheduler of this package. Its senders cannot fail. */
export interface BuiltinScheduler extends Scheduler {
  schedule(): Sender<[], never>;
}

/** Arranges for `job` to run, and returns what withdraws it. */
export type Submit = (job: () => void) => () => void;

/** The sender that gets to `scheduler`. If it is stopped while it waits there, it completes at once. */
export function arrivalAt(scheduler: Scheduler, submit: Submit): Sender<[], never> {
  return sender((task) =>
    afterDevice(task, (resume) => {
      const { signal } = task.env;
      if (signal?.aborted) return resume(STOPPED);
      const unlink = onStop(signal, () => {
        withdraw();
        unlink();
        resume(STOPPED);
      });
      const withdraw = submit(() => {
        unlink();
        task.scheduler = scheduler;
        resume(success());
      });
    }),
  );
}

/** The sender that gets to a scheduler which has no queue. A stop arrives there too, so that its handler runs there. */
export function arrivalAtOnce(scheduler: Scheduler): Sender<[], never> {
  return sender(function* (task) {
    const before = task.scheduler === scheduler ? success() : yield settle(task, success());
    if (before.kind === 'error') return before;
    task.scheduler = scheduler;
    return task.signal?.aborted ? STOPPED : before;
  });
}
