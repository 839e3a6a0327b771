import { bool, deviceFn, f32, i32, i64, struct, u8, u32, u64, wgsl } from '@gridlaunch/launch-core';
import { withTuning } from '@gridlaunch/primitives/tuning';
import {
  awkwardFloats,
  bestReference,
  cases,
  equal,
  equalUnlessChecked,
  inEveryMode,
  lengthsAround,
  near,
  POISON,
  randomFloats,
  randomIntegers,
  randomWords,
  rejects,
  smallFloats,
} from '@gridlaunch/testing';
import {
  allOf,
  anyOf,
  argMax,
  argMin,
  binaryOp,
  countIf,
  innerProduct,
  max,
  min,
  minMax,
  ops,
  reduce,
  sum,
} from './algorithms.ts';
import { addWords, affine, matrices, skippingNan, totalOf } from './operators.ts';

const WRAP = { wrap: true };

const wideSum = (items) => Array.from(items).reduce((total, item) => total + BigInt(item), 0n);

async function checkExtrema(gpu, items, lowest, highest) {
  const input = gpu.upload(items);
  const expected = {
    min: totalOf(items, { combine: skippingNan(Math.min), identity: highest }),
    max: totalOf(items, { combine: skippingNan(Math.max), identity: lowest }),
  };
  const what = `of ${items.length} in a ${items.constructor.name}`;
  equal({ min: await min(input).read(), max: await max(input).read() }, expected, `extrema ${what}`);
  equal(await minMax(input).read(), expected, `minMax ${what}`);
  equal(
    await argMin(input).read(),
    bestReference(items, (a, b) => a < b, highest),
    `argMin ${what}`,
  );
  equal(
    await argMax(input).read(),
    bestReference(items, (a, b) => a > b, lowest),
    `argMax ${what}`,
  );
}

