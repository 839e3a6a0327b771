import { defineKernel, deviceFn, f32, i32, output, u32 } from '@gridlaunch/launch-core';
import {
  batchedCopy,
  copy,
  counting,
  fill,
  forEach,
  gather,
  permuted,
  scatter,
  shuffle,
  sum,
  transform,
} from '@gridlaunch/primitives';
import { cases, ensure, equal, indices, POISON, rejects } from '@gridlaunch/testing';
import { bytes, floats, halves, integers, longs, records, signedShorts, vectors, words } from './kinds.ts';
import { orderBy, pick, properties } from './properties.ts';

const one = (draw, kind) => [draw.items(kind)];
const permutation = (draw) => orderBy([...draw.words()], (a, b) => a - b);

export default [
  ...properties({
    copy: {
      inPieces: 2,
      kinds: [floats, bytes, halves, records],
      inputs: one,
      call: (a, [input], options) => a.copy(input, options),
      expect: ([items]) => items,
      inPlace: ([input]) => input,
    },
    transform: {
      inPieces: 1,
      kinds: [integers, signedShorts],
      inputs: one,
      call: (a, [input], options) => a.transform(input, i32, 'x / 3 - 1', options),
      expect: ([items]) => items.map((x) => Math.trunc(x / 3) - 1),
      inPlace: ([input]) => input,
    },
    fill: {
      inPieces: 1,
      kinds: [floats, bytes, records],
      inputs: one,
      call: (a, [input], options, kind) => a.fill(input, kind.of(1), options),
      expect: ([items], kind) => items.map(() => kind.of(1)),
      changesInput: true,
    },
    gather: {
      kinds: [floats, bytes, records],
      inputs: (draw, kind) => [draw.random(kind), draw.numbers(draw.words().map((word) => word % draw.length))],
      call: (a, [source, order], options) => a.gather(source, order, options),
      expect: ([source, order]) => pick(source, order),
      inPlace: ([source]) => source,
    },
    scatter: {
      kinds: [floats, bytes, vectors],
      inputs: (draw, kind) => [draw.random(kind), draw.numbers(permutation(draw), i32), draw.items(kind)],
      call: (a, inputs, options) => a.scatter(...inputs, options),
      expect: ([values, order]) =>
        pick(
          values,
          orderBy(order, (a, b) => a - b),
        ),
      changesInput: true,
    },
    batchedCopy: {
      kinds: [floats, bytes],
      inputs(draw, kind) {
        const ranges = [];
        for (let [to, words] = [0, draw.words()]; to < draw.length; to += 1 + ranges.at(-1)[2]) {
          const length = Math.min(draw.length - to, words[to] % 2 ** (words[to] % 13));
          ranges.push([words[to] % (draw.length - length + 1), to, length]);
        }
        return [
          draw.random(kind),
          draw.items(kind),
          ...[0, 1, 2].map((part) => draw.numbers(ranges.map((range) => range[part]))),
        ];
      },
      call: (a, [source, destination, from, to, lengths], options) =>
        a.batchedCopy(source, destination, { from, to, lengths }, options),
      expect([source, destination, from, to, lengths]) {
        const result = [...destination];
        for (const [range, length] of lengths.entries())
          result.splice(to[range], length, ...source.slice(from[range], from[range] + length));
        return result;
      },
      changesInput: true,
    },
    adjacentDifference: {
      inPieces: 1,
      kinds: [
        { ...words, minus: (a, b) => (a - b) >>> 0 },
        { ...longs, minus: (a, b) => BigInt.asUintN(64, a - b) },
        { ...integers, code: 'a / 2 - b / 4', minus: (a, b) => (Math.trunc(a / 2) - Math.trunc(b / 4)) | 0 },
      ],
      inputs: one,
      call: (a, [input], options, { code }) => a.adjacentDifference(input, code, options),
      expect: ([items], { minus }) => items.map((item, index) => (index > 0 ? minus(item, items[index - 1]) : item)),
      inPlace: ([input]) => input,
    },
  }),

  ...cases({
    async 'forEach stores what its code assigns, and reports what it raises'({ gpu, reported }) {
      const items = gpu.upload(u32, [5, 6, 7, 8]);
      forEach(items.take(gpu.scalar(u32, 3)), 'x += index; if (x == 7) { return; } x *= 10');
      equal(await items.read(), [50, 7, 90, 8]);
      equal(await forEach(items, deviceFn({ params: { x: u32 }, returns: u32, code: 'x + 1' })).read(), [51, 8, 91, 9]);
      const check = deviceFn({ params: { x: u32 }, errors: { found: u32 }, code: 'if (x == 91) { raise(found, x); }' });
      equal((await rejects(forEach(items, check).read(), 'device-raised', /^forEach/)).payload, 91);
      forEach(counting(gpu, 100), check);
      await gpu.synchronize().catch(() => {});
      equal(
        reported.splice(0).map(({ payload }) => payload),
        [91],
      );
    },

    async 'a bad index fails its call with the first position, and touches nothing outside'({ gpu, poisoned }) {
      const fails = async (result, position, index) => {
        const { raised, payload } = await rejects(
          result.read(),
          'device-raised',
          new RegExp(`${position} .* ${index}`),
        );
        equal([raised, payload], ['outOfRange', { position, index }]);
      };
      const room = poisoned(u32, 8);
      const [inner, values] = [room.subarray(2, 6), gpu.upload(u32, [1, 2, 3])];
      const places = gpu.upload(i32, [3, -1, 4]);
      await fails(scatter(values, places, inner), 1, -1);
      inner.clearError();
      equal(await scatter(values, places, inner, { skipMissing: true }).read(), [POISON, POISON, POISON, 1]);
      await fails(gather(inner, places), 1, -1);
      await fails(gather({ inner }, places).inner, 1, -1);
      await fails(sum(permuted(inner, places)), 1, -1);
      equal(await gather(inner, places, { missing: 9 }).read(), [1, 9, 9]);
      equal(await permuted(inner, places, { missing: gpu.scalar(u32, 8) }).read(), [1, 8, 8]);
      const many = indices(70_000).map((index) => (index >= 41_234 ? index : 1));
      await fails(gather(values, gpu.upload(many)), 41_234, 41_234);
      await fails(gather(values.take(gpu.scalar(u32, 2)), values), 1, 2);
      await fails(gather(values.take(0), values), 0, 1);

      const ranges = (...bounds) => {
        const [from, to, lengths] = bounds.map((bound) => gpu.upload(i32, [0, bound]));
        inner.clearError();
        return batchedCopy(values, inner, { from, to, lengths });
      };
      await fails(ranges(2, 0, 2), 1, 4);
      await fails(ranges(0, -1, 2), 1, -1);
      await fails(ranges(0, 2, 3), 1, 5);
      await fails(ranges(1, 1, -1), 1, -1);
      equal(await ranges(3, 4, 0).read(), [POISON, POISON, POISON, 1]);
      equal(
        [await room.subarray(0, 2).read(), await room.subarray(6).read()].flatMap((part) => [...part]),
        Array(4).fill(POISON),
      );
    },

    async 'only live indices are checked'({ gpu }) {
      const [source, places] = [gpu.upload(u32, [10, 20, 30]), gpu.upload(u32, [0, 2, 7])];
      for (const live of [0, 2]) {
        const count = gpu.scalar(u32, live);
        equal(await gather(source, places.take(count)).read(), [10, 30].slice(0, live));
        equal(await sum(permuted(source, places).take(count)).read(), 20 * live);
      }
      equal(await scatter(source.take(gpu.scalar(u32, 2)), places, gpu.alloc(u32, 3)).read(), [10, 0, 20]);
    },

    'ranges that are longer in all than the destination fail the call': {
      builds: ['none'],
      async run({ gpu }) {
        const [zeros, lengths] = [gpu.alloc(i32, 2), gpu.upload(i32, [2, 2])];
        const result = batchedCopy(gpu.alloc(u32, 3), gpu.alloc(u32, 3), { from: zeros, to: zeros, lengths });
        equal((await rejects(result.read(), 'device-raised')).raised, 'overlappingRanges');
      },
    },

    async 'the code of transform has the index, unless it declares its own'({ gpu, openCramped }) {
      const items = gpu.upload(u32, [5, 6, 7]);
      equal(await transform(items, u32, 'x * index').read(), [0, 6, 14]);
      equal(await transform(items, u32, 'let index = 2u; return x * index;').read(), [10, 12, 14]);
      const long = (await openCramped()).alloc(u32, 9000);
      equal(await transform(long, u32, 'x + index').read(), indices(9000));
    },

    async 'copy takes a scalar'({ gpu }) {
      const [items, to] = [gpu.upload(f32, [1, 2, 3]), gpu.scalar(f32)];
      ensure(copy(items.scalarAt(1), to) === to, 'it returns the destination');
      const kept = copy(items.scalarAt(0));
      copy(to, { out: items.scalarAt(0) });
      equal([await kept.read(), await items.read()], [1, [2, 2, 3]]);
    },

    async 'fill takes a scalar, and like copy clears a failure'({ gpu }) {
      const broken = defineKernel({ name: 'broken', params: { y: output(f32) }, code: 'fn main() { y[0] = nope; }' });
      const y = gpu.alloc(f32, 3);
      await rejects(gpu.launch(broken, { items: 1 }, { y }), 'compile-failed');
      equal(await fill(y, sum(gpu.upload(f32, [1, 2]))).read(), [3, 3, 3]);
      await rejects(gpu.launch(broken, { items: 1 }, { y }), 'compile-failed');
      equal(await copy(gpu.upload(f32, [4, 5, 6]), y).read(), [4, 5, 6]);
    },

    async 'shuffle permutes the live items, by its seed'({ gpu }) {
      for (const length of [0, 1, 2, 255, 256, 257, 70_001]) {
        const counted = copy(counting(gpu, length + 9)).take(gpu.scalar(u32, length));
        const order = await shuffle(counted, { seed: 7, out: counted }).read();
        equal(order.toSorted(), indices(length));
        equal(await shuffle(counting(gpu, length), { seed: gpu.scalar(u32, 7) }).read(), order);
      }
      const [first, second] = await Promise.all([0, 1].map(() => shuffle(counting(gpu, 1000)).read()));
      ensure(first.filter((item, index) => item === second[index]).length < 50, 'calls with no seed differ');
      using graph = gpu.capture(() => shuffle(counting(gpu, 1000)));
      const [third, fourth] = await Promise.all([0, 1].map(() => graph.launch() && graph.result.read()));
      ensure(third.filter((item, index) => item === fourth[index]).length < 50, 'replays with no seed differ');
    },

    async 'shuffle gives each order of four items about as often'({ gpu }) {
      const items = gpu.upload(u32, [0, 1, 2, 3]);
      const all = gpu.alloc(u32, 4 * 720);
      for (let seed = 0; seed < 720; seed++) shuffle(items, { seed, out: all.subarray(4 * seed, 4 * seed + 4) });
      const [orders, seen] = [await all.read(), new Map()];
      for (let seed = 0; seed < 720; seed++) {
        const order = orders.subarray(4 * seed, 4 * seed + 4).join('');
        seen.set(order, (seen.get(order) ?? 0) + 1);
      }
      equal(seen.size, 24);
      const chiSquared = [...seen.values()].reduce((total, count) => total + (count - 30) ** 2 / 30, 0);
      ensure(chiSquared < 49.7, `χ² is below its 99.9th percentile, but it is ${chiSquared}`);
    },
  }),
];
