// What groupBy computes for each group, and the same for a whole input.
import { f16, f32, f64, i8, i32, i64, u8, u32, u64, vec } from '@gridlaunch/launch-core';
import { aggregate, binaryOp, groupBy, mapped, mean, ops, quantiles, reversed, variance } from '@gridlaunch/primitives';
import {
  capturable,
  cases,
  equal,
  inEveryMode,
  near,
  randomFloats,
  randomWords,
  rejects,
  throws,
} from '@gridlaunch/testing';
import * as kinds from './kinds.ts';
import { pick } from './properties.ts';
import { bestRow, each, groupsOf, keyWords, meanOf, quotientOf, varianceOf } from './tables.ts';

const { itemsOf, orderOf } = kinds;
const isFloat = ({ name }) => name.startsWith('f');

/** Items far below a group's largest are cut off, which can tip a tie, so floats may be off by their last place. */
function close(actual, expected, precision, what) {
  equal(actual.length, expected.length, `the length of ${what}`);
  expected.forEach((wanted, at) => {
    if (!Object.is(actual[at] + 0, wanted + 0))
      near(
        actual[at],
        wanted,
        Number.isFinite(wanted) ? Math.max(Math.abs(wanted) * precision, 2 ** -149) : 0,
        `${what}[${at}]`,
      );
  });
}

const ITEM_KINDS = [kinds.words, kinds.signedLongs, kinds.floats, kinds.doubles];

const ofEachKind = ITEM_KINDS.map((kind) => ({
  name: `every aggregate of ${kind.name}`,
  needs: kind.needs,
  profiles: kind === kinds.doubles ? undefined : ['native'],
  async run({ gpu }) {
    // The first table has groups of every size with awkward items, and the second has more groups than bins.
    for (const [spread, length] of [
      ['hundreds', 3001],
      ['pairs', 6001],
    ]) {
      const [keys, items] = [keyWords(spread, length), itemsOf(kind, 'random', length, 2)];
      const column = gpu.upload(kind.type, items);
      const names = ['mean', 'variance', 'min', 'max', 'argMin', 'argMax'];
      const aggregates = Object.fromEntries(names.map((name) => [name, aggregate[name](column)]));
      const { values } = await groupBy(gpu.upload(u32, keys), {
        ...aggregates,
        sum: aggregate.sum(column, { wrap: true }),
      }).read();
      const groups = groupsOf(keys);
      const lists = groups.map((rows) => pick(items, rows));
      equal(
        values.argMin,
        groups.map((rows) => bestRow(items, rows, (a, b) => a < b)),
        'argMin',
      );
      equal(
        values.argMax,
        groups.map((rows) => bestRow(items, rows, (a, b) => a > b)),
        'argMax',
      );
      equal(
        values.min,
        lists.map((list) => list.toSorted(orderOf())[0]),
        'min',
      );
      equal(
        values.max,
        lists.map((list) => list.toSorted(orderOf(true))[0]),
        'max',
      );
      close(values.mean, lists.map(meanOf), isFloat(kind) ? 2 ** -52 : 0, 'mean');
      close(
        values.variance,
        lists.map((list) => varianceOf(list)),
        2 ** -48,
        'variance',
      );
      if (isFloat(kind)) {
        const [round, precision] = kind.type.size === 8 ? [Number, 2 ** -52] : [Math.fround, 2 ** -23];
        close(
          values.sum,
          lists.map((list) => round(quotientOf(list))),
          precision,
          'sum',
        );
      } else {
        equal(
          values.sum,
          lists.map((list) =>
            BigInt.asIntN(
              64,
              list.reduce((total, item) => total + BigInt(item), 0n),
            ),
          ),
          'sum',
        );
      }
    }
  },
}));

const FRACTIONS = [0.5, 0, 1, 0.99, 0.25, 0.5, 0.2501];

function quantilesOf(items, fractions) {
  const sorted = items.filter((item) => !Number.isNaN(item)).sort(orderOf());
  return fractions.map((fraction) => sorted[Math.floor(fraction * (sorted.length - 1))] ?? Number.NaN);
}

const quantilesOfEachKind = [kinds.integers, kinds.doubles, kinds.halves, kinds.signedBytes].map((kind) => ({
  name: `quantiles of ${kind.name}`,
  needs: kind.needs,
  profiles: ['native'],
  async run({ gpu }) {
    for (const pattern of ['random', 'low entropy']) {
      const items = itemsOf(kind, pattern, 5003, 1);
      equal(await quantiles(gpu.upload(kind.type, items), FRACTIONS).read(), quantilesOf(items, FRACTIONS), pattern);
    }
  },
}));

