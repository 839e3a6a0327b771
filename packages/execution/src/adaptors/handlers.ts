// What the handlers of errors and of stops share: they are where clean-up is written, so a stop must not drop them.
import { type Completion, success } from '../core/completion.ts';
import { adaptor, runToEnd } from '../core/sender.ts';
import type { Program, Task } from '../core/task.ts';
import { settle } from '../core/waiting.ts';
import type { Values } from '../protocol.ts';

/** Gets the error as its one argument, or nothing after a stop. */
type Handler = (task: Task, args: Values) => Program;

function* handleError(task: Task, error: unknown, handler: Handler): Program {
  const { signal, deferredSignal } = task;
  if (!signal?.aborted && !deferredSignal) return yield handler(task, [error]);
  // Only the outermost error handler is shielded from the stop. Otherwise nothing could end a handler that retries for
  // ever.
  Object.assign(task, { signal: deferredSignal, deferredSignal: deferredSignal ?? signal });
  const completion = yield handler(task, [error]);
  Object.assign(task, { signal, deferredSignal });
  return completion;
}

/** An adaptor that runs `handler` for one channel of its source. */
export function handling(name: string, channel: 'error' | 'stopped', handler: Handler): never {
  function* handle(task: Task, completion: Completion): Program {
    if (completion.kind !== channel) return completion;
    if (completion.kind === 'error') return yield handleError(task, completion.error, handler);
    if (task.signal?.aborted) task.signal = undefined;
    return yield handler(task, []);
  }
  return adaptor(name, function* (task, source) {
    const earlier = yield settle(task, success());
    // Steps before the source may still be pending. If one of those fails, its error passes this handler by.
    return earlier.kind === 'value' ? yield handle(task, yield runToEnd(task, source)) : earlier;
  });
}
