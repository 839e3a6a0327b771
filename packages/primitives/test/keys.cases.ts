// Reductions, sorts and top-k of every width of number.
import { f16, f32, f64, i32, u32, vec } from '@gridlaunch/launch-core';
import { counting, inclusiveSum, sort, sum, topK, topKPairs } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { bestReference, cases, equal, indices } from '@gridlaunch/testing';
import * as kinds from './kinds.ts';
import { orderBy, pick, properties } from './properties.ts';

const {
  bytes,
  doubles,
  floats,
  halves,
  integers,
  longs,
  orderOf,
  records,
  shorts,
  signedBytes,
  signedLongs,
  signedShorts,
  words,
} = kinds;
const one = (draw, kind) => [draw.items(kind)];
const bounded = (kind, least, most) => ({ ...kind, least, most });
const EXTREMA = [
  bounded(doubles, -Infinity, Infinity),
  bounded(longs, 0n, 2n ** 64n - 1n),
  bounded(signedLongs, -(2n ** 63n), 2n ** 63n - 1n),
  bounded(halves, -Infinity, Infinity),
];
const window = (kind, beginBit, endBit) => ({
  ...kind,
  name: `bits ${beginBit} to ${endBit} of ${kind.name}`,
  beginBit,
  endBit,
});

const best = (smallest, k) => ({
  inputs: (draw, kind) => [draw.items(kind), draw.numbers(indices(draw.length))],
  call: (a, [keys, values], options) => a.topKPairs(keys, values, k, { ...options, smallest }),
  expect([keys]) {
    const order = orderBy(keys, orderOf(!smallest)).slice(0, k);
    return { keys: pick(keys, order), values: order };
  },
  inPlace: ([keys, values]) => ({ keys, values }),
});

export default [
  ...properties({
    minMax: {
      inPieces: 1,
      kinds: EXTREMA,
      inputs: one,
      call: (a, [input], options) => a.minMax(input, options),
      expect([items], { least, most }) {
        const sorted = items.filter((item) => !Number.isNaN(item)).sort(orderOf());
        return { min: sorted[0] ?? most, max: sorted.at(-1) ?? least };
      },
    },
    argMax: {
      kinds: EXTREMA,
      inputs: one,
      call: (a, [input], options) => a.argMax(input, options),
      expect: ([items], { least }) => bestReference(items, (a, b) => a > b, least),
    },
    sort: {
      inPieces: 2,
      kinds: [doubles, shorts, floats, signedLongs, halves, signedBytes],
      inputs: one,
      call: (a, [keys], options) => a.sort(keys, options),
      expect: ([keys]) => keys.toSorted(orderOf()),
      inPlace: ([keys]) => keys,
    },
    'sortPairs, descending': {
      inPieces: 1,
      kinds: [integers, doubles, halves, signedShorts],
      inputs: (draw, kind) => [draw.items(kind), draw.random(kind === integers ? kinds.vectors : records)],
      call: (a, [keys, values], options) => a.sortPairs(keys, values, { ...options, descending: true }),
      expect([keys, values]) {
        const order = orderBy(keys, orderOf(true));
        return { keys: pick(keys, order), values: pick(values, order) };
      },
      inPlace: ([keys, values]) => ({ keys, values }),
    },
    argsort: {
      inPieces: 1,
      kinds: [window(longs, 27, 37), window(longs, 3, 9), window(longs, 32, 64), window(bytes, 2, 5)],
      inputs: one,
      call: (a, [keys], options, { beginBit, endBit }) => a.argsort(keys, { ...options, beginBit, endBit }),
      expect: ([keys], { beginBit, endBit }) =>
        orderBy(
          keys.map((key) => BigInt.asUintN(endBit, BigInt(key)) >> BigInt(beginBit)),
          orderOf(),
        ),
    },
    'topKPairs of 100': { ...best(false, 100), kinds: [floats, words, doubles, halves, signedBytes] },
    'topKPairs of the smallest 3,000': { ...best(true, 3000), kinds: [floats, doubles, signedBytes] },
  }),

  ...cases({
    async 'topK through several rounds of a tournament, with ties and with the worst keys'({ gpu }) {
      for (const [pattern, live, k] of [
        ['random', 9001, 7],
        ['low entropy', 9001, 8],
        ['constant', 4097, 3],
        ['sorted', 9001, 1],
        ['random', 5, 7],
        ['random', 0, 7],
      ]) {
        const items = kinds.itemsOf(floats, pattern, 9001, k).map((key) => (pattern === 'constant' ? NaN : key));
        const keys = gpu.upload(f32, items).take(gpu.scalar(u32, live));
        const best = withTuning(gpu, { short: { maxLength: 64 } }, () => topKPairs(keys, counting(gpu, 9001), k));
        equal(await best.values.read(), orderBy(items.slice(0, live), orderOf(true)).slice(0, k), pattern);
      }
    },

    async 'topK of none, of more than there are, and of a k on the device'({ gpu }) {
      const keys = gpu.upload(i32, [3, -1, 7, 7, 0]);
      equal(await topK(keys, 0).read(), []);
      equal(await topK(keys, 9).read(), [7, 7, 3, 0, -1]);
      equal(await topK(keys, gpu.scalar(u32, 2), { smallest: true }).read(), [-1, 0]);
      equal(await topKPairs(keys, counting(gpu, 5), 3).values.read(), [2, 3, 0]);
    },

    async 'a sort of f64 keeps the bits and the order of NaNs'({ gpu }) {
      const bits = BigUint64Array.of(0xfff8_0000_0000_0001n, 0x3ff0_0000_0000_0000n, 0x7ff0_0000_0000_0001n, 0n);
      const sorted = await sort(gpu.upload(new Float64Array(bits.buffer)).reinterpret(f64)).read();
      equal(new BigUint64Array(sorted.buffer), [bits[3], bits[1], bits[0], bits[2]]);
    },

    async 'sums of vectors'({ gpu }) {
      const points = gpu.upload(vec(f32, 3), [
        [1, 2, 3],
        [10, 20, 30],
      ]);
      equal(await sum(points).read(), [11, 22, 33]);
      equal(
        await inclusiveSum(
          gpu.upload(vec(u32, 2), [
            [2 ** 32 - 1, 1],
            [2, 1],
          ]),
          { wrap: true },
        ).read(),
        [
          [2 ** 32 - 1, 1],
          [1, 2],
        ],
      );
    },

    'sums of f16 are added in f32': {
      needs: ['shader-f16'],
      async run({ gpu }) {
        const ones = gpu.upload(f16, Array(5001).fill(1));
        equal(await sum(ones, { as: f32 }).read(), 5001);
        equal(await sum(ones.subarray(1)).read(), 5000);
      },
    },
  }),
];
