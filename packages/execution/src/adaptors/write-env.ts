import { checkOptions, checkScheduler, checkSignal } from '../core/checks.ts';
import { success } from '../core/completion.ts';
import { adaptor, run, runToEnd, runWithSignal } from '../core/sender.ts';
import { settle } from '../core/waiting.ts';
import type { Connectable, Env, Sender, Values } from '../protocol.ts';

const NAME = 'writeEnv';

/** Adds entries to the environment of its source. `{ signal: undefined }` shields that from stops. */
export function writeEnv(entries: Env): <V extends Values, E>(source: Connectable<V, E>) => Sender<V, E> {
  checkOptions(NAME, entries);
  const { scheduler, signal, ...others } = entries;
  checkSignal(NAME, signal);
  if (scheduler !== undefined) checkScheduler(NAME, scheduler);
  const hasSignal = 'signal' in entries;
  // A chain of device work has one signal and one scheduler, so changing either ends the chain.
  const endsChain = hasSignal || scheduler !== undefined;
  return adaptor(
    NAME,
    function* (task, source) {
      const before = endsChain ? yield settle(task, success()) : undefined;
      if (before && before.kind !== 'value') return before;
      const { env, scheduler: origin } = task;
      task.env = { ...env, ...others };
      task.scheduler = scheduler ?? origin;
      const completion = yield hasSignal
        ? runWithSignal(task, signal, source)
        : (endsChain ? runToEnd : run)(task, source);
      task.env = env;
      if (scheduler && task.scheduler === scheduler) task.scheduler = origin;
      return completion;
    },
    !endsChain,
  );
}
