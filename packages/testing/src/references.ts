// The algorithms as plainly as JavaScript can put them. They share no code and no method with the kernels.
import { bitsOf, type Numbers } from './inputs.ts';

export function scanReference<T>(
  items: ArrayLike<T>,
  combine: (a: T, b: T) => T,
  identity: T,
  inclusive: boolean,
): T[] {
  const results: T[] = [];
  let running = identity;
  for (let index = 0; index < items.length; index++) {
    const before = running;
    running = index === 0 ? (items[0] as T) : combine(running, items[index] as T);
    results.push(inclusive ? running : before);
  }
  return results;
}

/** The first of the items that no other `beats`, leaving out NaN unless there is nothing else. */
export function bestReference(
  items: Numbers,
  beats: (a: number, b: number) => boolean,
  none: number,
): { index: number; value: number } {
  let best = { index: items.length, value: none };
  items.forEach((value, index) => {
    if (!Number.isNaN(value) && (best.index === items.length || beats(value, best.value))) best = { index, value };
  });
  return best.index === items.length && items.length > 0 ? { index: 0, value: Number.NaN } : best;
}

export interface SortOrder {
  readonly descending?: boolean;
  readonly beginBit?: number;
  readonly endBit?: number;
}

/** Sorts by comparisons, with the language's own stable sort. */
export function argsortReference(
  keys: Numbers,
  { descending = false, beginBit = 0, endBit = 32 }: SortOrder = {},
): Uint32Array {
  const compared =
    keys instanceof Uint32Array ? keys.map((key) => Math.floor((key % 2 ** endBit) / 2 ** beginBit)) : keys;
  const compare = (first: number, second: number): number => {
    const [a, b] = [compared[first] as number, compared[second] as number];
    if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
    const ascending = a === b ? Number(Object.is(b, -0)) - Number(Object.is(a, -0)) : a < b ? -1 : 1;
    return descending ? -ascending : ascending;
  };
  return Uint32Array.from(Array.from(keys, (_, index) => index).sort(compare));
}

/** The bits of `items` in the given order. */
export function gatherBits(items: Numbers, order: Uint32Array): Uint32Array {
  const bits = bitsOf(items);
  return order.map((index) => bits[index] as number);
}
