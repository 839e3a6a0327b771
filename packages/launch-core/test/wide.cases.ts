// f64, i64 and u64 in kernels, against JavaScript's own arithmetic.
import { deviceAssertionsEnabled } from '@gridlaunch/debug-levels';
import {
  array,
  bool,
  defineKernel,
  deviceFn,
  f32,
  f64,
  i64,
  inout,
  input,
  output,
  struct,
  u32,
  u64,
  wgsl,
} from '@gridlaunch/launch-core';
import '@gridlaunch/launch-core/cooperative';
import { awkwardFloats, cases, equal, rejects } from '@gridlaunch/testing';
import { evaluate, rawBuffer } from './kernels.ts';
import { doublePairs, integerPairs } from './wide-numbers.ts';

/** Works out each expression of `a` and `b` for each pair, and compares it with its reference. */
async function check(gpu, type, pairs, result, references) {
  const entries = Object.entries(references);
  const stores = entries.map(([expression], at) => `y[${entries.length} * t.index + ${at}] = ${expression};`);
  const code = `fn main(t: Thread) { let a = x[2 * t.index]; let b = x[2 * t.index + 1]; ${stores.join('\n')} }`;
  const x = gpu.upload(type, pairs.flat());
  const y = gpu.alloc(result, entries.length * pairs.length);
  gpu.launch(
    defineKernel({ name: 'wide', params: { x: input(type), y: output(result) }, code }),
    { items: pairs.length },
    { x, y },
  );
  const found = await y.read();
  pairs.forEach(([a, b], pair) => {
    entries.forEach(([expression, reference], at) => {
      const [actual, expected] = [found[entries.length * pair + at], reference(a, b)];
      if (!Object.is(actual, expected)) equal(actual, expected, `${expression} of the ${type.name}s ${a} and ${b}`);
    });
  });
}

const COMPARED =
  'u32(a < b) + 2 * u32(a <= b) + 4 * u32(a == b) + 8 * u32(a != b) + 16 * u32(a >= b) + 32 * u32(a > b)';
const compared = (a, b) => (a < b) + 2 * (a <= b) + 4 * (a === b) + 8 * (a !== b) + 16 * (a >= b) + 32 * (a > b);
const clamp = (n, low, high) => [low, n, high][(n > low) + (n > high)];

/** As WGSL converts: towards zero, and into the range. */
function cut(x, low, high) {
  return Number.isNaN(x) ? 0n : clamp(BigInt(Math.trunc(clamp(x, -1e30, 1e30))), low, high);
}

const DIVISORS = [1n, 2n, 7n, 86_400_000n, 2n ** 32n + 1n, 2n ** 63n - 1n];

function integerCase(type, wrap, extremeDivisors) {
  return async ({ gpu }) => {
    const pairs = integerPairs(6000, 3).map((pair) => pair.map(wrap));
    const wrapping = (references) =>
      Object.fromEntries(Object.entries(references).map(([code, exact]) => [code, (a, b) => wrap(exact(a, b))]));
    const byConstants = [...DIVISORS, ...extremeDivisors].flatMap((divisor) => [
      [`a / ${divisor}`, (a) => a / divisor],
      ...(divisor % 7n ? [] : [[`a % ${divisor}`, (a) => a % divisor]]),
    ]);
    await check(
      gpu,
      type,
      pairs,
      type,
      wrapping({
        'a + b': (a, b) => a + b,
        'a - b': (a, b) => a - b,
        'a * b': (a, b) => a * b,
        'a / b': (a, b) => (b ? a / b : a),
        'a % b': (a, b) => (b ? a % b : 0n),
        '-a': (a) => -a,
        '(a & b) ^ (~a | 0x123456789)': (a, b) => (a & b) ^ (~a | 0x123456789n),
        'a << (b.x % 80)': (a, b) => a << (BigInt.asUintN(32, b) % 80n),
        'a >> (b & 127)': (a, b) => a >> (b & 127n),
        'abs(a)': (a) => (a < 0 ? -a : a),
        'min(a, b) - 3 * max(a, b)': (a, b) => (a < b ? a - 3n * b : b - 3n * a),
        'clamp(a, 5, 1e10)': (a) => clamp(a, 5n, 10n ** 10n),
        [`${type.name}(${COMPARED})`]: (a, b) => BigInt(compared(a, b)),
        [`${type.name}(i32(a)) + ${type.name}(u32(b))`]: (a, b) => BigInt.asIntN(32, a) + BigInt.asUintN(32, b),
        ...Object.fromEntries(byConstants),
      }),
    );
    await check(gpu, type, pairs, f64, { 'f64(a)': (a) => Number(a), 'f64(f32(b))': (_, b) => Math.fround(Number(b)) });
  };
}

