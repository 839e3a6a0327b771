import { checkSenders } from '../core/checks.ts';
import { type Completion, success } from '../core/completion.ts';
import { run, sender, staysOnDevice } from '../core/sender.ts';
import type { Connectable, ErrorOf, Sender, ValuesOf } from '../protocol.ts';

/** The values of the last of the senders. */
export type LastValues<S extends readonly Connectable[]> = S extends readonly [...unknown[], infer Last]
  ? ValuesOf<Last>
  : ValuesOf<S[number]> | [];

/** Runs the senders one after another, up to the first error or stop, and completes with the last one's values. */
export function sequence<S extends readonly Connectable[]>(...senders: S): Sender<LastValues<S>, ErrorOf<S[number]>> {
  checkSenders('sequence', senders);
  return sender(function* (task) {
    let latest: Completion = success();
    for (const child of senders) if (latest.kind === 'value') latest = yield run(task, child);
    return latest;
  }, senders.every(staysOnDevice));
}
