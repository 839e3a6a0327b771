import { hostAssertionsEnabled } from '@gridlaunch/debug-levels';
import { defineKernel, f32, i32, output, struct, u32, vec } from '@gridlaunch/launch-core';
import { withTuning } from '@gridlaunch/primitives/tuning';
import {
  argsortReference,
  awkwardFloats,
  bitsOf,
  cases,
  equal,
  gatherBits,
  indices,
  inEveryMode,
  lengthsAround,
  POISON,
  randomFloats,
  randomIntegers,
  randomWords,
  rejects,
} from '@gridlaunch/testing';
import { argsort, sort, sortPairs } from './algorithms.ts';

/** Checks the three sorts, bit for bit. The values are floats of any bits, NaNs too. */
async function checkSorts(gpu, keys, order = {}, tuning = {}) {
  const what = `${keys.length} in a ${keys.constructor.name}, ${JSON.stringify({ ...order, ...tuning })}`;
  const values = awkwardFloats(keys.length, 99);
  const expected = argsortReference(keys, order);
  await gpu.scope(async () => {
    const input = gpu.upload(keys);
    const [sorted, pairs, positions] = withTuning(gpu, tuning, () => [
      sort(input, order),
      sortPairs(input, gpu.upload(values), order),
      argsort(input, order),
    ]);
    equal(bitsOf(await sorted.read()), gatherBits(keys, expected), `sort of ${what}`);
    equal(bitsOf(await pairs.keys.read()), gatherBits(keys, expected), `sortPairs' keys of ${what}`);
    equal(bitsOf(await pairs.values.read()), gatherBits(values, expected), `sortPairs' values of ${what}`);
    equal(await positions.read(), expected, `argsort of ${what}`);
    equal(bitsOf(await input.read()), bitsOf(keys), 'the input');
  });
}

/** Few enough different keys that an unstable pass shows, in every byte. */
const repeating = (length) => randomWords(length).map((word) => word & 0x8307_4183);

