// Arrays past one binding or one buffer. The property cases of each family have more.
import { f32, i64, u8, u32, u64, vec, wgsl } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import {
  awkwardFloats,
  bitsOf,
  cases,
  ensure,
  equal,
  indices,
  randomFloats,
  randomWords,
  throws,
} from '@gridlaunch/testing';
import { orderOf } from './kinds.ts';
import { matrices } from './operators.ts';
import { orderBy, PIECE_TILES, pick, readAll } from './properties.ts';

const LENGTH = 9001;
const total = (items) => items.reduce((sum, item) => sum + item, 0);
const sums = (items) => {
  let running = 0;
  return items.map((item) => {
    running += item;
    return running;
  });
};

/** `run` gets a context with lowered limits, and what calls algorithms there and reads their results. */
const inPieces = (run) => ({
  profiles: ['native'],
  async run({ openCramped }) {
    const gpu = await openCramped();
    await run(gpu, (work) => readAll(withTuning(gpu, PIECE_TILES, work)));
  },
});

export default cases({
  'reductions past one binding keep their order and their indices': inPieces(async (gpu, read) => {
    const items = Array.from(randomWords(LENGTH), (word) => word % 1000);
    items[7000] = items[8999] = 5000;
    const x = gpu.upload(u32, items);
    ensure(x.chunks.length === 2, 'the array has two chunks');
    equal(
      await read(() => [
        p.sum(x, { as: u64 }),
        p.countIf(x, 'x < 10'),
        p.innerProduct(x, p.counting(gpu, LENGTH), { as: u64 }),
      ]),
      [
        BigInt(total(items)),
        items.filter((item) => item < 10).length,
        BigInt(total(items.map((item, index) => item * index))),
      ],
    );
    equal(await read(() => p.argMax(x)), { index: 7000, value: 5000 });
    equal(await read(() => p.argMax(x.take(gpu.scalar(u32, 0)))), { index: 0, value: 0 });
    const factors = matrices.items(2101);
    equal(
      await read(() => p.reduce(gpu.upload(matrices.type, factors), matrices.op)),
      factors.reduce(matrices.combine),
    );
  }),

  'scans past one binding, in order, in place and with stalled tiles': inPieces(async (gpu, read) => {
    const factors = matrices.items(2101);
    let product = matrices.identity;
    const expected = factors.map((factor) => {
      product = matrices.combine(product, factor);
      return product;
    });
    const x = gpu.upload(matrices.type, factors);
    equal(
      await read(() => withTuning(gpu, { faults: { stall: { every: 2 } } }, () => p.inclusiveScan(x, matrices.op))),
      expected,
    );
    equal(await read(() => p.inclusiveScan(x, matrices.op, { out: x })), expected);
    const items = Array.from(randomWords(LENGTH));
    equal(await read(() => p.inclusiveSum(gpu.upload(u32, items), { as: i64 })), sums(items).map(BigInt));
    const floats = gpu.upload(randomFloats(LENGTH));
    const scan = () => p.exclusiveSum(floats, { deterministic: true });
    equal(await read(scan), await read(() => withTuning(gpu, { faults: { stall: { every: 1 } } }, scan)));
  }),

  'a selection past one binding of none, of all and of the last': inPieces(async (gpu, read) => {
    const x = gpu.upload(indices(LENGTH));
    for (const [least, step] of [
      [LENGTH, 1],
      [0, 1],
      [LENGTH - 1, 1],
      [2047, 1],
      [0, 2],
    ]) {
      const expected = indices(LENGTH).filter((item) => item >= least && item % step === 0);
      equal(await read(() => p.selectIf(x, wgsl`x >= ${u32(least)} && x % ${u32(step)} == 0`)), expected);
    }
  }),

  'a sort past one binding is stable, in any order of input and for any count': inPieces(async (gpu, read) => {
    const count = gpu.scalar(u32);
    for (const [keyAt, live] of [
      [(index) => index >> 4, LENGTH],
      [(index) => (LENGTH - index) >> 4, LENGTH],
      [() => 7, LENGTH],
      [(index) => index % 3, 2048],
      [(index) => index % 3, 4097],
      [(index) => index % 3, 0],
    ]) {
      const keys = Array.from({ length: LENGTH }, (_, index) => keyAt(index));
      count.write(live);
      equal(await read(() => p.argsort(gpu.upload(u32, keys).take(count))), orderBy(keys.slice(0, live), orderOf()));
    }
  }),

  'a sort past one binding keeps the bits and the order of NaNs': inPieces(async (gpu, read) => {
    const keys = awkwardFloats(LENGTH);
    const sorted = await read(() => p.sort(gpu.upload(keys), { descending: true }).reinterpret(u32));
    equal(sorted, pick(bitsOf(keys), orderBy(Array.from(keys), orderOf(true))));
  }),

  'views, pixels and forEach past one binding': inPieces(async (gpu, read) => {
    const x = gpu.upload(indices(LENGTH + 2)).subarray(2);
    const ones = p.mapped(p.zipped({ x, index: p.counting(gpu, LENGTH) }), f32, 'f32(x.x - x.index) / 2');
    equal(
      await read(() => p.inclusiveSum(ones)),
      Array.from(indices(LENGTH), (index) => index + 1),
    );
    equal(
      await read(() => p.forEach(x, 'x += index')),
      Array.from(indices(LENGTH), (index) => 2 * index + 2),
    );

    const pixels = Array.from({ length: 6001 }, (_, index) => [index % 2, index % 3, index % 4]);
    const weights = gpu.upload(indices(pixels.length));
    const options = { bins: 4, lower: 0, upper: 4, weights };
    const expected = [0, 1, 2].map((channel) =>
      [0, 1, 2, 3].map((bin) => total(pixels.map((pixel, index) => (pixel[channel] === bin ? index : 0)))),
    );
    equal(await read(() => p.histogramEven(gpu.upload(u8, pixels.flat()), { ...options, channels: 3 })), expected);
    equal(await read(() => p.histogramEven(gpu.upload(vec(u32, 3), pixels), options)), expected);
  }),

  'a graph past one binding follows its input': inPieces(async (gpu) => {
    const x = gpu.alloc(u32, LENGTH);
    using graph = withTuning(gpu, PIECE_TILES, () =>
      gpu.capture((stream) => p.inclusiveSum(p.sort(p.selectIf(x, 'x < 700', { stream }), { stream }), { stream })),
    );
    for (const seed of [1, 2]) {
      const items = randomWords(LENGTH, seed).map((word) => word % 1000);
      x.write(items);
      graph.launch();
      equal(await graph.result.read(), sums(items.filter((item) => item < 700).sort()));
    }
  }),

  'anything else past a limit is refused at once, naming the limit': inPieces(async (gpu) => {
    const offsets = gpu.upload(u32, [0, 10]);
    const calls = [
      (x) => p.mergeSort(x),
      (x) => p.merge(x, x),
      (x) => p.setUnion(x, x),
      (x) => p.topK(x, 3),
      (x) => p.runLengthEncode(x),
      (x) => p.reduceByKey(x, x, p.ops.sum),
      (x) => p.segmentedReduce(x, offsets, p.ops.sum),
      (x) => p.segmentedInclusiveScan(x, offsets, p.ops.sum),
      (x) => p.segmentedSort(x, offsets),
      (x) => p.lowerBound(x, offsets),
      (x) => p.gather(x, offsets),
      (x) => p.scatter(offsets, offsets, x),
      (x) => p.shuffle(x),
      (x) => p.sum(p.reversed(x)),
    ];
    // Scratch may be the first to pass either limit.
    const limit = /maxBufferSize is 32768|maxStorageBufferBindingSize is 16384/;
    for (const length of [4097, LENGTH]) {
      const x = gpu.upload(indices(length));
      for (const call of calls) throws(() => gpu.scope(() => call(x)), 'unsupported', limit);
      equal(await x.read(), indices(length));
    }
  }),

  async 'a length of 2^32 is refused at once'({ gpu }) {
    const longest = p.counting(gpu, 2 ** 32 - 1);
    for (const call of [
      () => gpu.alloc(u8, 2 ** 32),
      () => p.counting(gpu, 2 ** 32),
      () => p.constant(gpu, u32(1), 2 ** 32),
      () => p.merge(longest, p.counting(gpu, 1)),
    ]) {
      throws(call, 'invalid-argument', /4294967295/);
    }
    throws(() => p.topK(longest, 1000), 'unsupported', /^topK: it takes at most 4293918720 items/);
  },

  'the longest view is reduced to its last item': {
    profiles: ['native'],
    needs: ['hardware'],
    async run({ gpu }) {
      const longest = p.counting(gpu, 2 ** 32 - 1);
      equal(await p.sum(longest, { as: u64 }).read(), ((2n ** 32n - 1n) * (2n ** 32n - 2n)) / 2n);
      equal(await p.argMax(longest).read(), { index: 2 ** 32 - 2, value: 2 ** 32 - 2 });
    },
  },
});
