import { checkSender, checkSenders } from '../core/checks.ts';
import type { Completion } from '../core/completion.ts';
import { sender } from '../core/sender.ts';
import { together } from '../core/together.ts';
import { afterDevice } from '../core/waiting.ts';
import type { Connectable, ErrorOf, Sender, ValuesOf } from '../protocol.ts';

/**
 * Runs the senders side by side. The first to complete, in any way, stops the others. Once they have ended, its outcome
 * is the result.
 */
export function whenAny<S extends readonly Connectable[]>(
  ...senders: S
): Sender<ValuesOf<S[number]>, ErrorOf<S[number]>> {
  checkSender('whenAny', senders[0], 'argument 1');
  checkSenders('whenAny', senders);
  return sender((task) =>
    afterDevice(
      task,
      together(
        task,
        senders,
        () => true,
        ([first]) => first as Completion,
      ),
    ),
  );
}