const plain = cases({
  async 'every length around a tile'({ gpu }) {
    for (const length of lengthsAround(256, 704, 1408, 2816, 3328, 11_264, 22_528))
      await checkSorts(gpu, randomWords(length, length), {}, { short: { maxLength: 0 } });
    for (const length of lengthsAround(1152, 1792, 4096)) await checkSorts(gpu, randomWords(length, length));
  },

  async 'a window of bits'({ gpu }) {
    const keys = randomWords(12_001);
    for (const [beginBit, endBit] of [
      [0, 8],
      [0, 9],
      [5, 22],
      [31, 32],
      [1, 32],
      [7, 7],
      [32, 32],
    ]) {
      await checkSorts(gpu, keys, { beginBit, endBit, descending: beginBit === 5 });
    }
  },

  async 'in place, with any number of passes'({ gpu }) {
    const keys = randomWords(12_001);
    for (const endBit of [0, 1, 16, 20, 32]) {
      const expected = argsortReference(keys, { endBit });
      const [alone, paired, values, replaced] = [keys, keys, indices(keys.length), keys].map((items) =>
        gpu.upload(items),
      );
      equal(sort(alone, { out: alone, endBit }), alone);
      const { keys: sortedKeys } = sortPairs(paired, values, { out: { values }, endBit });
      argsort(replaced, { out: replaced, endBit });
      for (const result of [alone, sortedKeys])
        equal(await result.read(), gatherBits(keys, expected), `keys by ${endBit} bits`);
      for (const result of [values, replaced]) equal(await result.read(), expected, `indices by ${endBit} bits`);
      equal(await paired.read(), keys);
    }
  },

  async 'values of any type'({ gpu }) {
    const keys = repeating(12_001);
    const order = argsortReference(keys);
    const Particle = struct({ position: vec(f32, 3), id: i32, mass: f32 });
    const particles = Array.from(keys, (_, id) => ({ position: [id, -id, 0.5], id, mass: id / 4 }));
    const wide = new Float64Array(keys.length).map((_, index) => index / 3);
    const input = gpu.upload(keys);
    for (const faults of [{}, { missRanks: { every: 2 } }]) {
      const { values } = withTuning(gpu, { faults }, () => sortPairs(input, gpu.upload(Particle, particles)));
      equal(
        await values.read(),
        Array.from(order, (index) => particles[index]),
      );
    }
    equal(
      await sortPairs(input, gpu.upload(wide)).values.read(),
      Float64Array.from(order, (index) => wide[index]),
    );
  },

  async 'subarrays of one buffer, with their neighbours untouched'({ poisoned }) {
    const keys = repeating(11_001);
    const whole = poisoned(u32, 30_000);
    const input = whole.subarray(3, 3 + keys.length);
    input.write(keys);
    equal((await sort(input, { out: whole.subarray(11_005) }).read()).length, keys.length);
    const expected = new Uint32Array(whole.length).fill(POISON);
    expected.set(keys, 3);
    expected.set(keys.toSorted(), 11_005);
    equal(await whole.read(), expected);
  },

  async 'keys and values interleaved in the caller’s buffer'({ gpu }) {
    const keys = repeating(5001);
    const records = gpu.upload(
      Uint32Array.from({ length: 2 * keys.length }, (_, at) => (at % 2 ? at >> 1 : keys[at >> 1])),
    );
    const field = (byteOffset) => gpu.wrap(records.buffer, u32, { byteOffset, stride: 8, length: keys.length });
    const out = { keys: field(0), values: field(4) };
    sortPairs(out.keys, out.values, { out });
    equal(
      await records.read(),
      Array.from(argsortReference(keys)).flatMap((index) => [keys[index], index]),
    );
  },

  async 'the first count items, with count written by a kernel'({ gpu, poisoned }) {
    const setCount = defineKernel({
      name: 'setCount',
      params: { count: output(u32), live: u32 },
      code: 'fn main() { count[0] = live; }',
    });
    const keys = repeating(25_000);
    const count = gpu.scalar(u32);
    for (const live of [0, 1, 10_241, 25_000, 99_999]) {
      const order = argsortReference(keys.subarray(0, live));
      const storage = gpu.upload(keys);
      const input = storage.take(count);
      const drawArgs = poisoned(u32, 4);
      gpu.launch(setCount, { items: 1 }, { count, live });
      const positions = argsort(input, { out: poisoned(u32, 30_000).take(drawArgs.scalarAt(1)) });
      const pairs = sortPairs(input, gpu.upload(indices(keys.length)));
      sort(input, { out: storage });
      if (hostAssertionsEnabled && live > keys.length) {
        await Promise.all([positions, pairs.values, storage].map((each) => rejects(each.read(), 'assertion-failed')));
        continue;
      }
      equal(await positions.read(), order, `argsort of ${live}`);
      equal(await drawArgs.read(), [POISON, order.length, POISON, POISON]);
      equal(await pairs.values.read(), order, `sortPairs of ${live}`);
      equal(await storage.read(), [...gatherBits(keys, order), ...keys.subarray(live)], `sort of ${live}`);
    }
  },

  async 'tiles that never publish their status are counted by those behind them'({ gpu, isHardware }) {
    for (const stall of [
      { every: 2 },
      { every: 3, offset: 2 },
      { every: 512, offset: 1 },
      { every: 2 ** 31 },
      { every: 1 },
    ]) {
      const length = isHardware ? 600_001 : stall.every === 1 ? 21_001 : 42_001;
      await checkSorts(gpu, repeating(length), {}, { sort: { spins: 2 }, faults: { stall } });
    }
  },

  async 'tiles whose atomics resolve out of order are ranked again'({ gpu, isHardware }) {
    for (const missRanks of [{ every: 1 }, { every: 3, offset: 1 }]) {
      for (const keys of [repeating(isHardware ? 600_001 : 32_001), randomWords(32_001)]) {
        await checkSorts(gpu, keys, {}, { faults: { missRanks } });
      }
    }
  },

  async 'workgroups that take several tiles, which stall, miss their ranks or only copy'({ gpu, isHardware }) {
    const sort = { threads: 64, keys: 5, spins: 2, maxWorkgroups: 3 };
    const faults = { stall: { every: 3 }, missRanks: { every: 4, offset: 1 } };
    const length = isHardware ? 100_001 : 6401;
    await checkSorts(gpu, randomWords(length), {}, { sort });
    await checkSorts(gpu, repeating(length), { descending: true }, { sort, faults });
    await checkSorts(
      gpu,
      randomWords(length).map((key) => key & 0xff00ff),
      {},
      { sort, faults },
    );
  },
});

