// Narrow keys, whose statuses alone could pass the bound on a sort's scratch.
import { u8, u32 } from '@gridlaunch/launch-core';
import { sort, sortPairs } from '@gridlaunch/primitives';
import { cases, ensure, equal, randomWords } from '@gridlaunch/testing';

const LENGTH = 2 ** 20 + 1;
const randomBytes = (seed) => Uint8Array.from(randomWords(LENGTH, seed));

function withinBound(gpu, inputBytes, call) {
  gpu.trim();
  const result = call();
  const ratio = (gpu.memory.peak - gpu.memory.used) / inputBytes;
  ensure(ratio <= 1.3, `scratch of at most 1.3 times the inputs, not ${ratio}`);
  return result;
}

export default cases({
  async 'bytes are sorted in place within the bound, for any count'({ gpu }) {
    const bytes = randomBytes(1);
    for (const live of [LENGTH, 700_003, 5]) {
      const keys = gpu.upload(u8, bytes);
      const counted = keys.take(gpu.scalar(u32, live));
      withinBound(gpu, LENGTH, () => sort(counted, { out: counted }));
      const expected = bytes.slice();
      expected.subarray(0, live).sort();
      equal(await keys.read(), expected);
    }
  },

  async 'pairs of bytes are sorted stably within the bound'({ gpu }) {
    const [keys, values] = [randomBytes(2), randomBytes(3)];
    const out = { keys: gpu.upload(u8, keys), values: gpu.upload(u8, values) };
    withinBound(gpu, 2 * LENGTH, () => sortPairs(out.keys, out.values, { descending: true, out }));
    const buckets = Array.from({ length: 256 }, () => []);
    for (const [index, key] of keys.entries()) buckets[255 - key].push(values[index]);
    equal(await out.keys.read(), keys.toSorted().reverse());
    equal(await out.values.read(), Uint8Array.from(buckets.flat()));
  },
});
