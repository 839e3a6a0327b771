import type { Block } from './block.ts';
import type { Pool } from './pool.ts';
import type { Region } from './region.ts';

/** Keeps the storage of a recording or a graph out of the pool, whose reuse relies on the queues' order. */
export class Keeper {
  /** Results and scratch, which hold nothing until the work has run. */
  readonly blank: Region[] = [];
  onBlank: ((region: Region) => void) | undefined;
  readonly #pool: Pool;
  readonly #kept = new Set<Block>();
  /** No replay needs what these held, so one call's may serve the next. */
  readonly #scratch = new Set<Block>();

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  keep(block: Block): void {
    if (this.#kept.has(block)) return;
    this.#kept.add(block);
    block.keepers++;
  }

  addBlank(region: Region): void {
    this.blank.push(region);
    this.onBlank?.(region);
  }

  scratch(bytes: number, usage: number): Block {
    const size = this.#pool.sizeFor(bytes);
    for (const block of this.#scratch) {
      if (!block.abandoned || block.keepers > 1 || block.exposed || block.size !== size || block.usage !== usage)
        continue;
      block.abandoned = false;
      return block;
    }
    const block = this.#pool.acquire(bytes, usage);
    this.keep(block);
    this.#scratch.add(block);
    return block;
  }

  /** A block that is the keeper's alone, and goes back to the pool with the rest. */
  borrow(bytes: number, usage: number): Block {
    const block = this.#pool.acquire(bytes, usage);
    this.keep(block);
    this.#pool.release(block);
    return block;
  }

  release(): void {
    // Last in, first out: the next recording then gets the same buffers in the same roles.
    for (const block of [...this.#kept].reverse()) {
      if (--block.keepers === 0 && block.abandoned) this.#pool.release(block);
    }
    this.#kept.clear();
    this.#scratch.clear();
  }
}
