import { checkFunction } from '../core/checks.ts';
import { run, sender } from '../core/sender.ts';
import type { Connectable, Operation, Receiver, Sender, Values } from '../protocol.ts';

/** A sender, with `pipe`, of your own `connect`. That is called when the sender is started. */
export function createSender<V extends Values, E = never>(
  connect: (receiver: Receiver<V, E>) => Operation,
): Sender<V, E> {
  checkFunction('createSender', 'connect', connect);
  return sender((task) => run(task, { connect } as Connectable));
}
