import { checkScheduler, checkSender } from '../core/checks.ts';
import { run, sender } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import type { ErrorOf, Scheduler, Sender } from '../protocol.ts';

/** What getting to the scheduler can fail with. */
export type ScheduleError<S extends Scheduler> = ErrorOf<ReturnType<S['schedule']>>;

export function* moveTo(task: Task, scheduler: Scheduler): Program {
  const arrival = yield run(
    task,
    checkSender('schedule', scheduler.schedule(), "what the scheduler's schedule() gave"),
  );
  if (arrival.kind === 'value') task.scheduler = scheduler;
  return arrival;
}

/** Completes on the scheduler, with no values; or as stopped. */
export function schedule<S extends Scheduler>(scheduler: S): Sender<[], ScheduleError<S>> {
  checkScheduler('schedule', scheduler);
  return sender((task) => moveTo(task, scheduler));
}