/** One aggregate of each of the lists, as groups. */
async function aggregateOf(gpu, type, lists, make) {
  const keys = gpu.upload(
    u32,
    lists.flatMap((list, group) => list.map(() => group)),
  );
  return groupBy(keys, { result: make(gpu.upload(type, lists.flat())) }).values.result.read();
}

export default [
  ...ofEachKind,
  ...quantilesOfEachKind,
  ...inEveryMode(
    cases({
      async 'mean, variance and quantiles of live floats'({ gpu, isHardware }) {
        const items = Array.from(randomFloats(isHardware ? 300_001 : 9001), (item) => Math.fround((item % 1000) + 1e4));
        const all = gpu.upload(f32, items);
        for (const live of [items.length, 4097, 2, 1, 0]) {
          const [input, list] = [all.take(gpu.scalar(u32, live)), items.slice(0, live)];
          equal(await capturable(mean)(input).read(), meanOf(list), `the mean of ${live}`);
          for (const ddof of [undefined, 0])
            close(
              [await capturable(variance)(input, { ddof }).read()],
              [varianceOf(list, ddof)],
              2 ** -52,
              `the variance of ${live}`,
            );
          equal(await capturable(quantiles)(input, FRACTIONS).read(), quantilesOf(list, FRACTIONS));
        }
      },
    }),
  ),
  ...cases({
    async 'float sums round once, overflow only at the end, and do not depend on the order'({ gpu }) {
      const [most, tiny] = [Number.MAX_VALUE, Number.MIN_VALUE];
      const doubles = [
        [most, most, -most],
        [most, most],
        [tiny, tiny, tiny],
        [1, 2 ** -53],
        [1, 2 ** -53, 2 ** -90],
        [1 + 2 ** -52, 2 ** -53],
        [0.1, 0.1, 0.1],
        [-tiny, 0, 0],
        [5, -5],
      ];
      equal(
        await aggregateOf(gpu, f64, doubles, aggregate.sum),
        doubles.map((list) => quotientOf(list)),
      );
      equal(await aggregateOf(gpu, f64, doubles, aggregate.mean), doubles.map(meanOf));
      equal(
        await aggregateOf(
          gpu,
          f64,
          [
            [0.1, 0.1, 0.1],
            [1e15 + 1, 1e15 + 2, 1e15 + 3],
          ],
          aggregate.variance,
        ),
        [0, 1],
      );
      const floats = [
        [2 ** 24, ...Array(5000).fill(1)],
        [3e38, 3e38],
        [2 ** -149, 2 ** -149],
        Array.from(randomFloats(5000)),
      ].map((list) => list.map(Math.fround));
      const sums = await aggregateOf(gpu, f32, floats, aggregate.sum);
      equal(
        sums,
        floats.map((list) => Math.fround(quotientOf(list))),
      );
      equal(
        await aggregateOf(
          gpu,
          f32,
          floats.map((list) => list.toReversed()),
          aggregate.sum,
        ),
        sums,
      );
      equal(
        await aggregateOf(gpu, f32, floats.slice(0, 3), (items) => aggregate.sum(items, { as: f64 })),
        floats.slice(0, 3).map((list) => quotientOf(list)),
      );
    },

    'bytes and halves are added and compared in wider types': {
      needs: ['shader-f16'],
      profiles: ['native'],
      async run({ gpu }) {
        const keys = gpu.upload(u32, [1, 1, 1, 2]);
        const [bytes, halves] = [gpu.upload(i8, [-128, -128, 5, 127]), gpu.upload(f16, [65504, 65504, 1, -0.5])];
        const aggregates = { bytes: aggregate.sum(bytes), halves: aggregate.sum(halves), least: aggregate.min(halves) };
        equal(await groupBy(keys, aggregates).values.read(), {
          bytes: BigInt64Array.of(-251n, 127n),
          halves: Float32Array.of(131_009, -0.5),
          least: [1, -0.5],
        });
      },
    },

    async 'a sum of 64-bit integers must fit, but its partial totals need not'({ gpu }) {
      const most = 2n ** 63n - 1n;
      equal(await aggregateOf(gpu, i64, [[most, most, -most]], aggregate.sum), [most]);
      const { raised } = await rejects(aggregateOf(gpu, i64, [[1n], [most, 1n]], aggregate.sum), 'device-raised');
      equal(raised, 'overflow');
      equal(await aggregateOf(gpu, u64, [[2n ** 64n - 1n, 1n]], (items) => aggregate.sum(items, { as: f64 })), [
        2 ** 64,
      ]);
    },

    async 'an aggregate has its own where, and a group may have none of its rows'({ gpu }) {
      const keys = gpu.upload(u32, [7, 8, 7, 9, 7, 8]);
      const [items, where] = [gpu.upload(f32, [1, 2, 4, 8, 16, 32]), gpu.upload(u8, [0, 1, 1, 0, 255, 0])];
      const own = each({ sum: 0, mean: 0, variance: 0, min: 0, argMax: 0 }, (_, name) =>
        aggregate[name](items, { where }),
      );
      const aggregates = {
        ...own,
        known: aggregate.count({ where }),
        rows: aggregate.count(),
        odd: aggregate.count({ where: 'x % 2 == 1' }),
        small: aggregate.sum(items, { where: 'x < 10' }),
      };
      equal(await groupBy(keys, aggregates).values.read(), {
        sum: [20, 2, 0],
        mean: [10, 2, Number.NaN],
        variance: [72, Number.NaN, Number.NaN],
        min: [4, 2, Number.POSITIVE_INFINITY],
        argMax: [4, 1, 6],
        known: [2, 1, 0],
        rows: [3, 2, 1],
        odd: [3, 0, 1],
        small: [5, 2, 8],
      });
    },

    async 'reduce combines in the order of the rows'({ gpu }) {
      const Affine = vec(u32, 2);
      const compose = binaryOp(Affine, { identity: [1, 0], code: 'vec2(a.x * b.x, a.y * b.x + b.y)' });
      const step = ([scale, shift], [by, plus]) => [Math.imul(scale, by) >>> 0, (Math.imul(shift, by) + plus) >>> 0];
      for (const [spread, length] of [
        ['nine in ten', 9001],
        ['few', 9001],
        ['few', 0],
      ]) {
        const keys = keyWords(spread, length);
        const items = Array.from(randomWords(length, 2), (word) => [(word | 1) >>> 0, word % 1000]);
        const column = gpu.upload(Affine, items);
        const aggregates = {
          all: aggregate.reduce(column, compose),
          some: aggregate.reduce(column, compose, { where: 'x.y < 500', initial: [3, 4] }),
          bits: aggregate.reduce(mapped(column, u32, 'x.x'), ops.xor),
        };
        const result = groupBy(gpu.upload(u32, keys), aggregates, { where: 'x % 5 != 1', sorted: true });
        const groups = groupsOf(keys, (row) => keys[row] % 5 !== 1).sort(([a], [b]) => keys[a] - keys[b]);
        const lists = groups.map((rows) => pick(items, rows));
        equal(await result.values.read(), {
          all: lists.map((list) => list.reduce(step, [1, 0])),
          some: lists.map((list) => list.filter(([, plus]) => plus < 500).reduce(step, [3, 4])),
          bits: lists.map((list) => list.reduce((bits, [word]) => (bits ^ word) >>> 0, 0)),
        });
      }
    },

    async 'quantiles of awkward floats, in any number, of a view, and into the input'({ gpu }) {
      const items = itemsOf(kinds.floats, 'random', 3001, 1);
      const input = gpu.upload(f32, items);
      const many = Array.from({ length: 101 }, (_, percent) => 1 - percent / 100);
      for (const fractions of [[], [0.29], many])
        equal(await quantiles(input, fractions).read(), quantilesOf(items, fractions));
      equal(
        await quantiles(reversed(input), Float64Array.from(FRACTIONS), { out: input }).read(),
        quantilesOf(items, FRACTIONS),
      );
      equal(await quantiles(gpu.upload(f32, [0, -0, Number.NaN]), [0, 1]).read(), [-0, 0]);
      equal(await quantiles(gpu.upload(f32, [Number.NaN]), [0.5]).read(), [Number.NaN]);
      await rejects(quantiles(gpu.alloc(i32, 0), [0.5]).read(), 'device-raised', /no items/);
      for (const fractions of [0.5, [50], [Number.NaN], ['1']])
        throws(() => quantiles(input, fractions), 'invalid-argument', /from 0 to 1/);
    },

    'mean, variance and quantiles past one binding': {
      profiles: ['native'],
      async run({ openCramped }) {
        const gpu = await openCramped();
        const items = itemsOf(kinds.integers, 'random', 9001, 1);
        const input = gpu.upload(i32, items);
        equal(await mean(input).read(), meanOf(items));
        close([await variance(input).read()], [varianceOf(items)], 2 ** -52, 'the variance');
        equal(await quantiles(input, FRACTIONS).read(), quantilesOf(items, FRACTIONS));
      },
    },
  }),
];
