import type { Site } from '../errors/error.ts';
import type { HeldBlocks } from '../memory/held-blocks.ts';
import type { Region } from '../memory/region.ts';
import type { Operation } from './operation.ts';

/** Where a stream's operations go: a queue, the caller's encoder, a graph, or nowhere. */
export interface Sink {
  readonly mode: 'submit' | 'record' | 'capture' | 'prepare';
  /**
   * The blocks that the sink holds. It is present if the work runs outside the queues' order, or more than once.
   * Nothing can be read back there.
   */
  readonly blocks?: HeldBlocks;
  /** It is told of new storage that has nothing in it until the sink's work has run. */
  addResult?(region: Region): void;
  /** Throws if the sink takes no more work. */
  checkOpen?(site: Site): void;
  /** Sees an operation while its call is still running, and may refuse it. */
  accept(operation: Operation): void;
  /** Takes an accepted operation back, because its call threw. */
  withdraw?(operation: Operation): void;
  /** Takes the operations of a call that has returned. */
  push(operations: readonly Operation[]): void;
}
