// Sorts of 64-bit keys, whose passes the device chooses from the keys.
import { u32 } from '@gridlaunch/launch-core';
import { argsort, mapped, sort, sortPairs } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, equal, indices, randomWords } from '@gridlaunch/testing';
import { orderOf } from './kinds.ts';
import { orderBy } from './properties.ts';

const SMALL = { short: { maxLength: 0 }, sort: { threads: 64, keys: 5, maxWorkgroups: 3, minHybridLength: 0 } };
const BLIND = { ...SMALL, faults: { blindSample: true } };
const LENGTH = 6001;

/** `keyOf` gives a key from 64 random bits and its index. */
function keysOf(keyOf, length = LENGTH, Kind = BigUint64Array) {
  const bits = new BigUint64Array(randomWords(2 * length, length).buffer);
  return Kind.from(Array.from(bits, keyOf));
}

const bitsOf = (keys) => new BigUint64Array(keys.buffer, keys.byteOffset, keys.length);
const shift = (bits, by) => bits >> BigInt(by);
/** The highest `bytes` bytes have few values, so buckets are small only after one or two more. */
const crowdedFor = (bytes) => (bits) => bits & (shift(2n ** 64n - 1n, 8 * bytes) | 0x8080_8080_8080_8080n);

/** Checks pairs bit for bit, into new arrays and in place. */
async function checkPairs(gpu, what, keys, tuning, descending = false) {
  const order = orderBy([...keys], orderOf(descending));
  const expected = BigUint64Array.from(order, (index) => bitsOf(keys)[index]);
  await gpu.scope(async () => {
    const given = { keys: gpu.upload(keys), values: gpu.upload(indices(keys.length)) };
    for (const out of [{}, { values: given.values }]) {
      const pairs = withTuning(gpu, tuning, () => sortPairs(given.keys, given.values, { descending, out }));
      equal(bitsOf(await pairs.keys.read()), expected, `the keys of ${what}`);
      equal(await pairs.values.read(), order, `the values of ${what}`);
    }
    given.values.write(indices(keys.length));
    withTuning(gpu, tuning, () => sortPairs(given.keys, given.values, { descending, out: given }));
    equal(bitsOf(await given.keys.read()), expected, `the keys of ${what}, in place`);
    equal(await given.values.read(), order, `the values of ${what}, in place`);
  });
}

export default cases({
  async 'keys of every width, around any value'({ gpu }) {
    for (const width of [0, 1, 8, 9, 23, 32, 33, 35, 47, 50, 63, 64]) {
      const around = (bits) => BigInt.asUintN(64, 0x7fff_ffff_ffff_fff0n + shift(bits, 64 - width));
      await checkPairs(gpu, `${width} bits`, keysOf(around), SMALL, width % 2 === 1);
    }
  },

  async 'keys that need from one to all of their digits to leave small buckets'({ gpu }) {
    await checkPairs(gpu, 'a few keys', keysOf(crowdedFor(0), 700), SMALL);
    for (const bytes of [0, 1, 2, 3, 4, 5, 6, 8])
      await checkPairs(gpu, `${bytes} crowded bytes`, keysOf(crowdedFor(bytes)), SMALL, bytes % 2 === 1);
  },

  async 'skewed keys, and digits that all keys share'({ gpu }) {
    const few = keysOf((bits) => bits, 40);
    const inputs = {
      'few values': (bits) => few[bits % 40n],
      'a heavy tail': (bits) => shift(bits, bits % 64n),
      'pairs of equal keys': (_, index) => BigInt(index >> 1) * 0x9e37_79b9_7f4a_7c15n,
      'a gap in the middle': (bits) => bits & 0xffff_0000_00ff_00ffn,
      'one outlier': (bits, index) => (index === 4000 ? 2n ** 64n - 1n : shift(bits, 30)),
      sorted: (_, index) => BigInt(index) << 40n,
    };
    for (const [what, keyOf] of Object.entries(inputs)) await checkPairs(gpu, what, keysOf(keyOf), SMALL);
  },

  async 'buckets that the sample misses are finished from afar, or else by the fallback'({ gpu }) {
    // With a blind sample a bucket is a top byte. The lowest and highest keys also lie next to the tiles' padding.
    const withBucket = (top, size) => (bits, index) =>
      index < size
        ? (top << 56n) | (shift(bits, 8) & 0xff_ff00_0000_00ffn)
        : index < size + 4
          ? -BigInt(index % 2)
          : bits;
    for (const [top, size] of [
      [0n, 30],
      [7n, 70],
      [255n, 200],
      [7n, 3000],
    ])
      await checkPairs(gpu, `a bucket of ${size}`, keysOf(withBucket(top, size)), BLIND);
    for (const bytes of [1, 8]) await checkPairs(gpu, `${bytes} crowded bytes`, keysOf(crowdedFor(bytes)), BLIND);
    const odd = (bits) => crowdedFor(1)(bits) & 0xffff_00ff_ffff_ffffn;
    await checkPairs(gpu, 'an odd number of digits', keysOf(odd), BLIND, true);
  },

  async 'doubles of both signs, with zeros, infinities and NaNs that keep their bits'({ gpu }) {
    const keys = keysOf((bits) => Number(BigInt.asIntN(64, bits)) / 2 ** 63, LENGTH, Float64Array);
    await checkPairs(gpu, 'uniform doubles', keys, SMALL);
    keys.set([0, -0, Infinity, -Infinity, 5e-324, 0, -0], 100);
    bitsOf(keys).set([0xfff8_0000_0000_0001n, 0x7ff0_0000_0000_0001n, 0x7ff8_0000_0000_0000n], 3000);
    for (const descending of [false, true]) await checkPairs(gpu, 'awkward doubles', keys, SMALL, descending);
  },

  async 'signed keys alone, of a view with a count, whose tiles stall and miss their ranks'({ gpu }) {
    const keys = keysOf((bits) => BigInt.asIntN(44, bits), LENGTH, BigInt64Array);
    const tuning = {
      ...SMALL,
      sort: { ...SMALL.sort, spins: 2 },
      faults: { stall: { every: 3 }, missRanks: { every: 4 } },
    };
    for (const live of [0, 1, 1025, LENGTH]) {
      const input = gpu.upload(keys).take(gpu.scalar(u32, live));
      const sorted = withTuning(gpu, tuning, () => sort(mapped(input, input.type, 'x')));
      equal(await sorted.read(), keys.slice(0, live).sort(), `${live} keys`);
    }
  },

  async 'argsort of a window of bits, with the shapes that the device is given'({ gpu, isHardware }) {
    const keys = keysOf((bits) => bits, isHardware ? 2 ** 22 + 3 : 50_003);
    const window = Array.from(keys, (key) => Number(shift(key, 13) % 2n ** 47n));
    equal(
      await withTuning(gpu, { sort: { minHybridLength: 50_000 }, grid: { maxIdle: 0 } }, () =>
        argsort(gpu.upload(keys), { beginBit: 13, endBit: 60 }),
      ).read(),
      orderBy(window, (a, b) => a - b),
    );
  },
});
