import type { Claim } from '../stream/claims.ts';
import type { Mark } from '../stream/marks.ts';
import type { Outcome } from '../stream/outcome.ts';
import type { Block } from './block.ts';

/** One use of a block, from the pool's handing it out to its return. The next use starts with no marks. */
export class Allocation {
  /** Failures known when the next operation is submitted. They keep it from running on bad data. */
  submitted: readonly Mark[] = [];
  /** Failures known when the next operation settles, which include what kernels raised. They decide its result. */
  settled: readonly Mark[] = [];
  /** Absent if there are none. */
  claims: Set<Claim> | undefined;
  /** For scratch and results behind a gate: the call that made them. */
  maker: Outcome | undefined;
  #holders = 0;

  constructor(
    readonly block: Block,
    readonly free?: (block: Block) => void,
  ) {}

  retain(): void {
    this.#holders++;
  }

  release(): void {
    if (--this.#holders === 0) this.free?.(this.block);
  }
}
