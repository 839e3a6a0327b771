// A counted result whose items go into `out` still has a count of its own, in a cell. A loop need not dispose such
// results, and only the garbage collector can tell which of them the program still holds. So the counts that nothing is
// using move to the host, where they take no cell, and one that is used again moves back.

import { silentOutcome } from '../errors/outcome.ts';
import type { Allocation } from '../memory/allocation.ts';
import { Block } from '../memory/block.ts';
import { CELL } from '../memory/pool.ts';
import { bytesOf } from '../memory/region.ts';
import { u32 } from '../types/scalars.ts';
import type { Device } from './device.ts';
import { filledRegion } from './filled-region.ts';

/** So many counts may be on the device before any leaves it. */
const FEW_COUNTS = 64;

/** Gives the allocation another block, with all the holds on its present one. */
function move(allocation: Allocation, to: Block): void {
  to.holds = allocation.block.holds;
  to.isCell = true;
  allocation.block = to;
}

export class Counts {
  /** The latest count in each cell, unless that is being read. */
  readonly #resident = new Map<Block, Allocation>();
  #limit = FEW_COUNTS;

  constructor(readonly device: Device) {}

  add(allocation: Allocation): void {
    allocation.beforeUse = undefined;
    if (this.#resident.size >= this.#limit) this.#readIdle();
    this.#resident.set(allocation.block, allocation);
    allocation.block.user = allocation;
  }

  #readIdle(): void {
    const resident = this.#resident;
    const idle = [...resident.values()].filter(({ block }) => block.idle && !block.pins);
    const uses = idle.map(({ block }) => bytesOf(block, 4));
    const keeps = idle.map((allocation) => {
      resident.delete(allocation.block);
      allocation.beforeUse = () => this.add(allocation);
      return allocation.beforeUse;
    });
    this.#limit = FEW_COUNTS + 2 * resident.size;
    const outcome = silentOutcome();
    let offsets: number[] = [];
    this.device.queue.enqueue({
      outcome,
      uses,
      downloadBytes: 4 * uses.length,
      encode(commands) {
        offsets = uses.map((region) => commands.download(region, 4));
      },
      complete: (downloads) =>
        idle.forEach((allocation, index) => {
          const { block, beforeUse } = allocation;
          const at = offsets[index] as number;
          // It may have been used since, or freed, and then its cell may be another's.
          const isUnused = beforeUse === keeps[index] && block.user === allocation && block.holds > 0;
          if (downloads && !outcome.error && isUnused) this.#moveOut(allocation, downloads.slice(at, at + 4));
        }),
    });
  }

  #moveOut(allocation: Allocation, word: ArrayBuffer): void {
    const cell = allocation.block;
    move(allocation, new Block(cell.buffer, undefined, cell.size, cell.usage));
    cell.holds = 1;
    cell.release();
    allocation.beforeUse = () => {
      move(allocation, filledRegion({ name: 'count' }, this.device, u32, 1, new Uint8Array(word), CELL).block);
      this.add(allocation);
    };
  }
}
