import { i32, u32, u64 } from '@gridlaunch/launch-core';
import {
  counting,
  ops,
  segmentedArgMax,
  segmentedInclusiveScan,
  segmentedReduce,
  segmentedSort,
  segmentedTopK,
} from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { bestReference, cases, equal, indices, POISON, rejects, scanReference, throws } from '@gridlaunch/testing';
import { doubles, floats, integers, itemsOf, orderOf, records, shorts, signedLongs } from './kinds.ts';
import { folded, totalOf } from './operators.ts';
import { orderBy, pick, properties, SMALL_TILES } from './properties.ts';

const { sums, matrices, floatMinima, doubleMinima, halfMinima } = folded;

/** Tiny segments, one huge one, or a skewed mix. Some are empty, and there may be a gap at either end. */
function offsetsOf(draw) {
  const [shape, head, tail] = draw.words(3);
  const lengthOf = [(word) => word % 4, () => draw.length, (word) => word % 2 ** (word % 13)][shape % 3];
  const end = Math.max(0, draw.length - (tail % 2) * 5);
  const offsets = [Math.min(end, (head % 2) * 3)];
  for (const word of draw.words(draw.length + 1))
    if (offsets.at(-1) < end) offsets.push(Math.min(end, offsets.at(-1) + lengthOf(word)));
  return offsets;
}

const rangesOf = (offsets) => offsets.slice(1).map((end, index) => [offsets[index], end]);

const BY_OFFSETS = {
  inputs: (draw) => [draw.numbers(offsetsOf(draw))],
  segments: ([offsets]) => offsets,
  ranges: ([offsets]) => rangesOf(offsets),
};

/** Last first, with every third left out as a gap. */
const BY_BOUNDS = {
  inputs(draw) {
    const ranges = rangesOf(offsetsOf(draw))
      .filter((_, index) => index % 3 !== 1)
      .reverse();
    return [0, 1].map((side) =>
      draw.numbers(
        ranges.map((range) => range[side]),
        i32,
      ),
    );
  },
  segments: ([begin, end]) => ({ begin, end }),
  ranges: ([begins, ends]) => begins.map((begin, index) => [begin, ends[index]]),
};

/** `call` and `expect` are given the items and the segments. */
const segmented = (form, { call, expect, ...rest }) => ({
  ...rest,
  inputs: (draw, kind) => [draw.items(kind), ...form.inputs(draw)],
  call: (a, [input, ...bounds], options, kind) => call(a, input, form.segments(bounds), options, kind),
  expect: ([items, ...bounds], kind) => expect(items, form.ranges(bounds), kind),
});

const slices = (items, ranges) => ranges.map((range) => items.slice(...range));

function replaced(items, ranges, change) {
  const result = [...items];
  for (const [begin, end] of ranges)
    for (const [index, item] of change(items.slice(begin, end)).entries()) result[begin + index] = item;
  return result;
}

const reduction = (kinds) => ({
  kinds,
  call: (a, input, segments, options, { op }) => a.segmentedReduce(input, segments, op, options),
  expect: (items, ranges, kind) => slices(items, ranges).map((slice) => totalOf(slice, kind)),
});

const scan = (name, inclusive, kinds) => ({
  kinds,
  call: (a, input, segments, options, { op }) => a[name](input, segments, op, options),
  expect: (items, ranges, { combine, identity }) =>
    replaced(items, ranges, (slice) => scanReference(slice, combine, identity, inclusive)),
  inPlace: ([input]) => input,
});

