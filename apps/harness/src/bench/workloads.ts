// Each has a twin of the same name in assets/cub.cu, unless CUB has no such algorithm.

import { type DeviceArray, i32, type U32, u32, u64 } from '@gridlaunch/launch-core';
import {
  copy,
  exclusiveSum,
  fill,
  histogramEven,
  inclusiveSumByKey,
  lowerBound,
  mapped,
  merge,
  mergeSort,
  ops,
  reduceByKey,
  runLengthEncode,
  segmentedReduce,
  segmentedSort,
  selectIf,
  setUnion,
  sort,
  sortPairs,
  sum,
  topK,
  transform,
  zipped,
} from '@gridlaunch/primitives';
import { POISON } from '@gridlaunch/testing';
import * as expected from './expected.ts';
import type { Fixture, Workload } from './fixture.ts';
import {
  checkCopy,
  checkExclusiveSum,
  checkLowerBounds,
  checkSortedKeys,
  checkSortedPairs,
  checkSortedSegments,
  checkSortedWide,
  checkSum,
} from './verify.ts';

const BEST = 100;

/** Random bits, whose runs are two long on average. */
function bitsOf({ keys }: Fixture): DeviceArray<U32> {
  return transform(keys, u32, 'x & 1');
}

/** `lengthOf` gives a segment's length from a random word. */
function segmentedWorkloads(suffix: string, lengthOf: (word: number) => number): Record<string, Workload['setUp']> {
  const offsetsOf = (keys: Uint32Array): Uint32Array<ArrayBuffer> => {
    const offsets = new Uint32Array(keys.length + 1);
    let count = 0;
    for (let end = 0; end < keys.length; ) {
      end = Math.min(keys.length, end + lengthOf(keys[end] as number));
      offsets[++count] = end;
    }
    return offsets.slice(0, count + 1);
  };
  return {
    [`segmented-reduce${suffix}`]({ gpu, hostKeys, keys, out }) {
      const offsets = offsetsOf(hostKeys);
      const [segments, totals] = [gpu.upload(offsets), out.keys.take(offsets.length - 1)];
      return {
        enqueue: () => segmentedReduce(keys, segments, ops.sum, { out: totals }),
        verify: async () => checkCopy(expected.segmentSums(hostKeys, offsets), await totals.read()),
      };
    },
    [`segmented-sort${suffix}`]({ gpu, hostKeys, keys, out }) {
      const offsets = offsetsOf(hostKeys);
      const segments = gpu.upload(offsets);
      return {
        enqueue: () => segmentedSort(keys, segments, { out: out.keys }),
        verify: async () => checkSortedSegments(hostKeys, await out.keys.read(), offsets),
      };
    },
  };
}

function sortedHalves({ keys }: Fixture): [DeviceArray<U32>, DeviceArray<U32>] {
  const middle = Math.floor(keys.length / 2);
  return [sort(keys.subarray(0, middle)), sort(keys.subarray(middle))];
}

