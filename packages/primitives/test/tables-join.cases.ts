// join, hashIndex and lookup.
import { f32, f64, i32, u16, u32 } from '@gridlaunch/launch-core';
import { counting, hashIndex, join, lookup, reversed } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { capturable, cases, equal, inEveryMode, randomWords, rejects, throws } from '@gridlaunch/testing';
import * as fc from 'fast-check';
import { doubles } from './kinds.ts';
import { SMALL_TILES } from './properties.ts';
import { collidingKey, pairsOf } from './tables.ts';

const KINDS = ['inner', 'left', 'semi', 'anti'];

/** Keys from 0 and from the largest word, which a table with a sentinel would lose. */
const keyOf = (number) => (number % 2 ? 2 ** 32 - (number + 1) / 2 : number / 2);
const repeating = (length, keys, seed) => Array.from(randomWords(length, seed), (word) => keyOf(word % keys));
const unique = (length) => Array.from({ length }, (_, row) => keyOf(length - 1 - row));

/** Live keys, followed by dead ones that would match. */
const counted = (gpu, keys) => gpu.upload(u32, [...keys, 0, 0, 1]).take(gpu.scalar(u32, keys.length));

function firstRows(needles, keys) {
  const { left, right } = pairsOf(needles, keys, 'left');
  return right.filter((_, at) => left[at] !== left[at - 1]);
}

function trial(gpu, left, right, how, place = (keys) => gpu.upload(u32, keys)) {
  return gpu.scope(async () => {
    const expected = pairsOf(left, right, how);
    const result = capturable(join)(place(left), place(right), { how, capacity: expected.left.length });
    equal(await result.read(), expected, `the ${how} join of ${left.length} and ${right.length} rows`);
  });
}

export default [
  ...inEveryMode(
    cases({
      async 'four kinds of join, with unique keys and with ties'({ gpu, isHardware }) {
        const length = isHardware ? 200_001 : 5001;
        const left = repeating(length, length, 1);
        for (const right of [unique(length - 800), repeating(length, length, 2)])
          for (const how of KINDS) await trial(gpu, left, right, how);
      },

      async 'an index serves many lookups, and outlives its keys'({ gpu }) {
        for (const length of [0, 1, 9001]) {
          const keys = repeating(length, 6000, 1);
          const column = counted(gpu, keys);
          const index = capturable(hashIndex)(column);
          column.storage.write(Array(column.capacity).fill(5));
          column.dispose();
          for (const needles of [[], repeating(5000, 7000, 2)]) {
            equal(await lookup(index, gpu.upload(u32, needles)).read(), firstRows(needles, keys));
            equal(await lookup(index, counted(gpu, needles)).read(), firstRows(needles, keys));
          }
        }
      },
    }),
  ),
  ...cases({
    'seeded counted sides in small tiles, some empty'({ gpu }) {
      const side = fc.oneof(fc.nat(2), fc.nat(400));
      const sample = fc.tuple(
        side,
        side,
        fc.constantFrom(1, 9, 300, 0),
        fc.constantFrom(...KINDS),
        fc.boolean(),
        fc.nat(),
      );
      const property = fc.asyncProperty(sample, ([leftRows, rightRows, keys, how, underestimateKeys, seed]) => {
        const left = repeating(leftRows, keys + 2 || 500, seed);
        const right = keys > 0 ? repeating(rightRows, keys, seed + 1) : unique(rightRows);
        return withTuning(gpu, { ...SMALL_TILES, faults: { underestimateKeys } }, () =>
          trial(gpu, left, right, how, (each) => counted(gpu, each)),
        );
      });
      return fc.assert(property, {
        seed: 5,
        numRuns: 40,
        endOnFailure: true,
        unbiased: true,
        includeErrorInReport: true,
      });
    },

    async 'keys that collide are told apart'({ gpu }) {
      const side = (keys, seed) => Array.from(randomWords(9001, seed), (word) => collidingKey(word % keys));
      const tuning = { short: { maxLength: 4096 }, faults: { zeroSeed: true } };
      await withTuning(gpu, tuning, () => trial(gpu, side(4000, 1), side(1500, 2), 'semi'));
    },

    async 'sides without rows'({ gpu }) {
      for (const how of KINDS)
        for (const [left, right] of [
          [[], [1, 1]],
          [[1, 1], []],
          [[], []],
        ])
          await trial(gpu, left, right, how);
    },

    async 'columns are paired by name, with NaN as one key and −0 as +0'({ gpu }) {
      const side = (length, seed) =>
        Array.from(randomWords(length, seed), (word) => ({ weight: doubles.of(word % 17), id: (word >>> 8) % 40 }));
      const [left, right] = [side(900, 1), side(500, 2)];
      const column = (rows, name, type) =>
        gpu.upload(
          type,
          rows.map((row) => row[name]),
        );
      const needles = { id: column(left, 'id', u16), weight: reversed(column(left.toReversed(), 'weight', f64)) };
      const keys = { weight: column(right, 'weight', f64), id: column(right, 'id', u32) };
      equal(await join(needles, keys, { how: 'left' }).read(), pairsOf(left, right, 'left'));
      equal(await lookup(hashIndex(keys), needles).read(), firstRows(left, right));
    },

    async 'too many pairs fail with their number, and out may be the keys'({ gpu }) {
      const [left, right] = [gpu.upload(u32, [1, 2, 1, 1]), gpu.upload(u32, [1, 1, 1, 2])];
      const wanted = async (pairs) => {
        const { raised, payload } = await rejects(pairs.left.read(), 'device-raised', /more pairs than the capacity/);
        equal(raised, 'capacityExceeded');
        return payload;
      };
      equal(await wanted(join(left, right)), 10);
      equal(await wanted(join(left, counting(gpu, 3), { capacity: 3 })), 4);
      equal(await wanted(join(left, right, { how: 'semi', capacity: 0 })), 4);
      equal(await wanted(join(gpu.alloc(u32, 70_000), gpu.alloc(u32, 70_000), { capacity: 1 })), 2 ** 32 - 1);
      equal(await wanted(join(left, right, { out: { left: gpu.alloc(u32, 9) } })), 10);
      const pairs = join(left, right, { how: 'semi', out: { left: right, right: left } });
      equal(await pairs.read(), { left: [0, 1, 2, 3], right: [0, 3, 0, 0] });
    },

    'bad arguments are refused'({ gpu }) {
      const [id, signed] = [gpu.alloc(u32, 4), gpu.alloc(i32, 4)];
      const refused = (call, pattern) => throws(call, 'invalid-argument', pattern);
      refused(() => join(id, signed), /left has keys of u32, but right has keys of i32/);
      refused(() => join({ id }, { code: id }), /\{ id: u32 \}, but right has keys of \{ code: u32 \}/);
      refused(() => join({ id, signed }, { id }), /same names and types/);
      refused(() => join({ id }, id), /same names and types/);
      refused(() => join(id, id, { how: 'outer' }), /how is .outer/);
      refused(() => join(id, id, { capacity: -1 }), /capacity is -1/);
      refused(() => lookup(id, id), /what hashIndex returns/);
      const index = hashIndex(id);
      refused(() => lookup(index, gpu.alloc(f32, 1)), /the index has keys of u32/);
      index.dispose();
      throws(() => lookup(index, id), 'invalid-argument', /the index/);
    },
  }),
];
