// The workloads that sort, or work on what is sorted.
import { type DeviceArray, type F32, f32, type U32, u32, vec, wgsl } from '@gridlaunch/launch-core';
import {
  argsort,
  counting,
  fill,
  lowerBound,
  merge,
  mergeSort,
  segmentedTopKPairs,
  setUnion,
  sort,
  sortPairs,
  topK,
  transform,
  zipped,
} from '@gridlaunch/primitives';
import * as expected from '../expected.ts';
import type { Fixture, SetUps, Workload } from '../fixture.ts';
import {
  checkArgsort,
  checkCopy,
  checkLowerBounds,
  checkSortedFloats,
  checkSortedKeys,
  checkSortedPairs,
  checkTopOfRows,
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

/** Makes floats from −1 to 1 of the keys. */
function unitFloats(keys: DeviceArray<U32>): DeviceArray<F32> {
  return transform(keys, f32, 'f32(i32(x)) / 0x80000000');
}

/** The best `wanted` floats of each row, with their indices. */
function topOfRows(wanted: number, rowLength: number): Workload['setUp'] {
  return ({ gpu, keys, out }) => {
    const [floats, indices] = [unitFloats(keys), counting(gpu, keys.length)];
    const [k, length] = [Math.min(wanted, keys.length), Math.min(rowLength, keys.length)];
    const results = (k * keys.length) / length;
    const best = { keys: out.keys.take(results).reinterpret(f32), values: out.values.take(results) };
    return {
      enqueue: () => segmentedTopKPairs(floats, indices, { length }, k, { out: best }),
      verify: async () =>
        checkTopOfRows(await floats.read(), length, k, await best.keys.read(), await best.values.read()),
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
    const [floats, sorted] = [unitFloats(keys), out.keys.reinterpret(f32)];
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
  // Sorts two columns of 16-byte items. Each item is made from its position in the input, so the result shows where it
  // came from.
  'sort-columns'({ gpu, hostKeys, keys, values, out }) {
    const Quad = vec(u32, 4);
    const columns = { a: transform(values, Quad, 'x + vec4u(0, 1, 2, 3)'), b: transform(values, Quad, '~vec4(x)') };
    const moved = { a: gpu.alloc(Quad, keys.length), b: gpu.alloc(Quad, keys.length) };
    return {
      enqueue: () => sortPairs(keys, columns, { out: { keys: out.keys, values: moved } }),
      poison: () => [fill(moved.a, [0, 0, 0, 0]), fill(moved.b, [0, 0, 0, 0])],
      async verify() {
        const whole = 'all(x.a == x.a.x + vec4u(0, 1, 2, 3)) && all(x.b == ~vec4(x.a.x))';
        using positions = transform(zipped(moved), u32, `select(~0u, x.a.x, ${whole})`);
        return checkSortedPairs(hostKeys, await out.keys.read(), await positions.read());
      },
    };
  },
  'sort-keys-counted'({ gpu, hostKeys, keys, out }) {
    const live = Math.ceil(keys.length / 256);
    const [counted, sorted] = [keys.take(gpu.scalar(u32, live)), out.keys.take(gpu.scalar(u32))];
    return {
      enqueue: () => sort(counted, { out: sorted }),
      verify: async () => checkSortedKeys(hostKeys.subarray(0, live), await sorted.read()),
    };
  },
  'argsort-f32'({ keys, out }) {
    const floats = unitFloats(keys);
    return {
      enqueue: () => argsort(floats, { out: out.values }),
      verify: async () => checkArgsort(await floats.read(), await out.values.read()),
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
  'top-50-of-rows': topOfRows(50, 131_072),
  'top-8-of-rows': topOfRows(8, 256),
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
