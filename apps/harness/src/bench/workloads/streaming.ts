// The workloads that read each item once, and write at most one.
import { type DeviceArray, type F32, f32, i32, u32, wgsl } from '@gridlaunch/launch-core';
import { copy, exclusiveSum, gather, histogramEven, mapped, sum, transform, zipped } from '@gridlaunch/primitives';
import * as expected from '../expected.ts';
import { addendsOf, type Fixture, type SetUps } from '../fixture.ts';
import { checkCopy, checkExclusiveSum, checkFloatSums, checkSum } from '../verify.ts';

/** Odd numbers from −15 to 15. Their sums stay small, and so are exact in any order. */
export function floatsOf({ keys }: Fixture): DeviceArray<F32> {
  return transform(keys, f32, 'f32(x & 15) * 2 - 15');
}

/** A gather by random indices, which are checked unless `missing` is given. */
function gatherOf(missing?: number): SetUps[string] {
  return ({ hostKeys, keys, out }) => {
    const indices = transform(keys, u32, wgsl`x % ${u32(keys.length)}`);
    return {
      enqueue: () => gather(keys, indices, { out: out.keys, missing }),
      verify: async () =>
        checkCopy(
          hostKeys.map((key) => hostKeys[key % hostKeys.length] as number),
          await out.keys.read(),
        ),
    };
  };
}

function summing(wrap: boolean): SetUps[string] {
  return (fixture) => {
    const [{ host, device }, total] = [addendsOf(fixture), fixture.out.keys.scalarAt(0)];
    return { enqueue: () => sum(device, { out: total, wrap }), verify: async () => checkSum(host, await total.read()) };
  };
}

function scanning(wrap: boolean): SetUps[string] {
  return (fixture) => {
    const [{ host, device }, sums] = [addendsOf(fixture), fixture.out.keys];
    return {
      enqueue: () => exclusiveSum(device, { out: sums, wrap }),
      verify: async () => checkExclusiveSum(host, await sums.read()),
    };
  };
}

export const STREAMING: SetUps = {
  copy: ({ hostKeys, keys, out }) => ({
    enqueue: () => copy(keys, out.keys),
    verify: async () => checkCopy(hostKeys, await out.keys.read()),
  }),
  reduce: summing(false),
  'reduce-wrapping': summing(true),
  'reduce-f32'(fixture) {
    const [floats, total] = [floatsOf(fixture), fixture.out.keys.reinterpret(f32).scalarAt(0)];
    return {
      enqueue: () => sum(floats, { out: total }),
      verify: async () => checkFloatSums(await floats.read(), { total: await total.read() }),
    };
  },
  'fused-dot': ({ hostKeys, keys, values, out }) => ({
    enqueue() {
      using pairs = zipped({ key: keys, value: values });
      using products = mapped(pairs, u32, '(x.key * x.value) >> 31');
      sum(products, { out: out.keys.scalarAt(0) });
    },
    verify: async () =>
      checkSum(
        hostKeys.map((key, index) => Math.imul(key, index) >>> 31),
        await out.keys.scalarAt(0).read(),
      ),
  }),
  transform: ({ hostKeys, keys, out }) => ({
    enqueue: () => transform(keys, u32, '3 * x + 1', { out: out.keys }),
    verify: async () => checkCopy(expected.tripledPlusOne(hostKeys), await out.keys.read()),
  }),
  gather: gatherOf(),
  'gather-unchecked': gatherOf(0),
  'exclusive-sum': scanning(false),
  'exclusive-sum-wrapping': scanning(true),
  'exclusive-sum-f32'(fixture) {
    const [floats, sums] = [floatsOf(fixture), fixture.out.keys.reinterpret(f32)];
    return {
      enqueue: () => exclusiveSum(floats, { out: sums }),
      verify: async () => checkFloatSums(await floats.read(), { before: await sums.read() }),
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
};
