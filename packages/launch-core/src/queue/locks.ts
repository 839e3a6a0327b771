// Work in a caller's encoder, or in a graph that has never run, has not happened yet. These checks keep other work
// from overtaking it.
import { invalid } from '../errors/error.ts';
import type { Allocation } from '../memory/allocation.ts';
import { intersects } from '../memory/byte-set.ts';
import { NO_REGIONS, type Operation } from './operation.ts';

/** The locks of one recording. */
export class Locks {
  readonly #locked: Allocation[] = [];

  add({ uses = NO_REGIONS, writes }: Operation): void {
    for (const region of uses) {
      const { allocation } = region;
      allocation.locks ??= new Map();
      let lock = allocation.locks.get(this);
      if (!lock) {
        lock = { read: [], written: [] };
        allocation.locks.set(this, lock);
        this.#locked.push(allocation);
      }
      (writes?.includes(region) ? lock.written : lock.read).push(region);
    }
  }

  drop(): void {
    for (const allocation of this.#locked.splice(0)) {
      allocation.locks?.delete(this);
      if (!allocation.locks?.size) allocation.locks = undefined;
    }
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
    for (const { read, written } of region.allocation.locks.values()) {
      if (![...written, ...(writes?.includes(region) ? read : [])].some((bytes) => intersects(bytes, region))) continue;
      const fix = 'Submit the encoder and call stream.submitted() first, or pass { stream } to record this call too.';
      invalid(outcome.site, 'a recorded stream that has not been submitted uses the data.', fix);
    }
  }
}