/** These test what the kernels make of their input. Another stream or a graph would run the very same WGSL on it. */
const ofKernels = cases({
  async 'a large input'({ gpu, isHardware }) {
    await checkSorts(gpu, randomWords(isHardware ? 2_000_003 : 200_003));
    const keys = randomWords(isHardware ? 20_000_003 : 1_001_000);
    equal(await sort(gpu.upload(keys)).read(), keys.toSorted());
  },

  async 'equal keys keep their order, descending too'({ gpu }) {
    const length = 30_001;
    const ascending = indices(length);
    const inputs = [
      repeating(length),
      new Uint32Array(length),
      new Uint32Array(length).fill(0xffff_ffff),
      ascending,
      ascending.toReversed(),
    ];
    for (const keys of inputs) for (const descending of [false, true]) await checkSorts(gpu, keys, { descending });
  },

  async 'keys of which most have one digit, also if the lanes are out of order'({ gpu }) {
    const others = [1, 2, 3].map((seed) => randomWords(30_001, seed));
    const sparse = randomWords(30_001, 4).map((word, index) => others.reduce((all, each) => all & each[index], word));
    for (const keys of [sparse, sparse.map((word) => word ^ 0x5aff_c301)]) {
      await checkSorts(gpu, keys);
      const sorted = withTuning(gpu, { faults: { scrambleLanes: true } }, () => sort(gpu.upload(keys)));
      equal(await sorted.read(), keys.toSorted());
    }
  },

  async 'digits that all keys share, before, between and after others'({ gpu }) {
    for (const shared of [0xff, 0xff00, 0xff_0000, 0xff_ff00, 0xff00_00ff]) {
      const keys = repeating(30_001).map((word) => word | shared);
      await checkSorts(gpu, keys);
      // One key that differs is enough to need the pass.
      await checkSorts(gpu, keys.with(29_999, 0));
    }
  },

  async 'signed keys'({ gpu }) {
    const keys = randomIntegers(20_001);
    keys.set([2 ** 31 - 1, -(2 ** 31), 0, -1, 0]);
    for (const descending of [false, true]) await checkSorts(gpu, keys, { descending });
  },

  async 'float keys: −0 before +0, NaN last in both directions, and all bits kept'({ gpu }) {
    equal(await sort(gpu.upload(f32, [2.5, -1, 0, -7])).read(), [-7, -1, 0, 2.5]);
    equal(await sort(gpu.upload(f32, [0, NaN, -0, Infinity, -Infinity]), { descending: true }).read(), [
      Infinity,
      0,
      -0,
      -Infinity,
      NaN,
    ]);
    const awkward = awkwardFloats(20_001);
    equal(await sort(gpu.upload(awkward)).read(), awkward.toSorted());
    for (const keys of [awkward, randomFloats(20_001).map((key) => (key > 0.9 ? NaN : key))]) {
      for (const descending of [false, true]) await checkSorts(gpu, keys, { descending });
    }
  },

  async 'floats with a NaN in some tiles, of the usual bits or others'({ gpu }) {
    for (const bits of [0x7fc00000, 0xffc00000, 0x7f800001, 0xff800001]) {
      const keys = randomFloats(30_000);
      keys.set([Infinity, -Infinity], 100);
      for (const at of [12_000, 12_001, 29_999]) bitsOf(keys)[at] = bits + (at % 2) * Number(bits !== 0x7fc00000);
      for (const descending of [false, true]) {
        await checkSorts(gpu, keys, { descending }, descending ? { sort: { keys: 4, maxWorkgroups: 2 } } : {});
      }
    }
  },

  async 'the highest keys keep their places before the filler of a last tile whose ranks miss'({ gpu }) {
    const keys = randomWords(5003).map((key) => (key % 3 ? key | 0xff : 2 ** 32 - 1 - (key % 2)));
    await checkSorts(gpu, keys, {}, { faults: { missRanks: { every: 1 } } });
  },

  async 'rows wider than the device runs in step, with lanes scrambled and tiles stalled'({ gpu }) {
    const tuning = { sort: { rowLanes: 128, spins: 2 }, faults: { scrambleLanes: true, stall: { every: 2 } } };
    await checkSorts(gpu, repeating(32_001), { descending: true }, tuning);
  },
});

export default [...inEveryMode(plain), ...ofKernels];
