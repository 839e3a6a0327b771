import { f32, u32, wgsl } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, indices, throws, withMembers } from '@gridlaunch/testing';
import { latch, makeTexture } from '../../launch-core/test/kernels.ts';
import { SMALL_TILES } from './properties.ts';

const ALGORITHMS = { ...p };
const BINS = { bins: 8, lower: 0, upper: 8 };
const above = (value) => wgsl`x > ${u32(value)}`;

/** A call of each algorithm. `x`, `y` and `out` are arrays of u32, `cuts` is offsets, and `n` differs from call to call. */
const CALLS = {
  adjacentDifference: ({ x }) => [x],
  allOf: ({ x, n }) => [x, above(n)],
  anyOf: ({ x, n }) => [x, above(n)],
  argMax: ({ x }) => [x],
  argMin: ({ x }) => [x],
  argsort: ({ live, out }) => [live, { out }],
  batchedCopy: ({ x, out, cuts }) => [x, out, { from: cuts, to: cuts, lengths: cuts }],
  binarySearch: ({ x, y }) => [x, y],
  copy: ({ view }) => [view],
  countIf: ({ x, n }) => [x, above(n)],
  distinct: ({ x, y }) => [{ x, y }, { sorted: true }],
  equal: ({ x, y }) => [x, y],
  exclusiveScan: ({ x, op }) => [x, op],
  exclusiveScanByKey: ({ x, y }) => [x, y, p.ops.max],
  exclusiveSum: ({ x }) => [x, { out: x }],
  exclusiveSumByKey: ({ x, y }) => [x, y],
  expand: ({ x }) => [x, { capacity: 100 }],
  fill: ({ out }) => [out, 7],
  findIf: ({ x, n }) => [x, above(n)],
  forEach: ({ x }) => [x, 'x += 1;'],
  gather: ({ x, y }) => [{ x, y }, y],
  groupBy: ({ live, y, view, op, n }) => [
    live,
    { usual: p.aggregate.mean(view, { where: above(n) }), all: p.aggregate.reduce(y, op) },
  ],
  hashIndex: ({ x }) => [x],
  histogram2d: ({ x, y, n }) => [x, y, { bins: [2, 2], lower: [0, 0], upper: [8, 8], where: wgsl`x.y > ${u32(n)}` }],
  histogramEven: ({ x }) => [x, BINS],
  histogramRange: ({ x }) => [x, [0, 2, 5]],
  inclusiveScan: ({ x, op }) => [x, op],
  inclusiveScanByKey: ({ x, y }) => [x, y, p.ops.min],
  inclusiveSum: ({ live }) => [live],
  inclusiveSumByKey: ({ x, y }) => [x, y],
  innerProduct: ({ x, y }) => [x, y],
  isSorted: ({ x }) => [x],
  isSortedUntil: ({ x }) => [x],
  join: ({ x, live }) => [x, live],
  keyOffsets: ({ x }) => [x, 9],
  lookup: ({ x, y }) => [p.hashIndex(x), y],
  lowerBound: ({ x, y }) => [x, y],
  max: ({ view }) => [view],
  mean: ({ x }) => [x],
  merge: ({ x, y }) => [x, y],
  mergePairs: ({ x, y }) => [x, x, y, y],
  mergeSort: ({ x }) => [x],
  mergeSortPairs: ({ x, y }) => [x, y],
  min: ({ part }) => [part],
  minMax: ({ x, n }) => [p.random(x.context, 9, f32, { seed: n, offset: 4 * n })],
  mismatch: ({ x, y }) => [x, y],
  nonTrivialRuns: ({ x }) => [x],
  offsetsOf: ({ x }) => [x],
  partition: ({ x, n }) => [x, above(n)],
  partitionThreeWay: ({ x, n }) => [x, above(n), 'x == 0'],
  quantiles: ({ x }) => [x, [0.5, 0.1]],
  reduce: ({ x, op }) => [x, op],
  reduceByKey: ({ x, y }) => [x, y, p.ops.sum],
  runLengthDecode: ({ x, y }) => [x, y, { capacity: 100 }],
  runLengthEncode: ({ x }) => [x],
  sample: ({ x, n, cuts }) => [x, 3, { seed: x.context.scalar(u32, n), segments: cuts }],
  scatter: ({ x, y, out }) => [x, y, out],
  segmentedExclusiveScan: ({ x, cuts }) => [x, cuts, p.ops.sum],
  segmentedInclusiveScan: ({ x, cuts }) => [x, cuts, p.ops.sum],
  segmentedReduce: ({ x, cuts }) => [x, cuts, p.ops.sum],
  segmentedSort: ({ x, cuts }) => [x, cuts],
  segmentedSortPairs: ({ x, y, cuts }) => [x, y, cuts],
  segmentedTopK: ({ x, cuts }) => [x, cuts, 3],
  segmentedTopKPairs: ({ x, y, cuts }) => [x, y, cuts, 3],
  selectFlagged: ({ x, y }) => [x, y],
  selectIf: ({ x, n, out }) => [x, above(n), { out }],
  setDifference: ({ x, y }) => [x, y],
  setIntersection: ({ x, y }) => [x, y],
  setSymmetricDifference: ({ x, y }) => [x, y],
  setUnion: ({ x, y }) => [x, y],
  shuffle: ({ x }) => [x],
  sort: ({ x }) => [x, { out: x }],
  sortPairs: ({ x, y }) => [x, y],
  sum: ({ x }) => [x],
  topK: ({ x }) => [x, 5],
  topKPairs: ({ x, y }) => [x, y, 5],
  transform: ({ x, n }) => [x, f32, wgsl`f32(x) * ${f32(n)}`],
  unique: ({ x }) => [x],
  uniqueByKey: ({ x, y }) => [x, y],
  upperBound: ({ x, y }) => [x, y],
  variance: ({ live }) => [live],
};

