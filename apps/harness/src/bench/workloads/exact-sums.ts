// The sums that the device makes with integers: of doubles, and exact ones of floats.
import { f32, f64 } from '@gridlaunch/launch-core';
import { exclusiveSum, sum, transform } from '@gridlaunch/primitives';
import type { Fixture, SetUps, Trial } from '../fixture.ts';
import { checkFloatSums } from '../verify.ts';
import { floatsOf } from './streaming.ts';

/** The doubles are whole numbers of 20 bits, so that their sum is exact in any order. */
function summingDoubles({ gpu, hostKeys, keys }: Fixture): Trial {
  const [doubles, total] = [transform(keys, f64, 'f64(x >> 12)'), gpu.scalar(f64)];
  return {
    enqueue: () => sum(doubles, { out: total }),
    poison: () => total.write(-1),
    async verify() {
      const [found, expected] = [await total.read(), hostKeys.reduce((all, key) => all + (key >>> 12), 0)];
      return found === expected ? undefined : `the sum is ${found}, not ${expected}`;
    },
  };
}

export const EXACT_SUMS: SetUps = {
  'reduce-doubles-64': summingDoubles,
  'reduce-f32-exact'(fixture) {
    const [floats, total] = [floatsOf(fixture), fixture.out.keys.reinterpret(f32).scalarAt(0)];
    return {
      enqueue: () => sum(floats, { deterministic: true, out: total }),
      verify: async () => checkFloatSums(await floats.read(), { total: await total.read() }),
    };
  },
  'exclusive-sum-f32-exact'(fixture) {
    const [floats, sums] = [floatsOf(fixture), fixture.out.keys.reinterpret(f32)];
    return {
      enqueue: () => exclusiveSum(floats, { deterministic: true, out: sums }),
      verify: async () => checkFloatSums(await floats.read(), { before: await sums.read() }),
    };
  },
};
