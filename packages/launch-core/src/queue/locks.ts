// Work in a caller's encoder, or in a graph that has never run, has not happened yet. Its locks keep other work from
// overtaking it.
import { invalid } from '../errors/error.ts';
import type { Allocation, Lock, LockReason } from '../memory/allocation.ts';
import { intersects } from '../memory/byte-set.ts';
import type { Region } from '../memory/region.ts';
import { NO_REGIONS, type Operation } from './operation.ts';

/** The locks of one recording or graph. */
export class Locks {
  /** For each allocation, by the layout of the bytes. */
  readonly #locks = new Map<Allocation, Map<string, Lock>>();

  constructor(readonly reason: LockReason) {}

  add(region: Region, writes: boolean): void {
    const { allocation } = region;
    const own = this.#locks.get(allocation) ?? new Map<string, Lock>();
    const key = region.layout + writes;
    if (own.has(key)) return;
    const lock = { bytes: region, writes, reason: this.reason };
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

/** Refuses an operation that conflicts with a lock, or only with one of the given kind. */
export function checkLocks({ outcome, uses = NO_REGIONS, writes }: Operation, kind?: LockReason['kind']): void {
  for (const region of uses) {
    if (!region.allocation.locks) continue;
    for (const { reason, ...lock } of region.allocation.locks) {
      if ((kind ?? reason.kind) !== reason.kind || !(lock.writes || writes?.includes(region))) continue;
      if (intersects(lock.bytes, region)) invalid(outcome.site, reason.problem, reason.fix);
    }
  }
}
