// The adaptors that move work between schedulers.
import { checkScheduler, checkSender } from '../core/checks.ts';
import { type Completion, success } from '../core/completion.ts';
import { adaptor, replay, run, runWithSignal, sender } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import { settle } from '../core/waiting.ts';
import { isOnGpu } from '../device/chain.ts';
import { moveTo, type ScheduleError, schedule } from '../factories/schedule.ts';
import type { Connectable, Scheduler, Sender, Values } from '../protocol.ts';
import { inlineScheduler } from '../schedulers/inline.ts';

/** Takes a completion to the scheduler. A stop does not interrupt the move, which would lose an error or a value. */
function* carry(task: Task, scheduler: Scheduler, provisional: Completion): Program {
  if (task.scheduler === scheduler && isOnGpu(task)) return provisional;
  const completion = yield settle(task, provisional);
  const arrival = yield runWithSignal(task, undefined, schedule(scheduler));
  return arrival.kind === 'value' ? completion : arrival;
}

function* startOn(task: Task, scheduler: Scheduler, source: Connectable): Program {
  const arrival = yield moveTo(task, scheduler);
  return arrival.kind === 'value' ? yield run(task, source) : arrival;
}

/** Starts the sender on the scheduler, and completes wherever it does. */
export function startsOn<S extends Scheduler, V extends Values, E>(
  scheduler: S,
  source: Connectable<V, E>,
): Sender<V, E | ScheduleError<S>> {
  checkScheduler('startsOn', scheduler);
  checkSender('startsOn', source);
  return sender((task) => startOn(task, scheduler, source));
}

/** Completes on the scheduler, whether with values, with an error or as stopped. */
export function continuesOn<S extends Scheduler>(
  scheduler: S,
): <V extends Values, E>(source: Connectable<V, E>) => Sender<V, E | ScheduleError<S>> {
  checkScheduler('continuesOn', scheduler);
  return adaptor('continuesOn', function* (task, source) {
    return yield carry(task, scheduler, yield run(task, source));
  });
}

/** Runs a sender, or in a pipe an adaptor, on the scheduler, and then returns to the scheduler that it came from. */
export function on<S extends Scheduler, V extends Values, E, W extends Values, F>(
  scheduler: S,
  steps: (source: Sender<V, E>) => Connectable<W, F>,
): (source: Connectable<V, E>) => Sender<W, F | ScheduleError<S>>;
export function on<S extends Scheduler, V extends Values, E>(
  scheduler: S,
  source: Connectable<V, E>,
): Sender<V, E | ScheduleError<S>>;
export function on(scheduler: Scheduler, work: Connectable | ((source: never) => Connectable)): unknown {
  checkScheduler('on', scheduler);
  if (typeof work === 'function') {
    return adaptor('on', function* (task, source) {
      // Earlier steps are settled first, since the adaptor may handle errors and must not get theirs.
      const earlier = yield settle(task, success());
      if (earlier.kind !== 'value') return earlier;
      const before = yield run(task, source);
      const origin = task.scheduler ?? inlineScheduler;
      const arrived = replay(yield carry(task, scheduler, before));
      const steps = sender(() => run(task, checkSender('on', work(arrived as never), 'what the adaptor gave')));
      return yield carry(task, origin, yield run(task, steps));
    });
  }
  checkSender('on', work);
  return sender(function* (task) {
    const origin = task.scheduler ?? inlineScheduler;
    return yield carry(task, origin, yield startOn(task, scheduler, work));
  });
}
