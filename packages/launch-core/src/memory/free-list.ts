import type { Block } from './block.ts';

/** How many of the newest blocks a search looks at. The limit keeps it short when thousands still have work queued. */
const SEARCH_DEPTH = 32;

/** The free blocks of one size and usage, in the order of their release. */
export class FreeList {
  #oldest: Block | undefined;
  #newest: Block | undefined;

  add(block: Block): void {
    block.older = this.#newest;
    if (this.#newest) this.#newest.newer = block;
    this.#oldest ??= block;
    this.#newest = block;
  }

  remove(block: Block): void {
    const { older, newer } = block;
    if (older) older.newer = newer;
    else this.#oldest = newer;
    if (newer) newer.older = older;
    else this.#newest = older;
    block.older = undefined;
    block.newer = undefined;
  }

  /** A block that is idle, or has work only on `queue`. The newest comes first, so a repeated call gets the same ones. */
  find(queue: object | undefined): Block | undefined {
    let block = this.#newest;
    for (let depth = 1; block; depth++) {
      if (!block.rejection && (block.idle || block.queue === queue)) return block;
      block = depth < SEARCH_DEPTH ? block.older : depth === SEARCH_DEPTH ? this.#oldest : undefined;
    }
    return undefined;
  }
}
