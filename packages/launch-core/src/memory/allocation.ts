import type { Outcome } from '../errors/outcome.ts';
import type { Block } from './block.ts';
import type { ByteSet } from './byte-set.ts';

/** Bytes that a failed call should have written. */
export interface Mark extends ByteSet {
  readonly outcome: Outcome;
}

/** Bytes on which a recording has work that has not run. */
export interface Lock {
  readonly bytes: ByteSet;
  /** Others may still read what is only being read. */
  readonly writes: boolean;
  readonly owner: object;
}

const NO_MARKS: readonly Mark[] = [];

/** One use of a block, from the pool's handing it out to its return. The next use starts with no marks. */
export class Allocation {
  /** Failures known when the next operation is submitted. They keep it from running on bad data. */
  submitted = NO_MARKS;
  /** Failures known when the next operation settles, which include what kernels raised. They decide its result. */
  settled = NO_MARKS;
  /** Absent if there are none. */
  locks: Set<Lock> | undefined;
  /** It belongs to a graph, and has nothing in it until that graph, or one that launches it, has been launched. */
  awaitsReplay = false;
  /** The call whose scratch or result it is. If a gate skips that call, it has nothing in it. */
  producer: Outcome | undefined;
  /** It is a count that was worked out from another, so a value that was stored in it would be lost. */
  isDerived = false;

  constructor(readonly block: Block) {}
}
