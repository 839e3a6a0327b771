// Float sums against exact arithmetic: the usual ones must be about as accurate as a pairwise sum, and exact ones must be
// the true total, rounded once.
import { f16, f32, f64, i32, u32, vec } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { cases, equal, near, randomWords } from '@gridlaunch/testing';
import { tuned } from './algorithms.ts';
import { SMALL_TILES } from './properties.ts';
import { FORMS } from './summing.ts';

const { ops } = p;
const STALLING = { ...SMALL_TILES, faults: { stall: { every: 3 } } };

/** The bits of the significand, and the exponents of the smallest subnormal and of the first power that is too large. */
const FORMATS = { f16: [11, -24, 16], f32: [24, -149, 128], f64: [53, -1074, 1024] };

/** An exact total: a whole number of 2^-1074, and the sum of the items that are not finite. */
const ZERO = { units: 0n, special: 0 };

function addExactly({ units, special }, x) {
  if (!Number.isFinite(x)) return { units, special: special + x };
  let [whole, exponent] = [x, 1074];
  for (; !Number.isInteger(whole); exponent--) whole *= 2;
  return { units: units + (BigInt(whole) << BigInt(exponent)), special };
}

function rounded({ units, special }, type) {
  if (special !== 0) return special;
  const [precision, lowest, tooLarge] = FORMATS[type.name];
  const size = units < 0n ? -units : units;
  const exponent = Math.max(lowest, size.toString(2).length - precision - 1074);
  const unit = 1n << BigInt(exponent + 1074);
  const [below, twiceRest] = [size / unit, 2n * (size % unit)];
  const nearest = Number(below + BigInt(twiceRest > unit || (twiceRest === unit && below % 2n === 1n))) * 2 ** exponent;
  return (nearest >= 2 ** tooLarge ? Infinity : nearest) * (units < 0n ? -1 : 1);
}

/** Items of few bits, so that sums tie, from a range of exponents that the seed picks. Some cancel, and a few are not finite. */
function hardItems(type, length, seed) {
  const [precision, lowest, tooLarge] = FORMATS[type.name];
  const places = tooLarge - precision - lowest + 1;
  const spread = Math.min(places, [3, precision + 2, 70, places][seed % 4]);
  const base = [0, places - spread, (places - spread) >> 1][seed % 3];
  const items = [];
  for (const word of randomWords(length, seed)) {
    const significand = [0, 1, 2 ** precision - 1, 2 ** (precision - 1), (word >>> 3) % 2 ** precision][word % 5];
    const fresh = (word & 64 ? -1 : 1) * significand * 2 ** (lowest + base + ((word >>> 8) % spread));
    items.push(word % 7 === 0 && items.length > 0 ? -items.at(-1) : fresh);
  }
  if (seed % 5 === 0) items.splice(-3, 3, Infinity, [1, -Infinity, NaN][seed % 3], 1);
  return items;
}

function exactly(name, type, { length = 150, tuning = STALLING, initial, as = type, ...more } = {}) {
  const form = FORMS[name];
  const options = { deterministic: true, ...more, ...(initial && { initial }), as };
  return {
    profiles: ['native'],
    needs: type === f16 ? ['shader-f16'] : [],
    async run({ gpu }) {
      for (let seed = 1; seed <= 15; seed++) {
        const groups = (form.isWhole ? [0] : [0, 1, 2]).map((group) => hardItems(type, length, seed + 60 * group));
        const expected = groups.flatMap((group) => form.expect(group, addExactly, addExactly(ZERO, initial ?? 0)));
        const result = gpu.scope(() => form.run(tuned(gpu, tuning), gpu, { type, groups, gap: NaN }, ops.sum, options));
        equal(
          [...(await result)],
          expected.map((total) => rounded(total, as)),
          `seed ${seed}`,
        );
      }
    },
  };
}