function dataFor(gpu, n) {
  const [x, y, out] = [1, 2, 3].map(() => gpu.alloc(u32, 20_000));
  const live = x.take(gpu.scalar(u32, n));
  const op = p.binaryOp(u32, { identity: 0, code: wgsl`(a + b) % ${u32(n)}` });
  const view = p.mapped(p.zipped({ x, y }), u32, wgsl`x.x + ${u32(n)}`);
  return { x, y, out, n, live, part: live.subarray(5), op, view, cuts: gpu.upload(indices(9)) };
}

/** How many `wgsl` templates `work` evaluates, which is also how kernels are defined. The tag looks each up by its strings. */
function countTemplates(work) {
  const { get } = WeakMap.prototype;
  let count = 0;
  WeakMap.prototype.get = function (key) {
    if (Array.isArray(key?.raw)) count++;
    return get.call(this, key);
  };
  try {
    work();
  } finally {
    WeakMap.prototype.get = get;
  }
  return count;
}

export default cases({
  'a repeated call of any algorithm builds no WGSL, though its arrays and values are others': {
    builds: ['none'],
    profiles: ['native'],
    async run({ gpu: { device }, open }) {
      // Nothing runs within `prepare`, so nothing need compile.
      const idle = withMembers(device, {
        createShaderModule: () => device.createShaderModule({ code: '' }),
        createComputePipelineAsync: () => new Promise(() => {}),
      });
      const gpu = await open({ device: idle });
      const rebuilt = [];
      for (const [name, argumentsOf] of Object.entries(CALLS)) {
        gpu.prepare(() => {
          const [first, second] = [5, 6].map((n) => argumentsOf(dataFor(gpu, n)));
          ensure(countTemplates(() => ALGORITHMS[name](...first)) > 0, `the first ${name} builds WGSL`);
          if (countTemplates(() => ALGORITHMS[name](...second)) > 0) rebuilt.push(name);
        });
      }
      equal(rebuilt.join(), '');
    },
  },

  'a new seed from the host, or another texture like the last, builds no WGSL, and gives its own result': {
    builds: ['none'],
    profiles: ['native'],
    async run({ open }) {
      const gpu = await open();
      const [x, image] = [gpu.upload(indices(9)), { size: [2, 1], format: 'r32uint' }];
      const seeded = (call) => (n) => [() => call(n), () => call(gpu.scalar(u32, n)).read()];
      const calls = {
        sample: seeded((seed) => p.sample(x, 9, { seed })),
        shuffle: seeded((seed) => p.shuffle(x, { seed })),
        texels(n) {
          const view = p.texels(gpu, makeTexture(gpu.device, image, Uint32Array.of(n, 9)));
          return [() => p.copy(view), () => [n, 9].map((red) => [red, 0, 0, 1])];
        },
      };
      for (const [name, callOf] of Object.entries(calls)) {
        for (const n of [1, 2, 3]) {
          const [[call, expected], results] = [callOf(n), []];
          equal(countTemplates(() => results.push(call())) > 0, n === 1, `whether ${name} ${n} builds WGSL`);
          equal(await results[0].read(), await expected(), name);
        }
      }
    },
  },

  'all the kernels of a batch start to compile before any has finished, and none on the main thread': {
    builds: ['none'],
    profiles: ['native'],
    async run({ gpu: { device }, open }) {
      const [started, { opened, open: finish }] = [[], latch()];
      const slow = withMembers(device, {
        createComputePipeline: () => ensure(false, 'nothing compiles on the main thread'),
        createComputePipelineAsync(descriptor) {
          started.push(descriptor.label);
          return opened.then(() => device.createComputePipelineAsync(descriptor));
        },
      });
      const gpu = await open({ device: slow });
      const live = gpu.upload(indices(3000)).take(gpu.scalar(u32, 2000));
      const largest = withTuning(gpu, SMALL_TILES, () => p.max(p.sort(p.copy(live))));
      const atOnce = [...started];
      finish();
      equal([await largest.read(), started], [1999, atOnce]);
      ensure(atOnce.length > 5, `the batch has many kernels, but they are ${atOnce}`);
    },
  },

  async 'a view that has been disposed is refused though its call has a plan, but prepare disposes none'({ gpu }) {
    const view = p.counting(gpu, 4);
    await gpu.prepare(() => view.dispose());
    equal(await p.copy(view).read(), indices(4));
    view.dispose();
    throws(() => p.copy(view), 'invalid-argument', /disposed/);
  },

  async 'a view of a part of a counted array follows its count'({ gpu }) {
    const count = gpu.scalar(u32, 4);
    const view = p.mapped(gpu.upload(indices(8)).take(count).subarray(2), u32, 'x + 10');
    equal(await p.copy(view).read(), [12, 13]);
    count.write(5);
    equal(await p.copy(view).read(), [12, 13, 14]);
  },

  async 'a steady loop with out makes no buffers, and each result keeps its own count'({ openDevice }) {
    const gpu = await openDevice();
    const [count, out] = [gpu.scalar(u32, 3), gpu.alloc(u32, 100)];
    const live = gpu.upload(indices(100)).take(count);
    const call = async (length) => {
      count.write(length);
      const result = p.transform(live, u32, 'x + 1', { out });
      await gpu.synchronize();
      return result;
    };
    await call(3);
    gpu.device.createBuffer = () => ensure(false, 'no buffer is made');
    const results = [];
    for (let length = 0; length < 1200; length++) results.push(await call(length % 100));
    delete gpu.device.createBuffer;
    equal(
      await Promise.all(results.map((result) => result.count.read())),
      Array.from(results.keys(), (at) => at % 100),
    );
  },
});
