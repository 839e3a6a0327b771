// Work in a caller's encoder, or in a graph that has never run, has not happened yet. These checks keep other work
// from overtaking it.
import { invalid } from '../errors/error.ts';
import type { Allocation, Lock } from '../memory/allocation.ts';
import { intersects } from '../memory/byte-set.ts';
import type { Region } from '../memory/region.ts';
import { NO_REGIONS, type Operation } from './operation.ts';

/** The locks of one recording. */
export class Locks {
  /** The locks on each allocation, by the layout of the bytes that they cover. */
  readonly #locks = new Map<Allocation, Map<string, Lock>>();

  add(region: Region, writes: boolean): void {
    const { allocation } = region;
    const own = this.#locks.get(allocation) ?? new Map<string, Lock>();
    const key = region.layout + writes;
    if (own.has(key)) return;
    const lock = { bytes: region, writes, owner: this };
    this.#locks.set(allocation, own.set(key, lock));
    allocation.locks ??= new Set();
    allocation.locks.add(lock);
  }

  drop(): void {
    for (const [allocation, own] of this.#locks) {
      for (const lock of own.values()) allocation.locks?.delete(lock);
      if (allocation.locks?.size === 0) allocation.locks = undefined;
    }
    this.#locks.clear();
  }
}

/** Refuses an operation on what a graph has yet to fill. */
export function checkFilled({ outcome, uses = NO_REGIONS }: Operation): void {
  for (const { allocation } of uses) {
    if (!allocation.awaitsReplay) continue;
    const fix = 'Launch the graph first. To make this call a part of it, leave stream out.';
    invalid(outcome.site, 'the data is a result of a graph that has not been launched.', fix);
  }
}

/** Refuses an operation that conflicts with a recording's lock. */
export function checkLocks({ outcome, uses = NO_REGIONS, writes }: Operation): void {
  for (const region of uses) {
    if (!region.allocation.locks) continue;
    for (const lock of region.allocation.locks) {
      if (!(lock.writes || writes?.includes(region)) || !intersects(lock.bytes, region)) continue;
      const fix = 'Submit the encoder and call stream.submitted() first, or pass { stream } to record this call too.';
      invalid(outcome.site, 'a recorded stream that has not been submitted uses the data.', fix);
    }
  }
}
