// Seeded tables, and what the calls on tables should give for them, worked out with Maps and BigInts.
import { randomWords } from '@gridlaunch/testing';
import { orderOf } from './kinds.ts';

export const each = (record, convert) =>
  Object.fromEntries(Object.entries(record).map(([name, value], at) => [name, convert(value, name, at)]));

/** The numbers in a key, with one zero. */
export const partsOf = (key) =>
  typeof key === 'object' ? Object.values(key).flatMap(partsOf) : [Object.is(key, -0) ? 0 : key];

const textOf = (key) => partsOf(key).join();

export function compareKeys(a, b) {
  const [left, right] = [partsOf(a), partsOf(b)];
  return left.map((part, at) => orderOf()(part, right[at])).find((order) => order !== 0) ?? 0;
}

/** The rows of each key, in order of first appearance. */
export function rowsByKey(keys, isKept = (_row) => true) {
  const groups = new Map();
  keys.forEach((key, row) => {
    if (!isKept(row)) return;
    const text = textOf(key);
    if (!groups.has(text)) groups.set(text, []);
    groups.get(text).push(row);
  });
  return groups;
}

export const groupsOf = (keys, isKept?) => [...rowsByKey(keys, isKept).values()];

export function pairsOf(left, right, how) {
  const rows = rowsByKey(right);
  const pairs = left.flatMap((key, row) => {
    const found = rows.get(textOf(key)) ?? [];
    const missing = found.length > 0 ? [] : [right.length];
    const wanted = { inner: found, left: [...found, ...missing], semi: found.slice(0, 1), anti: missing }[how];
    return wanted.map((other) => [row, other]);
  });
  return { left: pairs.map(([row]) => row), right: pairs.map(([, row]) => row) };
}

/** How the rows are spread over the keys. Each turns a random word and its row into the word of a key. */
export const SPREADS = {
  one: () => 100,
  few: (word) => word % 13,
  hundreds: (word) => Math.imul(word % 700, 0x9e3779b1) >>> 0,
  thousands: (word) => word % 2500,
  pairs: (word, _, length) => word % length,
  distinct: (_, row) => (row * 2 ** 16 + (row >>> 16)) >>> 0,
  'nine in ten': (word) => (word % 10 ? 2 ** 32 - 1 : word),
  'late and common': (word, row, length) => (row < length / 2 ? word : 0),
  sorted: (_, row) => row >> 2,
  'more and more': (word, row) => word % (1 + (row >> 4)),
};

/** The word that MurmurHash3's finaliser turns into `hash`. */
function unmixed(hash) {
  const first = Math.imul(hash ^ (hash >>> 16), 0x7ed1b41d);
  const second = Math.imul(first ^ (first >>> 13) ^ (first >>> 26), 0xa5cb9243);
  return (second ^ (second >>> 16)) >>> 0;
}

/**
 * Under the fault `zeroSeed`, these keys have one tag in a table of 9,001 rows, and make its estimate as low as can be.
 * The first is the seed itself, which looks like a free slot.
 */
export const collidingKey = (number) => number && unmixed(0xffffc000 | (Math.imul(number, 7919) & 0x3fff));

export const keyWords = (spread, length, seed = 1) =>
  Array.from(randomWords(length, seed), (word, row) => SPREADS[spread](word, row, length));

const SMALLEST = 1074n;

/** A finite number as a whole number of the smallest doubles. */
function exact(number) {
  if (typeof number === 'bigint') return number << SMALLEST;
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(number)).buffer);
  const field = bits >> 52n;
  const size = field === 0n ? bits : ((bits % 2n ** 52n) + 2n ** 52n) << (field - 1n);
  return number < 0 ? -size : size;
}

/** The exact sum over the divisor, rounded once to a double. Infinities and NaN add as IEEE has it. */
export function quotientOf(numbers, divisor = 1) {
  if (divisor <= 0) return Number.NaN;
  const unbounded = numbers.filter((number) => typeof number === 'number' && !Number.isFinite(number));
  if (unbounded.length > 0) return unbounded.reduce((a, b) => a + b);
  const total = numbers.reduce((sum, number) => sum + exact(number), 0n);
  // The language rounds a decimal text correctly, and 1,100 places hold any tie between doubles.
  const digits = ((total < 0n ? -total : total) * 10n ** 1100n) / (BigInt(divisor) << SMALLEST);
  return (total < 0n ? -1 : 1) * Number(`${digits}e-1100`);
}

export const meanOf = (numbers) => quotientOf(numbers, numbers.length);

export function varianceOf(numbers, ddof = 1) {
  const mean = meanOf(numbers);
  const squares = numbers.map((number) => (Number(number) - mean) ** 2);
  return quotientOf(squares, numbers.length - ddof);
}

/** The first of the rows with the best item, where NaN comes after every number. */
export function bestRow(items, rows, isBetter) {
  const beats = (a, b) => !Number.isNaN(a) && (Number.isNaN(b) || isBetter(a, b));
  return rows.reduce((best, row) => (beats(items[row], items[best]) ? row : best), rows[0]);
}
