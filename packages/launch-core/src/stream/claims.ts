// Work in a caller's encoder, or in a graph that has never run, has not happened yet. Its claims keep other work
// from overtaking it.
import { invalid } from '../errors/error.ts';
import { intersects, type Region } from '../memory/region.ts';
import type { Operation } from './operation.ts';

export interface Claim {
  readonly region: Region;
  /** Others may still read what is only being read. */
  readonly writes: boolean;
  readonly holder: Claims;
}

export class Claims {
  readonly #claims = new Map<string, Claim>();

  constructor(
    readonly kind: 'recording' | 'graph',
    readonly problem: string,
    readonly fix: string,
  ) {}

  add(region: Region, writes: boolean): void {
    const key = region.key + writes;
    if (this.#claims.has(key)) return;
    const claim = { region, writes, holder: this };
    this.#claims.set(key, claim);
    region.allocation.claims ??= new Set();
    region.allocation.claims.add(claim);
  }

  drop(): void {
    for (const claim of this.#claims.values()) {
      const { allocation } = claim.region;
      allocation.claims?.delete(claim);
      if (allocation.claims?.size === 0) allocation.claims = undefined;
    }
    this.#claims.clear();
  }
}

/** Refuses an operation that conflicts with a claim, or only with one of the given kind. */
export function checkClaims({ outcome, uses = [], writes = [] }: Operation, kind?: Claims['kind']): void {
  for (const region of uses) {
    if (!region.allocation.claims) continue;
    for (const { holder, ...claim } of region.allocation.claims) {
      const conflicts = (claim.writes || writes.includes(region)) && intersects(claim.region, region);
      if (conflicts && (kind ?? holder.kind) === holder.kind) invalid(outcome.site, holder.problem, holder.fix);
    }
  }
}
