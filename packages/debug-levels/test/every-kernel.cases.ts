// Compiles and runs every kernel of the library at every level: with and without subgroups, which the profiles see
// to, and with grids that the host sizes and that the device does.
import { ABI_VERSION, u32, u64 } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cramped, equal, indices, LEVELS, PROFILES } from '@gridlaunch/testing';
import { readAll, SMALL_TILES } from '../../primitives/test/properties.ts';
import { KERNELS, PIECE_KERNELS } from './kernel-names.ts';
import { atLevels, linesOf } from './support.ts';

const EVERYWHERE = { profiles: Object.keys(PROFILES), inEverySample: true };
const LENGTH = 400;
const ITEMS = Array.from({ length: LENGTH }, (_, index) => index >> 1);
const DISTINCT = ITEMS.filter((_, index) => index % 2 === 0);
const total = (items) => items.reduce((sum, item) => sum + item, 0);
const sums = ITEMS.map((_, index) => total(ITEMS.slice(0, index + 1)));
const twos = DISTINCT.map(() => 2);

const inOneWorkgroup = (x, call) => withTuning(x.context, { short: { maxLength: LENGTH } }, call);
const asHybrid = (x, call) => withTuning(x.context, { sort: { ...SMALL_TILES.sort, minHybridLength: 0 } }, call);

/** Each call, of `x` which holds ITEMS and `whole` which is one segment of them all, with its result. */
const CALLS = [
  [({ x }) => p.inclusiveSum(x), sums],
  [({ x }) => p.inclusiveSum(x, { deterministic: true }), sums],
  [({ x }) => p.selectIf(x, 'x < 1'), [0, 0]],
  [({ x }) => p.partition(x, 'x < 1').selected, [0, 0]],
  [({ x }) => p.partitionThreeWay(x, 'x < 1', 'x < 2').second, [1, 1]],
  [({ x }) => p.runLengthEncode(x).counts, twos],
  [({ x }) => p.nonTrivialRuns(x).values, DISTINCT],
  [({ x }) => p.reduceByKey(x, x, p.ops.max).values, DISTINCT],
  [({ x }) => p.runLengthDecode(x, p.constant(x.context, u32(1), x.capacity ?? LENGTH), { capacity: LENGTH }), ITEMS],
  [({ x }) => p.expand(p.mapped(x, u32, 'u32(x == 1)'), { capacity: LENGTH }).source, [2, 3]],
  [({ x }) => p.sample(p.mapped(x, u32, 'u32(index == 77)'), 2, { seed: 1 }), [77, 77]],
  [({ x }) => p.histogramEven(x, { bins: 2, lower: 0, upper: 200 }), [200, 200]],
  [({ x }) => p.topK(p.counting(x.context, 2000), 3), [1999, 1998, 1997]],
  [({ x }) => p.topK(x, x.context.scalar(u32, 3)), [199, 199, 198]],
  [({ x }) => p.topK(p.counting(x.context, 600), 600, { smallest: true }), indices(600)],
  [({ x }) => p.groupBy(x, { rows: p.aggregate.count() }).values.rows, twos],
  [({ x }) => p.join(p.counting(x.context, 2), x).right, [0, 1, 2, 3]],
  [({ x }) => p.quantiles(x, [0.5]), [99]],
  [({ x }) => p.mean(x), 99.5],
  [({ x }) => p.mergeSort(x, 'a < b'), ITEMS],
  [({ x }) => p.setUnion(x, x), ITEMS],
  [({ x }) => p.sort(x), ITEMS],
  [({ x }) => asHybrid(x, () => p.argsort(p.transform(x, u64, 'u64(x) << 50'))), indices(LENGTH)],
  [({ x }) => inOneWorkgroup(x, () => p.sort(x)), ITEMS],
  [({ x }) => inOneWorkgroup(x, () => p.inclusiveSum(x)), sums],
  [({ x, whole }) => p.segmentedSortPairs(x, x, whole).values, ITEMS],
  [({ x, whole }) => p.segmentedReduce(x, whole, p.ops.sum), [total(ITEMS)]],
  [({ x }) => p.segmentedReduce(x, { length: 2 }, p.ops.max), DISTINCT],
  [({ x, whole }) => p.segmentedInclusiveScan(x, whole, p.ops.sum), sums],
  [({ x }) => p.scatter(x, x, x.context.alloc(u32, 200)), DISTINCT],
  [({ x }) => p.scatter(x, p.counting(x.context, LENGTH), x), ITEMS],
  [({ x }) => p.forEach(x, 'x = min(x, 1000)'), ITEMS],
  [({ x }) => p.forEach(p.reversed(x), '_ = x'), ITEMS.toReversed()],
  [({ x, whole }) => p.copy(x.take(whole.scalarAt(1)), p.reversed(p.copy(x).take(whole.scalarAt(1)))), ITEMS],
  [({ whole }) => p.copy(whole.scalarAt(1)), LENGTH],
  [({ x }) => p.max(p.upperBound(x.context.alloc(u32, 2 ** 18), p.counting(x.context, 2 ** 15))), 2 ** 18],
  [
    ({ x, whole }) => {
      const [from, lengths] = [whole.subarray(0, 1), whole.subarray(1)];
      return p.batchedCopy(x, x.context.alloc(u32, LENGTH), { from, to: from, lengths });
    },
    ITEMS,
  ],
];

