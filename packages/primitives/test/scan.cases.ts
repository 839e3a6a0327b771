import { hostAssertionsEnabled } from '@gridlaunch/debug-levels';
import { f32, i64, u32 } from '@gridlaunch/launch-core';
import { withTuning } from '@gridlaunch/primitives/tuning';
import {
  awkwardFloats,
  cases,
  equal,
  inEveryMode,
  lengthsAround,
  near,
  POISON,
  randomFloats,
  randomIntegers,
  randomWords,
  rejects,
  scanReference,
  smallFloats,
} from '@gridlaunch/testing';
import { exclusiveScan, exclusiveSum, inclusiveScan, inclusiveSum, ops } from './algorithms.ts';
import { addWords, affine, matrices, skippingNan } from './operators.ts';

/** Words whose sum fits. */
const smallWords = (length, seed) => randomWords(length, seed).map((word) => word / length);

const sums = (items, inclusive) => scanReference(items, addWords, 0, inclusive);

// Small tiles and a short window make a short input look back through many windows.
const SMALL_TILES = { threads: 32, quads: 1, window: 4, spins: 4 };
const STALLS = [{ every: 2 }, { every: 3, offset: 2 }, { every: 512, offset: 7 }, { every: 2 ** 31 }, { every: 1 }];

const plain = cases({
  async 'sums at every length around a tile'({ gpu, isHardware }) {
    for (const length of [...lengthsAround(256, 4096, 8192, 65_536), 1_001_000, ...(isHardware ? [10_000_001] : [])]) {
      const items = smallWords(length, length);
      using input = gpu.upload(items);
      equal(await exclusiveSum(input).read(), sums(items, false), `exclusiveSum of ${length}`);
      equal(await inclusiveSum(input).read(), sums(items, true), `inclusiveSum of ${length}`);
      equal(await input.read(), items, 'the input');
    }
  },

  async 'sums of i32 and f32, and as a wider type'({ gpu }) {
    const integers = randomIntegers(30_001);
    const input = gpu.upload(integers);
    equal(
      await inclusiveSum(input, { wrap: true }).read(),
      scanReference(integers, (a, b) => (a + b) | 0, 0, true),
    );
    equal(
      await exclusiveSum(input, { as: i64 }).read(),
      scanReference(Array.from(integers, BigInt), (a, b) => a + b, 0n, false),
    );
    const floats = smallFloats(30_001, 100);
    equal(
      await exclusiveSum(gpu.upload(floats)).read(),
      scanReference(floats, (a, b) => a + b, 0, false),
    );
  },

  async 'a deterministic float scan gives the same bits every time'({ gpu }) {
    const items = randomFloats(200_001);
    const input = gpu.upload(items);
    const first = await inclusiveSum(input, { deterministic: true }).read();
    for (const [index, exact] of scanReference(items, (a, b) => a + b, 0, true).entries())
      near(first[index], exact, 1e-2);
    for (const stall of STALLS) {
      equal(
        await withTuning(gpu, { faults: { stall } }, () => inclusiveSum(input, { deterministic: true })).read(),
        first,
      );
    }
  },

  async 'tiles that never publish their status are added up by those behind them'({ gpu }) {
    for (const stall of STALLS) {
      const length = stall.every === 1 ? 5001 : 70_001;
      const items = matrices.items(length);
      const input = gpu.upload(matrices.type, items);
      const result = withTuning(gpu, { scan: SMALL_TILES, faults: { stall } }, () => exclusiveScan(input, matrices.op));
      equal(
        await result.read(),
        scanReference(items, matrices.combine, matrices.identity, false),
        `stalling ${JSON.stringify(stall)}`,
      );
    }
  },

  async 'with tickets and without, in whatever order workgroups start'({ gpu }) {
    const items = smallWords(20_001);
    const input = gpu.upload(items);
    for (const inOrder of [false, true]) {
      for (const faults of [{}, { stall: { every: 3 } }]) {
        const result = withTuning(gpu, { scan: SMALL_TILES, grid: { inOrder }, faults }, () => exclusiveSum(input));
        equal(await result.read(), sums(items, false), JSON.stringify({ inOrder, faults }));
      }
    }
  },

  async 'stalls with the tile shape of the device, also in place'({ gpu, isHardware }) {
    for (const stall of STALLS) {
      const items = smallWords(isHardware && stall.every > 1 ? 5_000_001 : 100_001);
      using input = gpu.upload(items);
      const results = withTuning(gpu, { faults: { stall } }, () => [
        exclusiveSum(input),
        exclusiveSum(input, { out: input }),
      ]);
      for (const result of results) equal(await result.read(), sums(items, false), `stalling ${JSON.stringify(stall)}`);
    }
  },

  async 'lanes that are not consecutive threads change nothing'({ gpu }) {
    const items = affine.items(9001);
    const result = withTuning(gpu, { faults: { scrambleLanes: true } }, () =>
      inclusiveScan(gpu.upload(affine.type, items), affine.op),
    );
    equal(await result.read(), scanReference(items, affine.combine, affine.identity, true));
  },

  async 'in place, through several levels of tiles'({ gpu }) {
    const items = affine.items(40_001);
    const data = gpu.upload(affine.type, items);
    equal(
      withTuning(gpu, { scan: SMALL_TILES }, () => exclusiveScan(data, affine.op, { out: data })),
      data,
    );
    equal(await data.read(), scanReference(items, affine.combine, affine.identity, false));
  },

  async 'more tiles than a dispatch has in one dimension'({ gpu }) {
    const items = smallWords(16 * 66_000);
    const result = withTuning(gpu, { scan: { threads: 4, quads: 1 } }, () => inclusiveSum(gpu.upload(items)));
    equal(await result.read(), sums(items, true));
  },

  async 'input and out at any offsets of one buffer, with their neighbours untouched'({ poisoned }) {
    const length = 9001;
    const items = smallWords(length);
    for (const [from, to] of [
      [0, 9001],
      [4, 9008],
      [9005, 3],
      [3, 3],
      [8, 8],
    ]) {
      const whole = poisoned(u32, 20_000);
      const input = whole.subarray(from, from + length);
      input.write(items);
      inclusiveSum(input, { out: whole.subarray(to, to + length) });
      const expected = new Uint32Array(whole.length).fill(POISON);
      expected.set(items, from);
      expected.set(sums(items, true), to);
      equal(await whole.read(), expected, `from ${from} to ${to}`);
    }
  },

  async 'a longer out keeps its tail'({ gpu, poisoned }) {
    const out = poisoned(f32, 6);
    equal(await inclusiveSum(gpu.upload(f32, [1, 2, 3]), { out }).read(), [1, 3, 6]);
    equal(await out.reinterpret(u32).subarray(3).read(), [POISON, POISON, POISON]);
  },

  async 'a counted input gives a counted result, which keeps its count'({ gpu, poisoned }) {
    const items = smallWords(30_000);
    const count = gpu.scalar(u32);
    const input = gpu.upload(items).take(count);
    for (const live of [0, 1, 8193, 30_000, 40_000]) {
      const expected = sums(items.subarray(0, live), true);
      const storage = poisoned(u32, 50_000);
      const out = storage.take(poisoned(u32, 1).scalarAt(0));
      count.write(live);
      const results = [inclusiveSum(input), inclusiveSum(input, { out, deterministic: true })];
      count.write(3);
      if (hostAssertionsEnabled && live > items.length) {
        await Promise.all(results.map((result) => rejects(result.read(), 'assertion-failed')));
        continue;
      }
      for (const result of results) equal(await result.read(), expected, `${live} live`);
      equal(await out.count.read(), expected.length);
      equal(await storage.scalarAt(expected.length).read(), POISON);
    }
  },
});

