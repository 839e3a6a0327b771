// The descent through the tree of minima, for one range and for many.
import { f32, f64, i8, i32, u32 } from '@gridlaunch/launch-core';
import { counting, segmentedTopK, segmentedTopKPairs, topKPairs } from '@gridlaunch/primitives';
import { cases, equal, indices, randomFloats, randomWords } from '@gridlaunch/testing';
import { orderOf } from './kinds.ts';
import { orderBy } from './properties.ts';

/** Each makes many candidates pass a threshold, or tie with it. */
const PATTERNS = {
  random: (length) => randomFloats(length),
  ascending: (length) => Float32Array.from(indices(length)),
  descending: (length) => Float32Array.from(indices(length), (index) => -index),
  'three values': (length) => Float32Array.from(randomWords(length), (word) => word % 3),
  'all NaN': (length) => new Float32Array(length).fill(NaN),
  'high at every 32nd': (length) => Float32Array.from(indices(length), (index) => (index % 32 ? 0 : index)),
  'ascending within nodes that descend': (length) =>
    Float32Array.from(indices(length), (index) => (index % 32 ? index : 1e6 - index)),
};

/** The indices of the best `k` from `begin` up to `end`. */
const bestOf = (keys, begin, end, k, smallest = false) =>
  orderBy([...keys.subarray(begin, end)], orderOf(!smallest))
    .slice(0, k)
    .map((index) => begin + index);

async function checkSegments(
  gpu,
  what,
  keys,
  offsets,
  k,
  { smallest = false, segments = gpu.upload(u32, offsets) } = {},
) {
  const best = segmentedTopKPairs(gpu.upload(keys), counting(gpu, keys.length, { start: 1 }), segments, k, {
    smallest,
  });
  const expected = offsets.slice(1).flatMap((end, segment) => {
    const found = bestOf(keys, offsets[segment], end, k, smallest);
    return Array.from({ length: k }, (_, rank) => found[rank] ?? -1);
  });
  equal(
    await best.values.read(),
    expected.map((index) => index + 1),
    `the values of ${what}`,
  );
  equal(
    await best.keys.read(),
    expected.map((index) => keys[index] ?? (smallest ? Infinity : -Infinity)),
    `the keys of ${what}`,
  );
}

export default cases({
  async 'topK through three levels, for any count and any order of the keys'({ gpu }) {
    const length = 70_001;
    for (const [pattern, make] of Object.entries(PATTERNS)) {
      const keys = make(length);
      const order = bestOf(keys, 0, length, length);
      const stored = gpu.upload(keys);
      for (const [live, k] of [
        [length, 1],
        [length, 33],
        [length, 128],
        [32_768, 7],
        [1025, 7],
        [5, 7],
        [0, 7],
      ]) {
        const best = topKPairs(stored.take(gpu.scalar(u32, live)), counting(gpu, length), k);
        equal(
          await best.values.read(),
          order.filter((index) => index < live).slice(0, k),
          `${k} of ${live}, ${pattern}`,
        );
      }
    }
  },

  async 'topK of as many as the descent holds, and of one more'({ gpu }) {
    for (const keys of [PATTERNS.random(40_003), PATTERNS.ascending(40_003)])
      for (const k of [512, 513])
        equal(
          await topKPairs(gpu.upload(keys), counting(gpu, keys.length), k).values.read(),
          bestOf(keys, 0, keys.length, k),
        );
  },

  async 'segments that begin and end anywhere in the nodes of each level'({ gpu }) {
    const offsets = [3, 3, 4, 31, 64, 1088, 2143, 2150, 36_000, 36_864, 36_865, 70_656, 71_001];
    for (const [pattern, make] of Object.entries(PATTERNS)) await checkSegments(gpu, pattern, make(71_010), offsets, 9);
    const doubles = Float64Array.from(randomWords(71_010), (word) => 1 + (word % 5000) * 2 ** -50);
    await checkSegments(gpu, 'doubles', doubles, offsets, 50, { smallest: true });
  },

  async 'many short rows'({ gpu }) {
    const offsets = Array.from(indices(601), (row) => 70 * row);
    for (const pattern of ['random', 'three values', 'ascending'])
      for (const k of [1, 8])
        await checkSegments(gpu, pattern, PATTERNS[pattern](42_000), offsets, k, { segments: { length: 70 } });
  },

  async 'tiny segments, and a large k, which are sorted'({ gpu }) {
    await checkSegments(
      gpu,
      'tiny segments',
      PATTERNS['three values'](3000),
      Array.from(indices(900), (row) => 3 * row + (row % 3)),
      3,
    );
    await checkSegments(gpu, 'a large k', PATTERNS.random(3000), [0, 500, 3000], 600, { smallest: true });
  },

  async 'each type has its own padding, and k may be zero'({ gpu }) {
    const segments = gpu.upload(u32, [0, 1]);
    for (const [type, lowest, highest] of [
      [i8, -128, 127],
      [i32, -(2 ** 31), 2 ** 31 - 1],
      [f64, -Infinity, Infinity],
    ]) {
      const keys = gpu.upload(type, Array(70).fill(-5));
      equal(await segmentedTopK(keys, segments, 2).read(), [-5, lowest]);
      equal(await segmentedTopK(keys, segments, 2, { smallest: true }).read(), [-5, highest]);
    }
    equal(await segmentedTopK(gpu.alloc(f32, 70), segments, 0).read(), []);
  },
});
