import { f32, f64, i32, u32 } from '@gridlaunch/launch-core';
import {
  equal as areEqual,
  binarySearch,
  isSorted,
  isSortedUntil,
  keyOffsets,
  lowerBound,
  mismatch,
  upperBound,
} from '@gridlaunch/primitives';
import { cases, equal, indices, randomWords, rejects } from '@gridlaunch/testing';
import { doubles, floats, halves, orderOf, records, same, signedLongs, words } from './kinds.ts';
import { properties, readAll, small } from './properties.ts';

const orLength = (index, { length }) => (index < 0 ? length : index);
const own = (kind) => ({ ...kind, order: orderOf() });
const ORDERS = [
  own(floats),
  own(doubles),
  own(halves),
  own(signedLongs),
  { ...records, less: 'a.id > b.id', order: (a, b) => b.id - a.id },
];

/** Half the time, one item is replaced. */
function disturbed(draw, kind, input) {
  const [choice, place] = draw.words(2);
  return {
    ...input,
    items: input.items.map((item, index) => (choice % 2 && index === place % draw.length ? kind.of(place) : item)),
  };
}

function nearlyEqual(draw, kind) {
  const input = draw.items(kind);
  return [input, disturbed(draw, kind, input)];
}

const bound = (name, precedes, kinds) => ({
  kinds,
  inputs: (draw, kind) => [draw.sorted(kind, draw.length, kind.order), draw.items(kind, draw.length % 97)],
  call: (a, [sorted, needles], options, { less }) => a[name](sorted, needles, less, options),
  expect: ([sorted, needles], { order }) =>
    needles.map((needle) => sorted.filter((item) => precedes(item === needle ? 0 : order(item, needle))).length),
});

