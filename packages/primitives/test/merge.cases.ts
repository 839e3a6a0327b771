import { hostAssertionsEnabled } from '@gridlaunch/debug-levels';
import { u32 } from '@gridlaunch/launch-core';
import { merge, mergePairs, mergeSort, mergeSortPairs, setIntersection } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, indices, POISON, randomWords, rejects } from '@gridlaunch/testing';
import { doubles, floats, orderOf, records, signedShorts, vectors, words } from './kinds.ts';
import { orderBy, pick, properties, SMALL_TILES } from './properties.ts';

const own = (kind) => ({ ...kind, order: orderOf() });
// Sets take −0 and +0 as equal.
const searched = (kind) => ({ ...kind, order: (a, b) => (a === b ? 0 : orderOf()(a, b)) });
// These tell apart items that they call equal, which shows whether the order of those is kept.
const byLowBits = { ...words, less: '(a & 63) > (b & 63)', order: (a, b) => (b & 63) - (a & 63) };
const byId = { ...records, less: 'a.id < b.id', order: (a, b) => a.id - b.id };

const twoSorted = (draw, kind) => [
  draw.sorted(kind, draw.length, kind.order),
  draw.sorted(kind, draw.words(1)[0] % (2 * draw.length + 2), kind.order),
];

/** The loop of C++'s set operations. */
const setOperation = (name, { onlyA, both, onlyB }, kinds = [byLowBits]) => ({
  kinds,
  inputs: twoSorted,
  call: (a, [first, second], options, { less }) => a[name](first, second, less, options),
  expect([a, b], { order }) {
    const kept = [];
    for (let [i, j] = [0, 0]; i < a.length || j < b.length; ) {
      const sign = j === b.length ? -1 : i === a.length ? 1 : order(a[i], b[j]);
      if (sign < 0 ? onlyA : sign === 0 && both) kept.push(a[i]);
      if (sign > 0 && onlyB) kept.push(b[j]);
      if (sign <= 0) i++;
      if (sign >= 0) j++;
    }
    return kept;
  },
});

export default [
  ...properties({
    mergeSort: {
      kinds: [byLowBits, own(floats), own(signedShorts), byId],
      inputs: (draw, kind) => [draw.items(kind)],
      call: (a, [keys], options, { less }) => a.mergeSort(keys, less, options),
      expect: ([keys], { order }) => keys.toSorted(order),
      inPlace: ([keys]) => keys,
    },
    mergeSortPairs: {
      kinds: [byLowBits, own(doubles)],
      inputs: (draw, kind) => [draw.items(kind), draw.random(vectors)],
      call: (a, [keys, values], options, { less }) => a.mergeSortPairs(keys, values, less, options),
      expect([keys, values], { order }) {
        const sorted = orderBy(keys, order);
        return { keys: pick(keys, sorted), values: pick(values, sorted) };
      },
      inPlace: ([keys, values]) => ({ keys, values }),
    },
    merge: {
      kinds: [byLowBits, own(floats), byId],
      inputs: twoSorted,
      call: (a, [first, second], options, { less }) => a.merge(first, second, less, options),
      expect: ([a, b], { order }) => [...a, ...b].sort(order),
    },
    mergePairs: {
      kinds: [own(floats)],
      inputs: (draw, kind) => twoSorted(draw, kind).flatMap((keys) => [keys, draw.random(words, keys.items.length)]),
      call: (a, inputs, options) => a.mergePairs(...inputs, options),
      expect([keysA, valuesA, keysB, valuesB], { order }) {
        const sorted = orderBy([...keysA, ...keysB], order);
        return { keys: pick([...keysA, ...keysB], sorted), values: pick([...valuesA, ...valuesB], sorted) };
      },
    },
    setUnion: setOperation('setUnion', { onlyA: true, both: true, onlyB: true }, [byLowBits, searched(doubles), byId]),
    setIntersection: setOperation('setIntersection', { both: true }),
    setDifference: { ...setOperation('setDifference', { onlyA: true }), inPlace: ([a]) => a },
    setSymmetricDifference: setOperation('setSymmetricDifference', { onlyA: true, onlyB: true }),
  }),

  ...cases({
    async 'a comparison that puts an item before itself fails the call, unless there are no items'({ gpu }) {
      const x = gpu.upload(u32, [1, 1, 2]);
      const none = x.take(gpu.scalar(u32, 0));
      const results = withTuning(gpu, SMALL_TILES, () => [
        mergeSort(x, 'a <= b'),
        mergeSort(x, 'a <= b', { out: gpu.upload(u32, [0, 0, 0]) }),
        mergeSortPairs(x, x, 'a <= b').values,
        ...(hostAssertionsEnabled ? [] : [merge(none, x, 'a <= b'), mergePairs(x, x, x, x, 'a <= b').keys]),
      ]);
      const errors = await Promise.all(results.map((each) => rejects(each.read(), 'device-raised', /before itself/)));
      for (const { raised } of errors) equal(raised, 'notAnOrder');
      equal(await withTuning(gpu, SMALL_TILES, () => mergeSort(none, 'a <= b')).read(), []);
    },

    async 'each workgroup merges many tiles, and more workgroups take those that it cannot'({ gpu }) {
      // With 48 items to a tile, these give a workgroup two or three tiles, then the most that it can take, and then more.
      for (const length of [60_001, 512 * 63 * 48, 512 * 63 * 48 + 1]) {
        const keys = randomWords(length, length).map((word) => word >>> 14);
        const [a, b] = [keys.slice(0, length >> 2).sort(), keys.slice(length >> 2).sort()];
        const merged = withTuning(gpu, SMALL_TILES, () => merge(gpu.upload(a), gpu.upload(b)));
        equal(await merged.read(), keys.sort(), `${length} items`);
      }
    },

    async 'inputs that are not sorted damage nothing but the result'({ gpu, poisoned }) {
      const [a, b] = [
        gpu.upload(randomWords(20_000).map((word) => word % 4)),
        gpu.upload(indices(100).map((index) => index % 4)),
      ];
      const room = poisoned(u32, 20_200);
      const common = setIntersection(a, b, { out: room.subarray(0, 100) });
      const count = common.count.read();
      if (hostAssertionsEnabled) await rejects(count, 'assertion-failed');
      else ensure((await count) <= 100, 'the count is within the capacity');
      equal(await room.subarray(100).read(), Array(20_100).fill(POISON));
      const merged = merge(a, b, { out: room }).read();
      await (hostAssertionsEnabled ? rejects(merged, 'assertion-failed') : merged);
      equal(await room.subarray(20_100).read(), Array(100).fill(POISON));
    },
  }),
];
