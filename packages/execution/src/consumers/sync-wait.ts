import { checkOptions, checkSender, checkSignal } from '../core/checks.ts';
import type { OnHost } from '../core/host-types.ts';
import { OwnSender, run } from '../core/sender.ts';
import { onHost } from '../core/waiting.ts';
import type { Connectable, Values } from '../protocol.ts';
import { inlineScheduler } from '../schedulers/inline.ts';

const NAME = 'syncWait';

/** The options of `syncWait`. */
export interface WaitOptions {
  /** Asks the work to stop. The promise settles once it has. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * Starts the sender, and gives its values, with device scalars read back. Rejects with its error, or if it was stopped
 * with an `AbortError`, whose `cause` is the signal's reason.
 */
export function syncWait<V extends Values>(
  source: Connectable<V, unknown>,
  options: WaitOptions = {},
): Promise<OnHost<V>> {
  checkSender(NAME, source);
  checkOptions(NAME, options, ['signal']);
  const { signal } = options;
  checkSignal(NAME, signal);
  const readBack = new OwnSender(function* (task) {
    return yield onHost(task, yield run(task, source));
  });
  return new Promise((resolve, reject) => {
    const stopped = (): Error =>
      Object.assign(new DOMException(`${NAME}: the sender was stopped.`, 'AbortError'), { cause: signal?.reason });
    readBack
      .connect({
        setValue: (...values) => resolve(values as OnHost<V>),
        setError: reject,
        setStopped: () => reject(stopped()),
        env: { signal, scheduler: inlineScheduler },
      })
      .start();
  });
}
