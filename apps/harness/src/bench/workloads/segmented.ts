import { ops, segmentedReduce, segmentedSort } from '@gridlaunch/primitives';
import * as expected from '../expected.ts';
import { addendsOf, type SetUps } from '../fixture.ts';
import { checkCopy, checkSortedSegments } from '../verify.ts';

/** `lengthOf` gives a segment's length from a random word. */
function segmentedWorkloads(suffix: string, lengthOf: (word: number) => number): SetUps {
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
    [`segmented-reduce${suffix}`](fixture) {
      const [{ gpu, hostKeys, out }, { host, device }] = [fixture, addendsOf(fixture)];
      const offsets = offsetsOf(hostKeys);
      const [segments, totals] = [gpu.upload(offsets), out.keys.take(offsets.length - 1)];
      return {
        enqueue: () => segmentedReduce(device, segments, ops.sum, { out: totals }),
        verify: async () => checkCopy(expected.segmentSums(host, offsets), await totals.read()),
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

export const SEGMENTED: SetUps = {
  ...segmentedWorkloads('', () => 256),
  'segmented-reduce-rows'(fixture) {
    const { host, device } = addendsOf(fixture);
    const length = Math.min(256, host.length);
    const totals = fixture.out.keys.take(host.length / length);
    const offsets = Uint32Array.from({ length: totals.length + 1 }, (_, row) => row * length);
    return {
      enqueue: () => segmentedReduce(device, { length }, ops.sum, { out: totals }),
      verify: async () => checkCopy(expected.segmentSums(host, offsets), await totals.read()),
    };
  },
  ...segmentedWorkloads('-tiny', (word) => 1 + (word % 7)),
  ...segmentedWorkloads('-skewed', (word) => Math.ceil(2 ** 32 / (word + 1))),
  ...segmentedWorkloads('-single', () => Infinity),
};
