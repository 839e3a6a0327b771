// The workloads that sort, or work on what is sorted.
import { type DeviceArray, f32, type U32, u32, u64, wgsl } from '@gridlaunch/launch-core';
import {
  fill,
  lowerBound,
  merge,
  mergeSort,
  setUnion,
  sort,
  sortPairs,
  topK,
  transform,
  zipped,
} from '@gridlaunch/primitives';
import { POISON } from '@gridlaunch/testing';
import * as expected from '../expected.ts';
import type { Fixture, SetUps, Workload } from '../fixture.ts';
import {
  checkCopy,
  checkLowerBounds,
  checkSortedFloats,
  checkSortedKeys,
  checkSortedPairs,
  checkSortedWide,
} from '../verify.ts';

const BEST = 100;

const MIX = wgsl`
  fn mixed(word: u32) -> u32 {
    let x = (word ^ (word >> 16)) * 0x7feb352d;
    let y = (x ^ (x >> 15)) * 0x846ca68b;
    return y ^ (y >> 16);
  }`;

/** A sort of the keys that `derive` makes from the random ones. */
function sortOf(derive: (keys: DeviceArray<U32>) => DeviceArray<U32>): Workload['setUp'] {
  return ({ keys, out }) => {
    const input = derive(keys);
    return {
      enqueue: () => sort(input, { out: out.keys }),
      verify: async () => checkSortedKeys(await input.read(), await out.keys.read()),
    };
  };
}

function sortedHalves({ keys }: Fixture): [DeviceArray<U32>, DeviceArray<U32>] {
  const middle = Math.floor(keys.length / 2);
  return [sort(keys.subarray(0, middle)), sort(keys.subarray(middle))];
}

export const SORTING: SetUps = {
  'sort-keys': ({ hostKeys, keys, out }) => ({
    enqueue: () => sort(keys, { out: out.keys }),
    verify: async () => checkSortedKeys(hostKeys, await out.keys.read()),
  }),
  'sort-keys-f32'({ keys, out }) {
    const [floats, sorted] = [transform(keys, f32, 'f32(i32(x)) / 0x80000000'), out.keys.reinterpret(f32)];
    return {
      enqueue: () => sort(floats, { out: sorted }),
      verify: async () => checkSortedFloats(await floats.read(), await sorted.read()),
    };
  },
  'sort-keys-anded': sortOf((keys) =>
    transform(keys, u32, wgsl`${MIX} return x & mixed(x) & mixed(x + 1) & mixed(x + 2);`),
  ),
  'sort-keys-sorted': sortOf((keys) => sort(keys)),
  'sort-keys-equal': sortOf((keys) => transform(keys, u32, '0x12345678')),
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
