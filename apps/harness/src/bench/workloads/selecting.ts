// The workloads that select items, or find runs.
import { type DeviceArray, type U32, u32 } from '@gridlaunch/launch-core';
import {
  inclusiveSumByKey,
  ops,
  partition,
  reduceByKey,
  runLengthEncode,
  selectIf,
  transform,
} from '@gridlaunch/primitives';
import * as expected from '../expected.ts';
import type { Fixture, SetUps } from '../fixture.ts';
import { checkCopy } from '../verify.ts';

/** Random bits, whose runs are two long on average. */
function bitsOf({ keys }: Fixture): DeviceArray<U32> {
  return transform(keys, u32, 'x & 1');
}

/** The keys' high halves, whose runs have sums that fit. */
function halvesOf({ keys }: Fixture): DeviceArray<U32> {
  return transform(keys, u32, 'x >> 16');
}

export const SELECTING: SetUps = {
  'select-half'({ gpu, hostKeys, keys, out }) {
    const selected = out.keys.take(gpu.scalar(u32));
    return {
      enqueue: () => selectIf(keys, '(x & 1) == 1', { out: selected }),
      verify: async () => checkCopy(expected.withParity(hostKeys, 1), await selected.read()),
    };
  },
  'partition-half'({ gpu, hostKeys, keys, out }) {
    const parts = { selected: out.keys.take(gpu.scalar(u32)), rejected: out.values.take(gpu.scalar(u32)) };
    return {
      enqueue: () => partition(keys, '(x & 1) == 1', { out: parts }),
      verify: async () =>
        checkCopy(expected.withParity(hostKeys, 1), await parts.selected.read()) ??
        checkCopy(expected.withParity(hostKeys, 0), await parts.rejected.read()),
    };
  },
  'sum-by-key'(fixture) {
    const [{ hostKeys, out }, bits, halves] = [fixture, bitsOf(fixture), halvesOf(fixture)];
    return {
      enqueue: () => inclusiveSumByKey(bits, halves, { out: out.keys }),
      verify: async () => checkCopy(expected.sumsWithinRuns(hostKeys), await out.keys.read()),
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
    const [{ gpu, hostKeys, out }, bits, halves] = [fixture, bitsOf(fixture), halvesOf(fixture)];
    const count = gpu.scalar(u32);
    const runs = { keys: out.keys.take(count), values: out.values.take(count) };
    return {
      enqueue: () => reduceByKey(bits, halves, ops.sum, { out: runs }),
      async verify() {
        const right = expected.runTotals(hostKeys, (key) => key >>> 16);
        return checkCopy(right.bits, await runs.keys.read()) ?? checkCopy(right.totals, await runs.values.read());
      },
    };
  },
};
