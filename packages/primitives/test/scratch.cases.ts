// Narrow keys and small tiles, whose statuses alone could pass the bounds on scratch.
import { u8, u32 } from '@gridlaunch/launch-core';
import { argsort, selectIf, sort, sortPairs } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, indices, randomWords } from '@gridlaunch/testing';

const LENGTH = 2 ** 20 + 1;
const randomBytes = (seed) => Uint8Array.from(randomWords(LENGTH, seed));

function withinBound(gpu, bound, inputBytes, call) {
  gpu.trim();
  const result = call();
  const ratio = (gpu.memory.peak - gpu.memory.used) / inputBytes;
  ensure(ratio <= bound, `the scratch is at most ${bound} times the inputs, not ${ratio}`);
  return result;
}

export default cases({
  async 'bytes are sorted in place within the bound, for any count'({ gpu }) {
    const bytes = randomBytes(1);
    for (const live of [LENGTH, 700_003, 5]) {
      const keys = gpu.upload(u8, bytes);
      const counted = keys.take(gpu.scalar(u32, live));
      withinBound(gpu, 1.3, LENGTH, () => sort(counted, { out: counted }));
      const expected = bytes.slice();
      expected.subarray(0, live).sort();
      equal(await keys.read(), expected);
    }
  },

  async 'pairs of bytes are sorted stably within the bound'({ gpu }) {
    const [keys, values] = [randomBytes(2), randomBytes(3)];
    const out = { keys: gpu.upload(u8, keys), values: gpu.upload(u8, values) };
    withinBound(gpu, 1.3, 2 * LENGTH, () => sortPairs(out.keys, out.values, { descending: true, out }));
    const buckets = Array.from({ length: 256 }, () => []);
    for (const [index, key] of keys.entries()) buckets[255 - key].push(values[index]);
    equal(await out.keys.read(), keys.toSorted().reverse());
    equal(await out.values.read(), Uint8Array.from(buckets.flat()));
  },

  'an argsort takes three copies of its keys, and a tenth more': {
    profiles: ['native'],
    async run({ gpu }) {
      for (const length of [2 ** 20, 2 ** 20 + 1]) {
        // XOR undoes itself, so the keys are their own order.
        const keys = indices(length).map((index) => (index < 2 ** 20 ? index ^ 0x5_5555 : index));
        using input = gpu.upload(keys);
        // A device that runs fewer than 8 threads in step has smaller tiles.
        using order = withTuning(gpu, { sort: { rowLanes: 8 } }, () =>
          withinBound(gpu, 3.1, keys.byteLength, () => argsort(input)),
        );
        equal(await order.read(), keys);
      }
    },
  },

  async 'keys are sorted whose statuses would not fit in a binding'({ openCramped }) {
    const gpu = await openCramped();
    for (const length of [3000, 4097]) {
      const keys = randomWords(length);
      const sorted = withTuning(gpu, { sort: { threads: 32, keys: 4 }, short: { maxLength: 0 } }, () =>
        sort(gpu.upload(keys)),
      );
      equal(await sorted.read(), keys.toSorted());
    }
  },

  async 'bytes are selected within the bound'({ gpu }) {
    const bytes = randomBytes(4);
    const input = gpu.upload(u8, bytes);
    const odd = withinBound(gpu, 0.02, LENGTH, () => selectIf(input, 'x % 2 == 1'));
    equal(
      await odd.read(),
      bytes.filter((byte) => byte % 2),
    );
  },
});
