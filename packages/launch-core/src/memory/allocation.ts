import type { Outcome } from '../errors/outcome.ts';
import type { Block } from './block.ts';
import type { ByteSet } from './byte-set.ts';

/** Bytes that a failed call should have written. */
export interface Mark extends ByteSet {
  readonly outcome: Outcome;
}

/** The bytes of one allocation on which a recording has work that has not run. */
export interface Lock {
  /** Others may still read what is only being read. */
  readonly read: ByteSet[];
  readonly written: ByteSet[];
}

/** What is known of a list that launches push to. A scalar does not know what it counts, so this is kept with its count. */
export interface ListNote {
  readonly count: ByteSet;
  /** The items of the list that a launch last pushed to. */
  items: ByteSet & { readonly allocation: Allocation };
}

const NO_MARKS: readonly Mark[] = [];

/** One use of a block, from the pool's handing it out to its return. The next use starts with no marks. */
export class Allocation {
  /** The failures that are known when the next operation is submitted. They keep it from running on bad data. */
  submitted = NO_MARKS;
  /**
   * The failures that are known when the next operation settles, which include what kernels raised. They decide its
   * result.
   */
  settled = NO_MARKS;
  /** The locks of the recordings that have work on it. The set is absent if there are none. */
  locks: Map<object, Lock> | undefined;
  /** Whether it belongs to a graph that has not been launched yet, and so has nothing in it. */
  awaitsReplay = false;
  /** The call whose scratch or result it is. If a gate skips that call, it has nothing in it. */
  producer: Outcome | undefined;
  /** Whether it is a count that was worked out from another, so that a value stored in it would be lost. */
  isDerived = false;

  /** The lists whose counts are in it, by their first byte. */
  lists: Map<number, ListNote> | undefined;
  /** Runs before each operation on it is accepted. Only a count that may leave the device has one. */
  beforeUse: (() => void) | undefined;

  /** The block changes only for such a count. */
  constructor(public block: Block) {}
}