export default [
  ...properties({
    findIf: {
      inPieces: 1,
      kinds: [words],
      inputs: (draw, kind) => [draw.items(kind)],
      call: (a, [input], options) => a.findIf(input, 'x % 500 == 5', options),
      expect: ([items]) =>
        orLength(
          items.findIndex((x) => x % 500 === 5),
          items,
        ),
    },
    mismatch: {
      kinds: [words, doubles, records],
      inputs: nearlyEqual,
      call: (a, [first, second], options) => a.mismatch(first, second, options),
      expect: ([a, b]) =>
        orLength(
          a.findIndex((item, index) => !same(item, b[index])),
          a,
        ),
    },
    'equal with a comparison': {
      kinds: [words],
      inputs: nearlyEqual,
      call: (a, [first, second], options) => a.equal(first, second, 'a <= b', options),
      expect: ([a, b]) => Number(a.every((item, index) => item <= b[index])),
    },
    isSorted: {
      kinds: ORDERS,
      inputs: (draw, kind) => [disturbed(draw, kind, draw.sorted(kind, draw.length, kind.order))],
      call: (a, [input], options, { less }) => a.isSorted(input, less, options),
      expect: ([items], { order }) =>
        Number(items.every((item, index) => index === 0 || order(items[index - 1], item) <= 0)),
    },
    lowerBound: bound('lowerBound', (sign) => sign < 0, ORDERS),
    upperBound: {
      ...bound('upperBound', (sign) => sign <= 0, [own(words), own(doubles)]),
      inPlace: ([, needles]) => needles,
    },
  }),

  ...cases({
    async 'inputs with different counts are not equal, and differ where the shorter ends'({ gpu }) {
      const items = gpu.upload(u32, [1, 2, 3, 4]);
      const [two, three] = [2, 3].map((count) => items.take(gpu.scalar(u32, count)));
      equal(
        await Promise.all(
          [areEqual(two, three), areEqual(two, two), mismatch(three, two)].map((result) => result.read()),
        ),
        [0, 1, 2],
      );
    },

    async 'inputs of two lengths are not equal, and differ where the shorter ends'({ gpu }) {
      const [long, short, other] = [
        [1, 2, 3],
        [1, 2],
        [1, 5],
      ].map((items) => gpu.upload(u32, items));
      const results = [
        areEqual(long, short),
        mismatch(long, short),
        mismatch(other, long),
        mismatch(long, long.take(0)),
      ];
      equal(await readAll(results), [0, 2, 1, 0]);
    },

    async 'many needles in a long array, which are sought through a tree'({ gpu }) {
      const items = randomWords(2 ** 18 + 13)
        .map((word) => 2 * (word % 100_000))
        .sort();
      const needles = randomWords(40_000, 2).map((word, at) => (at < 1000 ? at : word % 200_010));
      const [stored, sought, count] = [gpu.upload(items), gpu.upload(needles), gpu.scalar(u32)];
      for (const live of [0, 1, 7, 8, 9, 64, 511, 4096, 100_001, 2 ** 18, items.length]) {
        // below[v] is the number of live items that are less than v.
        const below = new Uint32Array(200_012);
        for (const item of items.subarray(0, live)) below[item + 1]++;
        for (let value = 1; value < below.length; value++) below[value] += below[value - 1];
        count.write(live);
        equal(
          await readAll([lowerBound, upperBound, binarySearch].map((search) => search(stored.take(count), sought))),
          [
            needles.map((needle) => below[needle]),
            needles.map((needle) => below[needle + 1]),
            needles.map((needle) => below[needle + 1] > below[needle]),
          ],
        );
      }
      const floats = gpu.upload(Float32Array.from(indices(2 ** 18 + 1), (index) => -index)).subarray(1);
      const halves = Float32Array.from(needles, (needle) => -needle - 0.5);
      equal(await lowerBound(floats, gpu.upload(halves), 'a > b').read(), needles);
    },

    async 'isSortedUntil gives the first item that is out of order'({ gpu }) {
      const rising = indices(9000);
      const results = [rising, rising.with(8191, 0), []].map((items) => isSortedUntil(gpu.upload(u32, items)));
      equal(await readAll(results), [9000, 8191, 0]);
    },

    async 'searches and sets take −0 and +0 as equal'({ gpu }) {
      for (const type of [f32, f64]) {
        const [sorted, needles] = [
          [-1, -0, 0, 1, Number.NaN],
          [0, -0, 0.5, Number.NaN],
        ].map((items) => gpu.upload(type, items));
        equal(await readAll([lowerBound, upperBound, binarySearch].map((search) => search(sorted, needles))), [
          [1, 1, 3, 4],
          [3, 3, 3, 5],
          [1, 1, 0, 1],
        ]);
      }
      const [a, b] = [gpu.upload(f32, [-0, 1]), gpu.upload(f32, [0, 0])];
      equal(await readAll([small.setIntersection(a, b), small.setUnion(a, b)]), [[-0], [-0, 0, 1]]);
    },

    async 'offsetsOf gives one more offset than there are live counts'({ gpu }) {
      const counts = randomWords(9001).map((word) => word % 5);
      const expected = [0];
      for (const count of counts) expected.push(expected.at(-1) + count);
      const stored = gpu.upload(i32, counts);
      equal(await small.offsetsOf(stored).read(), expected);
      equal(await small.offsetsOf(stored.take(0)).read(), [0]);
      for (const live of [0, 4096])
        equal(await small.offsetsOf(stored.take(gpu.scalar(u32, live))).read(), expected.slice(0, live + 1));
      const { payload } = await rejects(
        small.offsetsOf(gpu.upload(i32, [1, -2])).read(),
        'device-raised',
        /^offsetsOf/,
      );
      equal(payload, { position: 1, index: -2 });
      const huge = gpu.upload(i32, [2 ** 31 - 1, 2 ** 31 - 1, 1, 1]);
      equal((await small.offsetsOf(huge.take(3)).read())[3], 2 ** 32 - 1);
      await rejects(small.offsetsOf(huge).read(), 'device-raised', /^offsetsOf: overflow/);
    },

    async 'keyOffsets bounds each key, present or not'({ gpu }) {
      const keys = gpu.upload(i32, [-4, 0, 0, 2, 2, 2, 9]);
      equal(await keyOffsets(keys, 4).read(), [1, 3, 3, 6, 6]);
      equal(await keyOffsets(keys.take(gpu.scalar(u32, 4)), 3).read(), [1, 3, 3, 4]);
      equal(await keyOffsets(keys.take(0), 0).read(), [0]);
    },

    async 'equality is IEEE’s, and order is that of sort'({ gpu }) {
      equal(await mismatch(gpu.upload(f32, [0, Number.NaN]), gpu.upload(f32, [-0, Number.NaN])).read(), 1);
      equal(await isSorted(gpu.upload(f32, [-0, 0, Infinity, Number.NaN])).read(), 1);
      equal(await isSorted(gpu.upload(f32, [0, -0])).read(), 0);
    },
  }),
];