export default [
  ...properties({
    'segmentedReduce by offsets': segmented(BY_OFFSETS, reduction([matrices, sums, doubleMinima, halfMinima])),
    'segmentedReduce by bounds': segmented(BY_BOUNDS, reduction([floatMinima])),
    segmentedArgMin: segmented(BY_OFFSETS, {
      kinds: [floats],
      call: (a, input, segments, options) => a.segmentedArgMin(input, segments, options),
      expect: (items, ranges) => slices(items, ranges).map((slice) => bestReference(slice, (a, b) => a < b, Infinity)),
    }),
    segmentedArgMax: segmented(BY_BOUNDS, {
      kinds: [signedLongs],
      call: (a, input, segments, options) => a.segmentedArgMax(input, segments, options),
      expect: (items, ranges) =>
        slices(items, ranges).map((slice) => bestReference(slice, (a, b) => a > b, -(2n ** 63n))),
    }),
    segmentedInclusiveScan: segmented(BY_OFFSETS, scan('segmentedInclusiveScan', true, [sums, matrices])),
    segmentedExclusiveScan: segmented(BY_BOUNDS, scan('segmentedExclusiveScan', false, [floatMinima, matrices])),
    segmentedSort: segmented(BY_BOUNDS, {
      kinds: [floats, doubles],
      call: (a, keys, segments, options) => a.segmentedSort(keys, segments, options),
      expect: (keys, ranges) => replaced(keys, ranges, (slice) => slice.sort(orderOf())),
      inPlace: ([keys]) => keys,
    }),
    'segmentedSortPairs, descending': {
      kinds: [integers],
      inputs: (draw, kind) => [draw.items(kind), draw.random(records), ...BY_OFFSETS.inputs(draw)],
      call: (a, inputs, options) => a.segmentedSortPairs(...inputs, { ...options, descending: true }),
      expect([keys, values, offsets]) {
        const order = replaced([...keys.keys()], rangesOf(offsets), (slice) =>
          pick(slice, orderBy(pick(keys, slice), orderOf(true))),
        );
        return { keys: pick(keys, order), values: pick(values, order) };
      },
      inPlace: ([keys, values]) => ({ keys, values }),
    },
    segmentedTopK: segmented(BY_OFFSETS, {
      kinds: [
        { ...floats, smallest: false, worst: -Infinity },
        { ...shorts, smallest: true, worst: 65_535 },
      ],
      call: (a, keys, segments, options, { smallest }) => a.segmentedTopK(keys, segments, 3, { ...options, smallest }),
      expect: (keys, ranges, { smallest, worst }) =>
        slices(keys, ranges).flatMap((slice) => [...slice.sort(orderOf(!smallest)), worst, worst, worst].slice(0, 3)),
    }),
  }),

  ...cases({
    async 'rows are sorted that lie in as many tiles as their length allows'({ gpu }) {
      // A tile has 48 items.
      for (const length of [2, 47, 48, 50, 96, 98, 144, 146]) {
        const keys = itemsOf(floats, 'random', 50 * length, length);
        const rows = rangesOf(Array.from({ length: 51 }, (_, row) => row * length));
        const sorted = withTuning(gpu, SMALL_TILES, () => segmentedSort(gpu.upload(floats.type, keys), { length }));
        equal(
          await sorted.read(),
          replaced(keys, rows, (row) => row.sort(orderOf())),
          `rows of ${length}`,
        );
      }
    },

    async 'gaps in out are left untouched'({ gpu, poisoned }) {
      const input = gpu.upload(u32, [9, 3, 1, 8, 5, 2]);
      const segments = { begin: gpu.upload(u32, [4, 1]), end: gpu.upload(u32, [6, 3]) };
      equal(await segmentedSort(input, segments, { out: poisoned(u32, 6) }).read(), [POISON, 1, 3, POISON, 2, 5]);
      equal(await segmentedInclusiveScan(input, segments, ops.sum, { out: poisoned(u32, 6) }).read(), [
        POISON,
        3,
        4,
        POISON,
        5,
        7,
      ]);
    },

    'segments of every length up to nine tiles are sorted, wherever they start': {
      profiles: ['native'],
      async run({ gpu }) {
        let end = 0;
        const ranges = Array.from({ length: 400 }, (_, length) => {
          const begin = end + [0, 0, 1, 100][length % 4];
          end = begin + length;
          return [begin, end];
        });
        const items = itemsOf(shorts, 'random', end + 200, 1);
        const keys = gpu.upload(shorts.type, items);
        const [begin, ends] = [0, 1].map((side) => gpu.upload(Uint32Array.from(ranges, (range) => range[side])));
        withTuning(gpu, SMALL_TILES, () => segmentedSort(keys, { begin, end: ends }, { out: keys }));
        equal(
          await keys.read(),
          replaced(items, ranges, (slice) => slice.sort(orderOf())),
        );
      },
    },

    async 'the segments of a reduction may overlap'({ gpu }) {
      const windows = { begin: counting(gpu, 3000), end: counting(gpu, 3000, { start: 1100 }) };
      const expected = Array.from({ length: 3000 }, (_, begin) => ((2 * begin + 1099) * 1100) / 2);
      equal(await segmentedReduce(counting(gpu, 4099), windows, ops.sum).read(), expected);
    },

    async 'a segment that is out of range fails every call, with its number and its bad bound'({ gpu }) {
      const calls = [
        (x, segments) => segmentedReduce(x, segments, ops.max),
        (x, segments) => segmentedInclusiveScan(x, segments, ops.sum),
        (x, segments) => segmentedSort(x, segments),
        (x, segments) => segmentedTopK(x, segments, 2),
      ];
      const x = gpu.upload(u32, [5, 4, 3, 2, 1]);
      const offsets = (...items) => gpu.upload(i32, items);
      const bad = [
        [x, offsets(0, 2, 6, 9), 1, 6],
        [x, offsets(0, 4, 2, 5), 1, 2],
        [x, offsets(-1, 2), 0, -1],
        [x, offsets(7, 7), 0, 7],
        [x.subarray(0, 1), offsets(0, 0, 2), 1, 2],
        [x.take(gpu.scalar(u32, 3)), offsets(0, 3, 5), 1, 5],
        [x, { begin: offsets(3, 0), end: offsets(5, -2) }, 1, -2],
        [x.take(gpu.scalar(u32, 3)), { length: 2 }, 1, 4],
      ];
      for (const call of calls) {
        for (const [items, segments, position, index] of bad) {
          const error = await rejects(
            call(items, segments).read(),
            'device-raised',
            new RegExp(`segment ${position} .* at ${index},`),
          );
          equal([error.raised, error.payload], ['outOfRange', { position, index }]);
        }
      }
      await rejects(segmentedReduce(x.subarray(0, 0), offsets(0, 1), ops.max).read(), 'device-raised');
    },

    async 'rows of every kind of length, in order'({ gpu }) {
      const items = matrices.items(3 * 4100);
      const [input, words] = [gpu.upload(matrices.type, items), gpu.upload(indices(items.length))];
      const count = gpu.scalar(u32);
      for (const length of [1, 2, 4, 7, 16, 17, 255, 256, 1021, 1024, 4093, 4096, 4100]) {
        const live = length * Math.min(300, Math.floor(items.length / length));
        const ranges = rangesOf(Array.from({ length: live / length + 1 }, (_, row) => row * length));
        const products = slices(items, ranges).map((row) => totalOf(row, matrices));
        equal(
          await segmentedReduce(input.subarray(0, live), { length }, matrices.op).read(),
          products,
          `rows of ${length}`,
        );
        if (length < 16) continue;
        count.write(live);
        const expected = ranges.map(([begin, end]) => ((begin + end - 1) * length) / 2);
        equal(
          await segmentedReduce(words.take(count), { length }, ops.sum).read(),
          expected,
          `counted rows of ${length}`,
        );
      }
    },

    async 'rows in every other call'({ gpu }) {
      const [x, rows] = [gpu.upload(u32, [3, 1, 2, 9, 9, 4]), { length: 3 }];
      equal(await segmentedSort(x, rows).read(), [1, 2, 3, 4, 9, 9]);
      equal(await segmentedInclusiveScan(x, rows, ops.sum).read(), [3, 4, 6, 9, 18, 22]);
      equal(await segmentedArgMax(x, rows, { initial: 5 }).read(), [
        { index: 3, value: 5 },
        { index: 0, value: 9 },
      ]);
      equal(await segmentedReduce(x.subarray(0, 0), rows, ops.sum).read(), []);
      throws(() => segmentedSort(x, { length: 4 }), 'invalid-argument', /6 items do not make whole segments of 4/);
      throws(() => segmentedSort(x, { length: 0 }), 'invalid-argument', /length of the segments is 0/);
    },

    'a million tiny segments, and one of a million': {
      profiles: ['native'],
      async run({ gpu }) {
        const items = counting(gpu, 2_000_000);
        const pairs = await segmentedReduce(items, counting(gpu, 1_000_001, { step: 2 }), ops.max).read();
        equal(
          pairs,
          Uint32Array.from({ length: 1_000_000 }, (_, index) => 2 * index + 1),
        );
        equal(await segmentedReduce(items, gpu.upload(u32, [7, 1_000_007]), ops.sum, { as: u64 }).read(), [
          (1_000_013n * 1_000_000n) / 2n,
        ]);
      },
    },
  }),
];