function spy() {
  const names = new Set();
  const beforeSubmit = ({ kernel }) => void names.add(kernel.name.replace(/(LookingBack|InTurn|(?<=^scan)Tiles)$/, ''));
  return { names, plugins: [{ name: 'spy', abiVersion: ABI_VERSION, beforeSubmit }] };
}

async function inPieces({ gpu: { device }, open }) {
  const { names, plugins } = spy();
  const gpu = await open({ device: cramped(device), plugins });
  const x = gpu.upload(indices(4097).reverse());
  const tuning = { ...SMALL_TILES, sort: { threads: 64, keys: 4 } };
  equal(await withTuning(gpu, tuning, () => p.selectIf(p.sort(x), 'x > 0')).read(), indices(4097).subarray(1));
  equal(
    PIECE_KERNELS.filter((name) => !names.has(name)),
    [],
    'the kernels that did not run',
  );
}

async function checkCalls(gpu, x, tuning) {
  const given = { x, whole: gpu.upload(u32, [0, LENGTH]) };
  const results = withTuning(gpu, tuning, () => CALLS.map(([call]) => call(given)));
  equal(
    await Promise.all(results.map(readAll)),
    CALLS.map(([, expected]) => expected),
  );
}

function everyKernel(isCounted) {
  const run = async ({ open, log }) => {
    const { names, plugins } = spy();
    const gpu = await open({ plugins });
    const items = gpu.upload(u32, ITEMS);
    const x = isCounted ? items.take(gpu.scalar(u32, LENGTH)) : items;
    await checkCalls(gpu, x, { ...SMALL_TILES, grid: { maxIdle: 0 } });
    const missing = KERNELS.filter((name) => !names.has(name));
    equal(missing.join(), '', 'the kernels that did not run');
    equal(linesOf(log, 'notice').join(), '', 'the notices');
  };
  return { ...EVERYWHERE, run };
}

const IN_SMALL_TILES = atLevels(LEVELS, {
  'every kernel of the library, with grids from the host': everyKernel(false),
  'every kernel of the library, with grids from the device': everyKernel(true),
  'every kernel of the library, past one binding': { ...EVERYWHERE, run: inPieces },
});

// The usual tiles make far longer code, on which a compiler may choke.
const IN_USUAL_TILES = atLevels(['none'], {
  'the kernels of the library, in their usual tiles': {
    inEverySample: true,
    run: ({ gpu }) => checkCalls(gpu, gpu.upload(u32, ITEMS), { short: { maxLength: 0 } }),
  },
});

export default [...IN_SMALL_TILES, ...IN_USUAL_TILES];
