// Types of item for the property cases. Each turns a word into an item, and small words into its awkward values.
import { f16, f32, f64, i8, i16, i32, i64, struct, u8, u16, u32, u64, vec } from '@gridlaunch/launch-core';
import { randomWords } from '@gridlaunch/testing';

const kind = (type, awkward, usual) => ({
  type,
  name: type.kind === 'struct' ? 'structs' : type.name,
  of: (word) => awkward[word % 61] ?? usual(word),
});
const FLOATS = [0, -0, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
const wide = (word) => (BigInt(word % 3 ? word : word % 5) << 32n) | BigInt(Math.imul(word, 0x9e3779b9) >>> 0);

export const words = kind(u32, [0, 2 ** 32 - 1, 2 ** 31, 1], (word) => word);
export const integers = kind(i32, [0, -(2 ** 31), 2 ** 31 - 1, -1], (word) => word | 0);
export const floats = kind(f32, [...FLOATS, 2 ** -149, -(2 ** -149)], (word) => Math.fround((word | 0) / 1000));
export const longs = kind(u64, [0n, 2n ** 64n - 1n, 2n ** 63n, 2n ** 32n, 2n ** 32n - 1n], wide);
export const signedLongs = kind(i64, [0n, -(2n ** 63n), 2n ** 63n - 1n, -1n, 2n ** 31n], (word) =>
  BigInt.asIntN(64, wide(word)),
);
export const doubles = kind(f64, [...FLOATS, 5e-324, 1, 1 + 2 ** -52, -1 - 2 ** -52, -1], (word) => (word | 0) / 3);
export const halves = {
  ...kind(f16, [...FLOATS, 65504, -65504], (word) => ((word % 4001) - 2000) / 8),
  needs: ['shader-f16'],
};
export const bytes = kind(u8, [0, 255], (word) => word % 256);
export const signedBytes = kind(i8, [0, -128, 127], (word) => (word % 256) - 128);
export const shorts = kind(u16, [0, 65_535], (word) => word % 65_536);
export const signedShorts = kind(i16, [0, -32_768, 32_767], (word) => (word % 65_536) - 32_768);
export const vectors = kind(vec(f32, 3), [], (word) => [1, floats.of(word), word % 2]);
export const records = kind(struct({ id: u32, weight: f64, at: vec(i32, 2) }), [], (word) => ({
  id: word % 1000,
  weight: doubles.of(word),
  at: [word % 2, -1],
}));

/** Whole numbers, whose sums are exact in any order. */
export const smallFloats = kind(f32, [], (word) => (word % 201) - 100);

/** The order of `TypedArray.prototype.sort`, as a comparison for `Array.prototype.sort`. NaN stays last. */
export function orderOf(descending = false) {
  return (a, b) => {
    if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
    const ascending = a === b ? Number(Object.is(b, -0)) - Number(Object.is(a, -0)) : a < b ? -1 : 1;
    return descending ? -ascending : ascending;
  };
}

/** As IEEE compares floats. */
export function same(a, b) {
  return typeof a === 'object' ? Object.keys(a).every((key) => same(a[key], b[key])) : a === b;
}

export const PATTERNS = {
  random: (all) => all,
  'low entropy': (all) => all.map((word) => word % 7),
  constant: (all) => all.map(() => all[0]),
  sorted: (all) => all,
  'short runs': (all) => all.map((_, index) => all[index - (index % 2) * (all[index] % 2)]),
  'long runs': (all) => all.map((_, index) => all[Math.floor(Math.sqrt(index / 20))]),
};

export function itemsOf({ of, type }, pattern, length, seed) {
  const items = Array.from(PATTERNS[pattern](randomWords(length, seed)), of);
  return pattern === 'sorted' && type.kind === 'scalar' ? items.sort(orderOf()) : items;
}
