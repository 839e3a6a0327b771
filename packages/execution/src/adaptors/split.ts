import { Holder } from '@gridlaunch/launch-core/abi';
import { checkSender } from '../core/checks.ts';
import type { Completion } from '../core/completion.ts';
import { fork, sender } from '../core/sender.ts';
import { StopSource } from '../core/stop.ts';
import type { Task } from '../core/task.ts';
import { afterDevice } from '../core/waiting.ts';
import type { Connectable, Scheduler, Sender, Values } from '../protocol.ts';

function share(source: Connectable): never {
  let stops: StopSource | undefined;
  const waiting: (() => void)[] = [];
  let ending: { readonly completion: Completion; readonly scheduler: Scheduler | undefined } | undefined;

  function start({ scheduler }: Task, { signals }: StopSource): void {
    // The source gets a holder of its own, since its values may be asked for at any later time and no operation may
    // free them.
    const holder = new Holder();
    fork(source, { ...signals, scheduler, holder }, (completion, task) => {
      holder.close(completion.kind === 'value' ? completion.values : undefined);
      // The values that were read back are not kept, since a scalar may be written before a later operation reads it.
      ending = {
        completion: completion.kind === 'value' ? { kind: 'value', values: completion.values } : completion,
        scheduler: task.scheduler,
      };
      for (const wake of waiting.splice(0)) wake();
    });
  }

  return sender((task) =>
    afterDevice(task, (resume) => {
      const wake = (): void => {
        task.scheduler = ending?.scheduler;
        resume(ending?.completion as Completion);
      };
      if (ending) return wake();
      const isFirst = !stops;
      stops ??= new StopSource(task);
      // Following a stop that has already come may end the source at once.
      const unlink = stops.follow(task);
      if (ending) return wake();
      waiting.push(unlink, wake);
      if (isFirst) start(task, stops);
    }),
  );
}

/**
 * Runs its source once, at the first start, and gives that completion to every operation. Stopping any of them while
 * it runs stops it for all. It may be called, or stand in a pipe as it is.
 */
export function split<V extends Values, E>(source: Connectable<V, E>): Sender<V, E> {
  return share(checkSender('split', source));
}