/** These test what the kernels make of their input. Another stream or a graph would run the very same WGSL on it. */
const ofKernels = cases({
  async 'the tile shape for very long inputs'({ gpu, isHardware }) {
    const items = smallWords(isHardware ? Math.min(2 ** 25 + 1, gpu.limits.maxStorageBufferBindingSize / 4) : 70_001);
    const tuning = isHardware ? {} : { scan: { quads: 16 } };
    equal(await withTuning(gpu, tuning, () => exclusiveSum(gpu.upload(items))).read(), sums(items, false));
  },

  async 'running extrema skip NaN'({ gpu }) {
    const items = awkwardFloats(20_001).map((item, index) => (Math.abs(item) > index ? index : item));
    items[0] = NaN;
    const input = gpu.upload(items);
    equal(await inclusiveScan(input, ops.max).read(), scanReference(items, skippingNan(Math.max), -Infinity, true));
    equal(await exclusiveScan(input, ops.min).read(), scanReference(items, skippingNan(Math.min), Infinity, false));
  },

  async 'an operator that does not commute keeps the order'({ gpu }) {
    for (const { type, op, combine, identity, items: make } of [matrices, affine]) {
      for (const length of [0, 1, 2047, 2049, 30_001]) {
        const items = make(length);
        const input = gpu.upload(type, items);
        equal(
          await inclusiveScan(input, op).read(),
          scanReference(items, combine, identity, true),
          `${length} of ${type.name}`,
        );
      }
    }
  },
});

export default [...inEveryMode(plain), ...ofKernels];
