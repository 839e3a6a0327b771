// Lifetime has two words. Data, graphs and recordings *hold* blocks, which are freed when nothing holds them. A scope
// *owns* data and graphs, and releases them when it closes.
import type { Scope } from '../api/options.ts';
import { brandOf } from '../util/brand.ts';

/** What a scope can own. */
export interface Owned {
  scope: DataScope | undefined;
  /** It is true for the caller's data while `prepare` is running, which must not free or move it. */
  readonly isProtected?: boolean;
  /** Another object that is owned and disposed together with this one, such as a counted array's count. */
  readonly part?: Owned | undefined;
  release(): void;
}

/** The device data and graphs in `value`, however deep in lists, maps, sets and objects. */
export function dataIn(value: unknown): Set<Owned> {
  const found = new Set<Owned>();
  const objects = new Set([value]);
  for (const object of objects) {
    if (typeof object !== 'object' || object === null || ArrayBuffer.isView(object)) continue;
    const brand = brandOf(object);
    if (brand === 'array' || brand === 'scalar' || brand === 'counted' || brand === 'graph') {
      found.add(object as Owned);
      objects.add((object as Owned).part);
    }
    if (brand === 'fragment' || brand === 'function' || brand === 'kernel') {
      objects.add((object as { captures: unknown }).captures);
    }
    if (brand === 'bound') objects.add((object as { argument: unknown }).argument);
    if (brand) continue;
    for (const member of object instanceof Map || object instanceof Set ? object.values() : Object.values(object)) {
      if (typeof member === 'object') objects.add(member);
    }
  }
  return found;
}

export function disown(data: Owned): void {
  data.scope?.members?.delete(data);
  data.scope = undefined;
}

/** What is freed together: by `gpu.scope`, by a graph, or at the end of an algorithm's call. */
export class DataScope implements Scope {
  /** The set is made on first use, since most calls allocate nothing. */
  members: Set<Owned> | undefined;
  #isClosed = false;

  constructor(public parent: DataScope | undefined) {}

  add(data: Owned): void {
    disown(data);
    if (this.#isClosed) {
      this.parent?.add(data);
    } else {
      data.scope = this;
      this.members ??= new Set();
      this.members.add(data);
    }
  }

  own<T>(value: T): T {
    for (const data of dataIn(value)) if (!data.isProtected) this.add(data);
    return value;
  }

  /** Closes the scope, and gives its members to someone who will release them. */
  handOver(): Owned[] {
    this.#isClosed = true;
    const members = [...(this.members ?? [])];
    for (const data of members) disown(data);
    return members;
  }

  /** Releases the members that are not in `value`. */
  keepOnly(value: unknown): void {
    if (!this.members?.size) return;
    const kept = dataIn(value);
    for (const data of [...this.members].reverse()) if (!kept.has(data)) data.release();
  }

  /** Releases the members, except those in `result`, which pass to the parent. */
  close(result?: unknown): void {
    this.#isClosed = true;
    if (!this.members?.size) return;
    for (const data of dataIn(result)) if (data.scope === this) this.add(data);
    // Last in, first out: a repeated call then gets the same buffers in the same roles, and reuses its bind groups.
    for (const data of [...this.members].reverse()) data.release();
  }
}
