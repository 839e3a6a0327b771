import type { Block } from './block.ts';
import { kindOfBlock, type Pool } from './pool.ts';

/** A search for free scratch looks at only this many of the latest blocks of a kind, which keeps it short. */
const SEARCH_DEPTH = 32;

/** The blocks that a recording or a graph holds. They stay out of the pool, whose reuse relies on the queues' order. */
export class HeldBlocks {
  readonly #pool: Pool;
  readonly #blocks = new Set<Block>();
  /** The scratch blocks, by kind. No replay needs their old contents, so one call's scratch may serve the next. */
  readonly #scratch = new Map<number, Block[]>();

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  hold(block: Block): Block {
    if (this.#blocks.has(block)) return block;
    block.hold();
    block.pins++;
    this.#blocks.add(block);
    return block;
  }

  /** A block with any contents, for the caller to hold too. */
  scratch(bytes: number, usage: number): Block {
    const kind = kindOfBlock(this.#pool.sizeFor(bytes), usage);
    const own = this.#scratch.get(kind) ?? [];
    this.#scratch.set(kind, own);
    const free = own.slice(-SEARCH_DEPTH).find(({ holds, exposed }) => holds === 1 && !exposed);
    if (!free) own.push(this.hold(this.#pool.acquire(bytes, usage)));
    return free ?? (own.at(-1) as Block);
  }

  release(): void {
    // Last in, first out: the next recording then gets the same buffers in the same roles.
    for (const block of [...this.#blocks].reverse()) {
      block.pins--;
      block.release();
    }
    this.#blocks.clear();
    this.#scratch.clear();
  }
}