const SET_UPS: Readonly<Record<string, Workload['setUp']>> = {
  copy: ({ hostKeys, keys, out }) => ({
    enqueue: () => copy(keys, out.keys),
    verify: async () => checkCopy(hostKeys, await out.keys.read()),
  }),
  reduce: ({ hostKeys, keys, out }) => ({
    enqueue: () => sum(keys, { out: out.keys.scalarAt(0) }),
    verify: async () => checkSum(hostKeys, await out.keys.scalarAt(0).read()),
  }),
  'fused-dot': ({ hostKeys, keys, values, out }) => ({
    enqueue() {
      using pairs = zipped({ key: keys, value: values });
      using products = mapped(pairs, u32, 'x.key * x.value');
      sum(products, { out: out.keys.scalarAt(0) });
    },
    verify: async () =>
      checkSum(
        hostKeys.map((key, index) => Math.imul(key, index)),
        await out.keys.scalarAt(0).read(),
      ),
  }),
  transform: ({ hostKeys, keys, out }) => ({
    enqueue: () => transform(keys, u32, '3 * x + 1', { out: out.keys }),
    verify: async () => checkCopy(expected.tripledPlusOne(hostKeys), await out.keys.read()),
  }),
  'exclusive-sum': ({ hostKeys, keys, out }) => ({
    enqueue: () => exclusiveSum(keys, { out: out.keys }),
    verify: async () => checkExclusiveSum(hostKeys, await out.keys.read()),
  }),
  'sum-by-key'(fixture) {
    const [{ hostKeys, keys, out }, bits] = [fixture, bitsOf(fixture)];
    return {
      enqueue: () => inclusiveSumByKey(bits, keys, { out: out.keys }),
      verify: async () => checkCopy(expected.sumsWithinRuns(hostKeys), await out.keys.read()),
    };
  },
  'sort-keys': ({ hostKeys, keys, out }) => ({
    enqueue: () => sort(keys, { out: out.keys }),
    verify: async () => checkSortedKeys(hostKeys, await out.keys.read()),
  }),
  'sort-pairs': ({ hostKeys, keys, values, out }) => ({
    enqueue: () => sortPairs(keys, values, { out }),
    verify: async () => checkSortedPairs(hostKeys, await out.keys.read(), await out.values.read()),
  }),
  'sort-keys-counted'({ gpu, hostKeys, keys, out }) {
    const live = Math.ceil(keys.length / 256);
    const [counted, sorted] = [keys.take(gpu.scalar(u32, live)), out.keys.take(gpu.scalar(u32))];
    return {
      enqueue: () => sort(counted, { out: sorted }),
      verify: async () => checkSortedKeys(hostKeys.subarray(0, live), await sorted.read()),
    };
  },
  'sort-keys-64'({ gpu, hostKeys, keys, values }) {
    // The high word is the key, and the low word counts down.
    const wide = transform(zipped({ key: keys, index: values }), u64, 'vec2(~x.index, x.key)');
    const out = gpu.alloc(u64, keys.length);
    return {
      enqueue: () => sort(wide, { out }),
      poison: () => fill(out, POISON),
      verify: async () => checkSortedWide(hostKeys, new Uint32Array((await out.read()).buffer)),
    };
  },
  'merge-sort': ({ hostKeys, keys, out }) => ({
    enqueue: () => mergeSort(keys, 'a < b', { out: out.keys }),
    verify: async () => checkSortedKeys(hostKeys, await out.keys.read()),
  }),
  'merge-halves'(fixture) {
    const [{ hostKeys, out }, [a, b]] = [fixture, sortedHalves(fixture)];
    return {
      enqueue: () => merge(a, b, { out: out.keys }),
      verify: async () => checkSortedKeys(hostKeys, await out.keys.read()),
    };
  },
  'top-100': ({ hostKeys, keys, out }) => ({
    enqueue: () => topK(keys, BEST, { out: out.keys }).dispose(),
    verify: async () =>
      checkCopy(expected.largest(hostKeys, BEST), await out.keys.take(Math.min(BEST, keys.length)).read()),
  }),
  'select-half'({ gpu, hostKeys, keys, out }) {
    const selected = out.keys.take(gpu.scalar(u32));
    return {
      enqueue: () => selectIf(keys, '(x & 1) == 1', { out: selected }),
      verify: async () => checkCopy(expected.oddOnes(hostKeys), await selected.read()),
    };
  },
  'run-length-encode'(fixture) {
    const [{ gpu, hostKeys, out }, bits] = [fixture, bitsOf(fixture)];
    const count = gpu.scalar(u32);
    const runs = { values: out.keys.take(count), counts: out.values.take(count) };
    return {
      enqueue: () => runLengthEncode(bits, { out: runs }),
      async verify() {
        const right = expected.runTotals(hostKeys, () => 1);
        return checkCopy(right.bits, await runs.values.read()) ?? checkCopy(right.totals, await runs.counts.read());
      },
    };
  },
  'reduce-by-key'(fixture) {
    const [{ gpu, hostKeys, keys, out }, bits] = [fixture, bitsOf(fixture)];
    const count = gpu.scalar(u32);
    const runs = { keys: out.keys.take(count), values: out.values.take(count) };
    return {
      enqueue: () => reduceByKey(bits, keys, ops.sum, { out: runs }),
      async verify() {
        const right = expected.runTotals(hostKeys, (key) => key);
        return checkCopy(right.bits, await runs.keys.read()) ?? checkCopy(right.totals, await runs.values.read());
      },
    };
  },
  'histogram-256'({ gpu, hostKeys, keys, out }) {
    const samples = transform(keys, i32, 'i32(x & 0xffff)');
    const counts = keys.length < 256 ? gpu.alloc(u32, 256) : out.keys.take(256);
    return {
      enqueue: () => histogramEven(samples, { bins: 256, lower: 0, upper: 65_536, out: counts }),
      verify: async () => checkCopy(expected.secondByteCounts(hostKeys), await counts.read()),
    };
  },
  ...segmentedWorkloads('', () => 256),
  ...segmentedWorkloads('-tiny', (word) => 1 + (word % 7)),
  ...segmentedWorkloads('-skewed', (word) => Math.ceil(2 ** 32 / (word + 1))),
  ...segmentedWorkloads('-single', () => Infinity),
  'lower-bound'({ hostKeys, keys, out }) {
    const sorted = sort(keys);
    return {
      enqueue: () => lowerBound(sorted, keys, { out: out.keys }),
      verify: async () => checkLowerBounds(await sorted.read(), hostKeys, await out.keys.read()),
    };
  },
  'set-union'(fixture) {
    const [a, b] = sortedHalves(fixture);
    const union = fixture.out.keys.take(fixture.gpu.scalar(u32));
    return {
      enqueue: () => setUnion(a, b, { out: union }),
      verify: async () => checkCopy(expected.union(await a.read(), await b.read()), await union.read()),
    };
  },
};

const IN_PIECES = [
  'copy',
  'reduce',
  'transform',
  'exclusive-sum',
  'sort-keys',
  'sort-pairs',
  'select-half',
  'histogram-256',
];

export const WORKLOADS: readonly Workload[] = Object.entries(SET_UPS).map(([name, setUp]) => ({
  name,
  setUp,
  itemBytes: name.endsWith('-64') ? 8 : 4,
  inPieces: IN_PIECES.includes(name),
}));
