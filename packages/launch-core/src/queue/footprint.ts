import type { Block } from '../memory/block.ts';
import { type Effects, NO_REGIONS } from './operation.ts';

/** The blocks that some operations read and write. */
export class Footprint {
  readonly #read = new Set<Block>();
  readonly #written = new Set<Block>();

  constructor(operations: readonly Effects[]) {
    for (const operation of operations) this.add(operation);
  }

  add({ reads = NO_REGIONS, writes = NO_REGIONS, overwrites = NO_REGIONS }: Effects): void {
    for (const { block } of reads) this.#read.add(block);
    for (const { block } of [...writes, ...overwrites]) this.#written.add(block);
  }

  /** Whether the order matters between these operations and other work with those effects. */
  conflictsWith({ reads = NO_REGIONS, writes = NO_REGIONS, overwrites = NO_REGIONS }: Effects): boolean {
    return (
      reads.some(({ block }) => this.#written.has(block)) ||
      [...writes, ...overwrites].some(({ block }) => this.#written.has(block) || this.#read.has(block))
    );
  }
}
