import type { Block } from '../memory/block.ts';
import type { Operation } from './operation.ts';

/** The buffers that some operations read and write. */
export class Footprint {
  readonly #read = new Set<Block>();
  readonly #written = new Set<Block>();

  add({ reads = [], writes = [], overwrites = [] }: Operation): void {
    for (const { allocation } of reads) this.#read.add(allocation.block);
    for (const { allocation } of [...writes, ...overwrites]) this.#written.add(allocation.block);
  }

  /** Whether it matters if `operation` runs before or after them. */
  conflictsWith({ reads = [], writes = [], overwrites = [] }: Operation): boolean {
    return (
      reads.some(({ allocation }) => this.#written.has(allocation.block)) ||
      [...writes, ...overwrites].some(({ allocation: { block } }) => this.#written.has(block) || this.#read.has(block))
    );
  }
}