export default cases({
  'an exact sum': exactly('reduce', f32, { length: 300 }),
  'an exact scan, from an initial value': exactly('exclusiveScan', f32, { initial: 2 ** -130 }),
  'an exact scan in the tiles of the device': {
    ...exactly('inclusiveScan', f32, { tuning: {}, length: 4100 }),
    profiles: ['native', 'portable'],
  },
  'an exact segmented scan': exactly('segmentedInclusiveScan', f32),
  'exact sums by key': exactly('reduceByKey', f32),
  'exact sums of segments': exactly('segmentedReduce', f32),
  'weights are added exactly': exactly('histogram', f32),
  'an exact sum of f64': exactly('reduce', f64),
  'weights of f32 are added exactly as f64': exactly('histogram', f32, { as: f64 }),
  'an exact scan of f16': exactly('inclusiveScan', f16, { length: 40, wrap: true }),

  async 'an exact scan in place, over zeros, and with items far below and above the total so far'({ gpu }) {
    const stretches = [0, 2 ** -140, 1, 0, 2 ** -20, 2 ** 40, -(2 ** 40), 2 ** -60, 2 ** 100, 2 ** -20, -(2 ** 100), 3];
    const items = stretches.flatMap((size) =>
      Array.from(randomWords(40), (word) => size * ((word % 2 ** (word % 25)) - 1)),
    );
    const x = gpu.upload(f32, items);
    tuned(gpu, STALLING).exclusiveSum(x, { deterministic: true, initial: 2 ** -130, out: x });
    const expected = FORMS.exclusiveScan.expect(items, addExactly, addExactly(ZERO, 2 ** -130));
    equal(
      [...(await x.read())],
      expected.map((total) => rounded(total, f32)),
    );
  },

  async 'a sum in f64 is accurate at every size of item'({ gpu }) {
    for (const type of [f64, f32]) {
      for (let seed = 1; seed <= 14; seed++) {
        // No partial total may overflow, since that depends on the order.
        const items = hardItems(type, 300, seed).map((x) => (Math.abs(x) > 2 ** 900 ? x / 2 ** 20 : x));
        const total = await tuned(gpu, STALLING).sum(gpu.upload(type, items), { as: f64 }).read();
        const exact = rounded(items.reduce(addExactly, ZERO), f64);
        if (!Number.isFinite(exact)) equal(total, exact);
        else near(total, exact, items.reduce((size, x) => size + Math.abs(x), 0) * 2 ** -51, `seed ${seed}`);
      }
    }
  },

  async 'a sum in f64 keeps 80 bits of its largest item'({ gpu }) {
    for (const gap of [0, 1, 31, 32, 33, 63, 64, 65, 80]) {
      const small = -(2 ** Math.min(52, 80 - gap) + 1) * 2 ** (-gap - Math.min(52, 80 - gap));
      equal(
        await tuned(gpu, STALLING)
          .sum(gpu.upload(f64, [1, small, -1, 0, 0]), { as: f64 })
          .read(),
        small,
        `2^-${gap}`,
      );
    }
  },

  async 'doubles in sums, scans and products, and other types as doubles'({ gpu }) {
    const items = Array.from(randomWords(700), (word) => word * 1000 + 0.25);
    const [x, a] = [gpu.upload(f64, items), tuned(gpu, STALLING)];
    const sums = FORMS.inclusiveScan.expect(items, (total, item) => total + item, 0);
    equal(await a.inclusiveSum(x, {}).read(), sums);
    equal(await a.sum(x, { initial: 0.5 }).read(), sums.at(-1) + 0.5);
    equal(await a.sum(gpu.upload(f64, [1e30, -1, -1e30, 0]), { initial: 5e-324 }).read(), 5e-324);
    equal(await p.sum(gpu.upload(i32, [0, -3, 1]), { as: f64, initial: 2 ** -50 }).read(), -2 + 2 ** -50);
    const some = gpu.upload(f64, [0.1, 0.2]);
    equal(await p.innerProduct(some, some).read(), 0.1 * 0.1 + 0.2 * 0.2);
    equal(await p.reduce(gpu.upload(i32, [-2e9, 2e9, 3]), ops.product, { as: f64 }).read(), -1.2e19);
  },

  async 'an exact sum of vectors'({ gpu }) {
    const points = gpu.upload(vec(f32, 2), [
      [2 ** 100, 1],
      [1, 2 ** -24],
      [-(2 ** 100), 2 ** -100],
    ]);
    equal(await p.sum(points, { deterministic: true }).read(), [1, 1 + 2 ** -23]);
  },

  'errors do not pile up from tile to tile': {
    profiles: ['native'],
    async run({ gpu }) {
      const length = 2 ** 19;
      const [tenths, keys] = [p.constant(gpu, f32(0.1), length), p.constant(gpu, u32(0), length)];
      const a = tuned(gpu, STALLING);
      const last = (scan) => scan.scalarAt(length - 1);
      const totals = {
        sum: a.sum(tenths, {}),
        inclusiveSum: last(a.inclusiveSum(tenths, {})),
        inclusiveSumByKey: last(a.inclusiveSumByKey(keys, tenths, {})),
        reduceByKey: a.reduceByKey(keys, tenths, ops.sum, {}).values,
        segmentedReduce: a.segmentedReduce(tenths, { length }, ops.sum, {}),
      };
      const exact = length * Math.fround(0.1);
      // A pairwise sum may be off by half a unit in the last place at each of its 19 levels.
      for (const [name, total] of Object.entries(totals))
        near(Number(await total.read()), exact, 19 * 2 ** -24 * exact, name);
    },
  },

  async 'infinities and NaN pass from tile to tile as they do from item to item'({ gpu }) {
    const items = new Float32Array(1000).fill(1);
    [items[200], items[700]] = [Infinity, -Infinity];
    const a = tuned(gpu, STALLING);
    const sums = await a.inclusiveSum(gpu.upload(items), {}).read();
    equal([sums[199], sums[699], sums[999]], [200, Infinity, NaN]);
    equal(await a.sum(gpu.upload(items.subarray(0, 700)), {}).read(), Infinity);
  },

  'weights in more bins than one pass has scratch for': {
    profiles: ['native'],
    async run({ openCramped }) {
      const gpu = await openCramped();
      const samples = gpu.upload(u32, [0, 999, 500, 999, 999]);
      const weights = gpu.upload(f32, [3, 2 ** 60, -1, 0.5, -(2 ** 60)]);
      const expected = Object.assign(new Float32Array(1000), { 0: 3, 500: -1, 999: 0.5 });
      equal(await p.histogramEven(samples, { bins: 1000, lower: 0, upper: 1000, weights }).read(), expected);
    },
  },
});
