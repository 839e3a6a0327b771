// Reductions, sorts and top-k of every width of number.
import { f16, f32, f64, i32, u16, u32, vec } from '@gridlaunch/launch-core';
import {
  counting,
  inclusiveSum,
  mergeSort,
  segmentedSortPairs,
  sort,
  sortPairs,
  sum,
  topK,
  topKPairs,
} from '@gridlaunch/primitives';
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
        if (items.length > 0 && sorted.length === 0) return { min: NaN, max: NaN };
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

    'sorts and top-k keep the bits of halves, as keys and as values': {
      needs: ['shader-f16'],
      async run({ gpu }) {
        // Every half, with all the NaNs and subnormals. The short input takes one workgroup.
        const all = Uint16Array.from(indices(2 ** 16), (index) => Math.imul(index, 40_503));
        const isNan = (bits) => (bits & 0x7fff) > 0x7c00;
        const rankOf = (bits) => (isNan(bits) ? 2 ** 16 : bits & 0x8000 ? 0x7fff - bits : bits);
        for (const bits of [all, all.slice(0, 3000)]) {
          const keys = gpu.upload(bits).reinterpret(f16);
          const expected = [...bits].sort((a, b) => rankOf(a) - rankOf(b));
          const pairs = sortPairs(keys, keys);
          const inSegments = segmentedSortPairs(keys, keys, gpu.upload(u32, [0, bits.length]));
          const best = topK(keys, bits.length, { smallest: true });
          for (const result of [pairs.keys, pairs.values, inSegments.keys, inSegments.values, mergeSort(keys), best])
            equal(await result.reinterpret(u16).read(), expected);
        }
      },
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
