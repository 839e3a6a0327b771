import type { Runtime } from '../context/runtime.ts';
import { brandOf } from '../util/brand.ts';
import type { CountedArray } from './counted-array.ts';

/** What `gpu.scope` passes to its function. */
export interface Scope {
  /** Hands the scope the device data in `value`, and returns `value`. Use it for what you allocate after an `await`. */
  own<T>(value: T): T;
}

/** What a scope can free. */
export interface Owned {
  owner: Owner | undefined;
  release(): void;
}

/** The device data and graphs in `value`, however deep in lists, maps, sets and objects. */
function dataIn(value: unknown): Set<Owned> {
  const found = new Set<Owned>();
  const objects = new Set([value]);
  for (const object of objects) {
    if (typeof object !== 'object' || object === null || ArrayBuffer.isView(object)) continue;
    const brand = brandOf(object);
    if (/^(array|scalar|counted|graph)$/.test(brand ?? '')) found.add(object as Owned);
    if (brand === 'counted') found.add((object as CountedArray).count);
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

/** The arrays and scalars that are freed together when a scope or an algorithm's call ends. */
export class Owner implements Scope {
  /** Most calls allocate nothing. */
  members: Set<Owned> | undefined;
  #closed = false;

  constructor(public parent: Owner | undefined) {}

  adopt(data: Owned): void {
    data.owner?.members?.delete(data);
    data.owner = undefined;
    if (this.#closed) {
      this.parent?.adopt(data);
    } else {
      data.owner = this;
      this.members ??= new Set();
      this.members.add(data);
    }
  }

  own<T>(value: T): T {
    for (const data of dataIn(value)) this.adopt(data);
    return value;
  }

  /** Gives the members up to someone who will free them. */
  disown(): Owned[] {
    this.#closed = true;
    const members = [...(this.members ?? [])];
    for (const data of members) data.owner = undefined;
    return members;
  }

  /** Frees the members that are not in `value`. */
  keepOnly(value: unknown): void {
    if (!this.members?.size) return;
    const kept = dataIn(value);
    for (const data of [...this.members].reverse()) if (!kept.has(data)) data.release();
  }

  /** Frees the members, except those in `result`, which pass to the parent. */
  close(result?: unknown): void {
    this.#closed = true;
    if (!this.members?.size) return;
    for (const data of dataIn(result)) if (data.owner === this) this.adopt(data);
    // Last in, first out: a repeated call then gets the same buffers in the same roles, and reuses its bind groups.
    for (const data of [...this.members].reverse()) data.release();
  }
}

export function runScope<R>(runtime: Runtime, work: (scope: Scope) => R): R {
  const owner = new Owner(runtime.owner);
  runtime.owner = owner;
  let result: unknown;
  try {
    result = work(owner);
  } finally {
    runtime.owner = owner.parent;
    if (!(result instanceof Promise)) owner.close(result);
  }
  if (!(result instanceof Promise)) return result as R;
  return result.then(
    (value) => {
      owner.close(value);
      return value;
    },
    (error) => {
      owner.close();
      throw error;
    },
  ) as R;
}
