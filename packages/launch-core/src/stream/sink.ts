import type { Site } from '../errors/error.ts';
import type { Keeper } from '../memory/keeper.ts';
import type { Operation } from './operation.ts';
import type { Queue } from './queue.ts';

/** Where a stream's operations go: a queue, the caller's encoder, a graph, or nowhere. */
export interface Sink {
  /** Present if the work runs outside the queues' order, or more than once. Nothing can be read back there. */
  readonly keeper?: Keeper;
  /** Throws if the sink takes no more work. */
  checkOpen?(site: Site): void;
  /** Sees an operation while its call is still running, and may refuse it. */
  accept(operation: Operation): void;
  /** The operation's call threw. */
  withdraw?(operation: Operation): void;
  /** Takes the operations of a call that has returned. */
  push(operations: readonly Operation[]): void;
  /** The queue to wait on for this sink's work. Throws if there is none. */
  queueFor(site: Site): Queue;
}