export default cases({
  'u64 computes as BigInt does': integerCase(u64, (n) => BigInt.asUintN(64, n), [2n ** 63n + 1n, 2n ** 64n - 1n]),
  'i64 computes as BigInt does': integerCase(i64, (n) => BigInt.asIntN(64, n), [-1n, -7n, -(2n ** 63n)]),

  async 'f64 computes as JavaScript does'({ gpu }) {
    const pairs = doublePairs(40_000, 5);
    await check(gpu, f64, pairs, f64, {
      'a + b': (a, b) => a + b,
      'a - b': (a, b) => a - b,
      'a * b': (a, b) => a * b,
      'a / b': (a, b) => a / b,
      'a % b': (a, b) => a % b,
      'sqrt(a)': Math.sqrt,
      '-abs(a)': (a) => -Math.abs(a),
      'floor(a)': Math.floor,
      'ceil(a)': Math.ceil,
      'trunc(a)': Math.trunc,
      'min(a, b)': Math.min,
      'max(a, b)': Math.max,
      'clamp(a, -0.0, 0.1)': (a) => Math.min(Math.max(a, -0), 0.1),
      'a * 1.19 + 0.5': (a) => a * 1.19 + 0.5,
    });
    await check(gpu, f64, pairs, f32, { 'f32(a)': Math.fround, 'f32(b)': (_, b) => Math.fround(b) });
    await check(gpu, f64, pairs, i64, {
      'i64(b)': (_, b) => cut(b, -(2n ** 63n), 2n ** 63n - 1n),
      'i64(u64(b))': (_, b) => BigInt.asIntN(64, cut(b, 0n, 2n ** 64n - 1n)),
      'i64(i32(b))': (_, b) => cut(b, -(2n ** 31n), 2n ** 31n - 1n),
      'i64(u32(b))': (_, b) => cut(b, 0n, 2n ** 32n - 1n),
      [`i64(${COMPARED})`]: (a, b) => BigInt(compared(a, b)),
      'i64(isNan(a)) + 2 * i64(isFinite(a))': (a) => BigInt(Number.isNaN(a) + 2 * Number.isFinite(a)),
    });
  },

  async 'every f32 widens exactly, and can be tested for NaN'({ gpu }) {
    const pairs = Array.from(awkwardFloats(4000), (a) => [a, 0]);
    await check(gpu, f32, pairs, f64, {
      'f64(a)': (a) => a,
      'f64(u32(isNan(a)) + 2 * u32(isFinite(vec3(b, a, b)).y))': (a) => Number.isNaN(a) + 2 * Number.isFinite(a),
    });
  },

  async 'literals and constants keep their full precision'({ gpu }) {
    const code = /* wgsl */ `
      const RATE = 1.0 / 3.0;
      const DAY: i64 = 24 * 3600 * 1000;
      const YEAR = DAY * 365;
      const TABLE = array<f64, 2>(0.1, 0.2);
      var<private> start: f64 = -1e300;
      fn tenth() -> f64 { return 0.1; }
      fn twice(x: f64) -> f64 { return 2 * x; }
      fn main(t: Thread) {
        let one = f64(t.index + 1);
        y[0] = 0.7;
        y[1] = one * RATE;
        y[2] = f64(YEAR + i64(t.index));
        y[3] = TABLE[t.index + 1] + tenth();
        y[4] = twice(0x1.0000000000001p-3) * sqrt(2.0);
        y[5] = one * select(0.3, 0.9, one > 0.99999999999);
        y[6] = start;
        y[7] = f64(9007199254740993 - i64(one));
        const GOLDEN = 0x9e3779b97f4a7c15;
        const BITS: u32 = 40;
        const TOP = (GOLDEN >> BITS) + (u64(1u) << 30u);
        y[8] = f64(TOP);
      }`;
    const expected = [
      0.7,
      1 / 3,
      31_536e6,
      0.2 + 0.1,
      (0.25 + 2 ** -54) * Math.SQRT2,
      0.9,
      -1e300,
      2 ** 53,
      0x409e3779,
    ];
    equal(await evaluate(gpu, code, { type: f64, length: 9, config: { items: 1 } }), expected);
  },

  async 'a number keeps its type through structs, arrays, pointers, aliases and functions'({ gpu }) {
    const Order = struct({ type: u32, prices: array(f64, 2) });
    const isDear = deviceFn({ params: { x: f64 }, returns: bool, code: wgsl`x > ${f64(0.25)}` });
    const code = wgsl`
      alias Money = f64;
      struct Basket { count: i64, total: Money }
      var<workgroup> latest: array<Basket, 1>;
      fn add(basket: ptr<function, Basket>, price: Money) { (*basket).total += price; (*basket).count++; }
      fn main(t: Thread) {
        var basket = Basket(0, 0.1);
        let order = ${Order({ type: 1, prices: [0.2, 0.3] })};
        for (var i: u64 = 0; i < 2; i++) { add(&basket, order.prices[u32(i)]); }
        latest[0] = basket;
        let seen = workgroupUniformLoad(&latest)[0];
        y[0] = seen.total / Money(seen.count);
        y[1] = select(-1, 1, ${isDear}(order.prices[order.type]));
        // The words are still there to take and to give.
        y[2] = vec2u(y[1].x, y[1].y + 0x100000);
        y[3] = f64(f64Less(y[1], y[2])) + ${f64}(0, 0x40000000);
      }`;
    const config = { items: 1, workgroupSize: 1 };
    equal(await evaluate(gpu, code, { type: f64, length: 4, config }), [(0.1 + 0.2 + 0.3) / 2, 1, 2, 3]);
  },

  async 'a compound assignment works out its place once, however the items are spaced'({ gpu }) {
    const code = /* wgsl */ `
      var<private> calls: u32;
      fn next() -> u32 { calls++; return calls - 1; }
      fn main() {
        y[next()] += 0xffffffff;
        var own = array(i64(5), 6);
        own[next()] *= -(1 << 40);
        y[1] = own[1];
        (y[1]) >>= calls;
        for (; y[2] > -2; y[2]--) {}
      }`;
    const kernel = defineKernel({ name: 'compound', params: { y: inout(i64) }, code });
    for (const stride of [8, 16]) {
      const y = gpu.wrap(rawBuffer(gpu.device, new BigInt64Array(6).fill(1n)), i64, { stride, length: 3 });
      gpu.launch(kernel, { items: 1 }, { y });
      equal(await y.read(), [2n ** 32n, -6n * 2n ** 38n, -2n]);
    }
  },

  async 'numbers live across a gridSync'({ gpu }) {
    const code = /* wgsl */ `
      fn main(t: Thread) {
        var total: f64 = 0.1;
        for (var round: i64 = 0; round < 3; round++) { gridSync(); total = total * 3 + f64(t.index); }
        y[t.index] = total;
      }`;
    const expected = [0, 1].map((index) => ((0.1 * 3 + index) * 3 + index) * 3 + index);
    equal(await evaluate(gpu, code, { type: f64, length: 2, config: { items: 2, cooperative: true } }), expected);
  },

  async 'raise and assert compute with them'({ gpu }) {
    const options = { type: f64, errors: { tooSmall: f64 } };
    const raising = evaluate(gpu, 'fn main() { if (y[0] < 1e-300) { raise(tooSmall, y[0] + 0.1); } }', options);
    equal((await rejects(raising, 'device-raised')).payload, 0.1);
    const asserting = evaluate(gpu, 'fn main() { assert(y[0] - 1 > 0, "it is %.17lg", y[0] + 0.1); }', options);
    if (deviceAssertionsEnabled) await rejects(asserting, 'assertion-failed', /it is 0.10000000000000001/);
    else equal(await asserting, [0]);
  },
});