const plain = cases({
  async 'a sum that wraps, at every length around a tile'({ gpu, isHardware }) {
    for (const length of [
      ...lengthsAround(256, 2048, 4096, 8192, 65_536),
      1_001_000,
      ...(isHardware ? [30_000_001] : []),
    ]) {
      const items = randomWords(length, length);
      using input = gpu.upload(items);
      equal(await sum(input, WRAP).read(), items.reduce(addWords, 0), `the sum of ${length}`);
    }
  },

  async 'sums of i32 and f32'({ gpu }) {
    const integers = randomIntegers(50_001);
    equal(
      await sum(gpu.upload(integers), WRAP).read(),
      integers.reduce((a, b) => (a + b) | 0, 0),
    );
    const floats = smallFloats(50_001, 100);
    equal(
      await sum(gpu.upload(floats)).read(),
      floats.reduce((a, b) => a + b, 0),
    );
  },

  async 'a float sum is accurate, and gives the same bits every time and at any alignment'({ gpu }) {
    const items = randomFloats(300_001);
    const input = gpu.upload(items);
    const first = await sum(input).read();
    near(
      first,
      items.reduce((a, b) => a + b, 0),
      1e-2,
    );
    for (let run = 0; run < 5; run++) equal(await sum(input).read(), first);
    const shifted = gpu.alloc(f32, items.length + 1).subarray(1);
    shifted.write(items);
    equal(await sum(shifted).read(), first);
  },

  async 'as widens a sum'({ gpu }) {
    const [words, integers] = [randomWords(70_001), randomIntegers(70_001).map((x) => x | (1 << 31))];
    equal(await sum(gpu.upload(words), { as: u64 }).read(), wideSum(words));
    equal(await sum(gpu.upload(words), { as: i64 }).read(), wideSum(words));
    equal(await sum(gpu.upload(integers), { as: i64 }).read(), wideSum(integers));
    const wide = new BigInt64Array(randomWords(20_002).buffer);
    equal(await sum(gpu.upload(wide), WRAP).read(), BigInt.asIntN(64, wideSum(wide)));
  },

  async 'a subarray at any offset leaves out its neighbours'({ gpu }) {
    const items = randomWords(20_000);
    const input = gpu.upload(items);
    for (const [begin, end] of [
      [1, 2],
      [3, 9001],
      [4, 7],
      [65, 19_998],
      [20_000, 20_000],
    ]) {
      equal(
        await sum(input.subarray(begin, end), WRAP).read(),
        items.subarray(begin, end).reduce(addWords, 0),
        `${begin} to ${end}`,
      );
    }
  },

  async 'a counted input gives only its live items'({ gpu }) {
    const items = randomWords(30_000);
    const count = gpu.scalar(u32);
    const input = gpu.upload(items).take(count);
    for (const live of [0, 1, 4097, 30_000, 0xffff_ffff]) {
      count.write(live);
      const check = live > items.length ? equalUnlessChecked : async (result, ...rest) => equal(await result, ...rest);
      await check(sum(input, WRAP).read(), items.subarray(0, live).reduce(addWords, 0), `${live} live`);
      await check(
        argMin(input).read(),
        bestReference(items.subarray(0, live), (a, b) => a < b, 0xffff_ffff),
        `${live} live`,
      );
    }
  },

  async 'each of ops'({ gpu }) {
    const items = randomWords(9001).map((word, index) => (index % 1000 ? 0x00f0_0f01 : word | 0x0010_0101));
    const twins = {
      sum: (a, b) => a + b,
      product: Math.imul,
      min: Math.min,
      max: Math.max,
      and: (a, b) => a & b,
      or: (a, b) => a | b,
      xor: (a, b) => a ^ b,
    };
    const identities = { sum: 0, product: 1, min: 0xffff_ffff, max: 0, and: 0xffff_ffff, or: 0, xor: 0 };
    const input = gpu.upload(items);
    for (const [name, twin] of Object.entries(twins)) {
      equal(
        await reduce(input, ops[name], WRAP).read(),
        items.reduce((a, b) => twin(a, b) >>> 0),
        name,
      );
      equal(await reduce(input.subarray(0, 0), ops[name], WRAP).read(), identities[name], `${name} of nothing`);
    }
    equal(await reduce(gpu.upload(i32, [-3, 5, 7]), ops.product).read(), -105);
    equal(await reduce(gpu.upload(i32, [-3, -5]), ops.and).read(), -3 & -5);
    equal(await reduce(gpu.upload(f32, [0.5, -8, 3]), ops.product).read(), -12);
  },

  async 'extrema of integers, with ties'({ gpu }) {
    for (const length of [0, 1, 20_001]) {
      await checkExtrema(
        gpu,
        randomWords(length).map((word) => word & 0xf000_0003),
        0,
        0xffff_ffff,
      );
      await checkExtrema(
        gpu,
        randomIntegers(length).map((word) => word & 0xf000_0003),
        -(2 ** 31),
        2 ** 31 - 1,
      );
    }
    await checkExtrema(gpu, new Uint32Array(9).fill(0xffff_ffff), 0, 0xffff_ffff);
    await checkExtrema(gpu, new Int32Array(9).fill(-(2 ** 31)), -(2 ** 31), 2 ** 31 - 1);
  },

  async 'extrema of floats skip NaN unless it is all there is, and handle infinities, zeros and subnormals'({ gpu }) {
    const inputs = [
      [],
      [NaN, NaN],
      Array(10).fill(Infinity),
      [NaN, -Infinity],
      [0, -0, 0],
      [-0, 0],
      [1e-45, 0, -1e-45],
      [NaN, 2, NaN, 2],
    ];
    for (const items of [
      ...inputs.map((each) => Float32Array.from(each)),
      awkwardFloats(20_001),
      randomFloats(20_001),
    ]) {
      await checkExtrema(gpu, items, -Infinity, Infinity);
    }
  },

  async 'a field of a result feeds the next call'({ gpu }) {
    const input = gpu.upload(f32, [4, -2, 9, 9, 1]);
    const top = minMax(input).field('max');
    equal(await countIf(input, wgsl`x == ${top}`).read(), 2);
    equal(await sum(input.take(argMax(input).field('index'))).read(), 2);
  },

  async 'countIf, allOf and anyOf'({ gpu }) {
    const items = randomIntegers(20_001);
    const input = gpu.upload(items);
    const [least, most] = [items.reduce((a, b) => Math.min(a, b)), items.reduce((a, b) => Math.max(a, b))];
    for (const limit of [least - 1, least, 0, most - 1, most]) {
      const test = wgsl`x > ${i32(limit)}`;
      const passing = items.filter((item) => item > limit).length;
      const results = await Promise.all([countIf, allOf, anyOf].map((algorithm) => algorithm(input, test).read()));
      equal(results, [passing, Number(passing === items.length), Number(passing > 0)], `above ${limit}`);
    }
    const none = input.subarray(0, 0);
    equal([await allOf(none, 'false').read(), await anyOf(none, 'true').read()], [1, 0]);
  },

  async 'a predicate sees structs, packed items and captured arrays'({ gpu }) {
    const Point = struct({ x: f32, id: u32, y: f32 });
    const points = Array.from(smallFloats(5003, 9), (x, id) => ({ x, id, y: 2 }));
    equal(await countIf(gpu.upload(Point, points), 'x.x > x.y').read(), points.filter(({ x }) => x > 2).length);
    const bytes = Uint8Array.from(randomWords(5003));
    const wanted = gpu.upload(u32, [0, 1, 0, 1, 1]);
    const count = countIf(gpu.upload(u8, bytes).subarray(1), wgsl`${wanted}[x % 5] == 1`);
    equal(await count.read(), bytes.subarray(1).filter((byte) => [1, 3, 4].includes(byte % 5)).length);
  },

  async 'a predicate may raise, and never sees items past the end'({ gpu }) {
    const isSmall = deviceFn({
      params: { x: u32 },
      returns: bool,
      errors: { huge: u32 },
      code: 'if (x > 100) { raise(huge, x); } return x < 2;',
    });
    const input = gpu.upload(u32, [1, 2, 1, 3, 1, POISON]);
    equal(await countIf(input.subarray(0, 5), isSmall).read(), 3);
    const error = await rejects(countIf(input, isSmall, { label: 'all six' }).read(), 'device-raised');
    equal([error.operation, error.label, error.raised, error.payload], ['countIf', 'all six', 'huge', POISON]);
  },

  async innerProduct({ gpu }) {
    const [a, b] = [randomIntegers(10_001, 1), randomIntegers(10_001, 7777)];
    const exact = (x, y) => wideSum(Array.from(x, (item, index) => BigInt(item) * BigInt(y[index])));
    const [left, right] = [gpu.upload(a), gpu.upload(b)];
    equal(await innerProduct(left, right, WRAP).read(), Number(BigInt.asIntN(32, exact(a, b))));
    equal(await innerProduct(left, right, { as: i64, wrap: true }).read(), BigInt.asIntN(64, exact(a, b)));
    const unsigned = innerProduct(left.reinterpret(u32), right.reinterpret(u32), { as: u64, wrap: true });
    equal(await unsigned.read(), BigInt.asUintN(64, exact(new Uint32Array(a.buffer), new Uint32Array(b.buffer))));
    const floats = smallFloats(10_001, 20);
    const input = gpu.upload(floats);
    equal(await innerProduct(input, input).read(), Number(exact(floats, floats)));
    const shifted = innerProduct(input.subarray(1).take(gpu.scalar(u32, 77)), input.subarray(0, 10_000));
    equal(await shifted.read(), Number(exact(floats.subarray(1, 78), floats)));
  },

  async 'an operator that does not commute keeps the order'({ gpu }) {
    for (const { type, op, combine, identity, items: make } of [matrices, affine]) {
      for (const length of [...lengthsAround(1024), 40_001]) {
        const items = make(length);
        const input = gpu.upload(type, items);
        const expected = items.reduce(combine, identity);
        equal(await reduce(input, op).read(), expected, `${length} of ${type.name}`);
        equal(
          await withTuning(gpu, { reduce: { maxWorkgroups: 3 } }, () => reduce(input, op)).read(),
          expected,
          'in 3 workgroups',
        );
      }
    }
  },

  async 'an identity may be infinite'({ gpu }) {
    const nearestZero = binaryOp(f32, { identity: Infinity, code: 'min(abs(a), abs(b))', commutative: true });
    equal(await reduce(gpu.upload(f32, [-7, 3, -2.5]), nearestZero).read(), 2.5);
  },

  async 'items too large for a full workgroup'({ gpu }) {
    const names = Array.from({ length: 24 }, (_, index) => `f${index}`);
    const Wide = struct(Object.fromEntries(names.map((name) => [name, u32])));
    const item = (value) => Object.fromEntries(names.map((name, index) => [name, value * index]));
    const add = binaryOp(Wide, {
      identity: item(0),
      code: wgsl`${Wide}(${wgsl.raw(names.map((name) => `a.${name} + b.${name}`).join())})`,
    });
    const input = gpu.upload(
      Wide,
      Array.from({ length: 3000 }, (_, index) => item(index)),
    );
    equal(await reduce(input, add).read(), item((2999 * 3000) / 2));
  },

  async 'lanes that are not consecutive threads change nothing'({ gpu }) {
    const items = matrices.items(5000);
    const result = withTuning(gpu, { faults: { scrambleLanes: true } }, () =>
      reduce(gpu.upload(matrices.type, items), matrices.op),
    );
    equal(await result.read(), items.reduce(matrices.combine));
  },

  async 'out receives the result, even inside the input'({ gpu, poisoned }) {
    const slots = poisoned(u32, 3);
    const out = slots.scalarAt(1);
    equal(sum(gpu.upload(u32, [1, 2, 3]), { out }), out);
    equal(await slots.read(), [POISON, 6, POISON]);
    for (const length of [5, 20_000]) {
      const input = gpu.upload(new Float32Array(length).fill(2));
      sum(input, { out: input.scalarAt(1) });
      equal(await input.subarray(0, 3).read(), [2, 2 * length, 2]);
    }
  },
});

export default inEveryMode(plain);
