// Every call that adds integers, against BigInt: the exact results if all of them fit, and otherwise `overflow`.
import { defineKernel, f16, f32, i8, i32, i64, input, output, u16, u32, u64, vec, wgsl } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { cases, ensure, equal, inEveryMode, randomWords, rejects } from '@gridlaunch/testing';
import { tuned } from './algorithms.ts';
import { SMALL_TILES } from './properties.ts';
import { FORMS } from './summing.ts';

const { ops } = p;
const STALLING = { ...SMALL_TILES, faults: { stall: { every: 3 } } };

const bitsOf = ({ size }) => 8 * size;
const wrapped = (type, x) => (type.name[0] === 'i' ? BigInt.asIntN : BigInt.asUintN)(bitsOf(type), x);
const highestOf = (type) => 2n ** BigInt(bitsOf(type) - Number(type.name[0] === 'i')) - 1n;
const lowestOf = (type) => wrapped(type, highestOf(type) + 1n);
const hosted = (type, x) => (type.size === 8 ? x : Number(x));
const add = (a, b) => a + b;

async function overflows(result, what) {
  const error = await rejects(result, 'device-raised', /does not fit.*\bas\b.*wrap: true/).catch((cause) => {
    throw new Error(`${what}: ${cause.message}`);
  });
  equal(error.raised, 'overflow');
}

/** Requires `exact`, a list of BigInt, if it fits the type or is to wrap. Says whether it fits. */
async function check(result, type, exact, wrap, what) {
  const fits = exact.every((x) => wrapped(type, x) === x);
  if (fits || wrap)
    equal(
      [await result].flatMap((x) => (x.length === undefined ? x : [...x])),
      exact.map((x) => hosted(type, wrapped(type, x))),
      what,
    );
  else await overflows(result, what);
  return fits;
}

/**
 * Groups of small items. In one of them, two items take the running total to an end of the type's range, or just past it.
 * A signed total may then swing back.
 */
function groupsNearEdge(type, lengths, initial, seed) {
  const [which, where, how, swing] = randomWords(4, seed);
  const groups = lengths.map((length) => Array.from(randomWords(length, seed), (word) => BigInt(word % 3)));
  const group = groups[which % groups.length];
  const at = [1, group.length - 1, group.length - 2, 1 + ((where >>> 2) % (group.length - 1))][where % 4];
  const edge = lowestOf(type) < 0n && how & 2 ? lowestOf(type) - BigInt(how & 1) : highestOf(type) + BigInt(how & 1);
  group.fill(0n, at - 1);
  const rest = edge - group.reduce(add, initial);
  [group[at - 1], group[at]] = [rest / 2n, rest - rest / 2n];
  if (lowestOf(type) < 0n && swing % 2 && at + 1 < group.length) group[at + 1] = -rest / 2n;
  return groups;
}

function nearEdges(name, type, { lengths = [300, 300, 300], tuning = STALLING, trials = 24, ...options } = {}) {
  const form = FORMS[name];
  return async (gpu) => {
    const initial = BigInt(options.initial ?? 0);
    const seen = new Set();
    for (let seed = 1; seed <= trials; seed++) {
      const groups = groupsNearEdge(type, form.isWhole ? lengths.slice(0, 1) : lengths, initial, seed);
      const items = groups.map((group) => group.map((x) => hosted(type, x)));
      const exact = groups.flatMap((group) => form.expect(group, add, initial));
      await gpu.scope(async () => {
        const result = form.run(
          tuned(gpu, tuning),
          gpu,
          { type, groups: items, gap: hosted(type, highestOf(type)) },
          ops.sum,
          options,
        );
        seen.add(await check(result, type, exact, options.wrap, `${name} with seed ${seed}`));
      });
    }
    ensure(seen.size === 2, 'some inputs fit, and some did not');
  };
}

const natively = (trial) => ({ profiles: ['native'], run: ({ gpu }) => trial(gpu) });
const inPieces = (trial) => ({ profiles: ['native'], run: async ({ openCramped }) => trial(await openCramped()) });
const each = (names, label, make) => Object.fromEntries(names.map((name) => [`${name} ${label}`, make(name)]));

export default [
  ...inEveryMode(
    cases({
      async 'a total and a running total that do not fit, in a short input'({ gpu }) {
        for (const name of ['reduce', 'inclusiveScan']) await nearEdges(name, u32, { lengths: [9], tuning: {} })(gpu);
      },
    }),
  ),

  ...cases({
    ...each(Object.keys(FORMS), 'of i32 near the ends of the range', (name) => natively(nearEdges(name, i32))),
    ...each(['reduce', 'exclusiveScan'], 'of u64 from an initial value', (name) =>
      natively(nearEdges(name, u64, { initial: 2n ** 40n })),
    ),
    ...each(['inclusiveScan', 'histogram'], 'of i64', (name) => natively(nearEdges(name, i64))),
    ...each(['exclusiveScanByKey', 'segmentedInclusiveScan', 'reduceByKey'], 'of u32 from an initial value', (name) =>
      natively(nearEdges(name, u32, { initial: 4e9 })),
    ),
    'reduceByKey of u32, in runs that are short and long': natively(
      nearEdges('reduceByKey', u32, { lengths: [2, 3, 9, 300, 5], trials: 60 }),
    ),
    ...each(['reduceByKey', 'histogram'], 'wraps if it is asked to', (name) =>
      natively(nearEdges(name, i32, { wrap: true })),
    ),
    ...each(['reduce', 'exclusiveScan'], 'past one binding', (name) =>
      inPieces(nearEdges(name, i32, { lengths: [4097], trials: 16 })),
    ),

    async 'a scan in place is checked, and items past the count are not'({ gpu }) {
      const { inclusiveSum, sum } = tuned(gpu, STALLING);
      for (const live of [511, 512]) {
        const x = gpu.upload(new Int32Array(600).fill(2 ** 22)).take(gpu.scalar(u32, live));
        const exact = Array.from({ length: live }, (_, index) => BigInt(index + 1) << 22n);
        await check(sum(x, {}).read(), i32, exact.slice(-1));
        await check(inclusiveSum(x, { out: x }).read(), i32, exact);
      }
    },

    async 'each component of a vector is checked'({ gpu }) {
      const points = (y) =>
        gpu.upload(vec(i32, 2), [
          [1, -(2 ** 31)],
          [2, -1],
          [3, y],
        ]);
      equal(await p.sum(points(1), { initial: [10, 0] }).read(), [16, -(2 ** 31)]);
      await overflows(p.sum(points(0), { initial: [10, 0] }).read());
      await overflows(p.inclusiveSum(points(1)).read());
      equal(await p.inclusiveSum(points(1).subarray(1)).read(), [
        [2, -1],
        [5, 0],
      ]);
    },

    async '8- and 16-bit integers sum in 32 bits, or as asked'({ gpu }) {
      const shorts = gpu.upload(u16, Array(65_538).fill(65_535));
      equal(await p.sum(shorts.subarray(1)).read(), 2 ** 32 - 1);
      await overflows(p.sum(shorts).read());
      equal(await p.sum(shorts, { as: u64 }).read(), 65_538n * 65_535n);
      equal(await p.inclusiveSum(gpu.upload(i8, [-128, -128, 5])).read(), Int32Array.of(-128, -256, -251));
    },

    async 'as widens a segmented scan, whose gaps show the items, and a histogram'({ gpu }) {
      const x = gpu.upload(i32, [-7, 2e9, 2e9, -1]);
      equal(await p.segmentedInclusiveScan(x, gpu.upload(u32, [1, 3]), ops.sum, { as: i64 }).read(), [
        -7n,
        2_000_000_000n,
        4_000_000_000n,
        -1n,
      ]);
      equal(await p.histogramRange(x, [-9, 0, 2e9 + 1], { weights: x, as: i64 }).read(), [-8n, 4_000_000_000n]);
    },

    async 'only the whole of an inner product must fit'({ gpu }) {
      for (const [type, as] of [
        [i32, i32],
        [i32, i64],
        [u32, u64],
        [i64, i64],
      ]) {
        const [low, high] = [lowestOf(type), highestOf(type)];
        const pairs = [
          [
            [high, high, 3n],
            [high, low < 0n ? -high : 0n, 5n],
          ],
          [
            [low, low, 1n],
            [low, low, low < 0n ? -1n : 1n],
          ],
          [
            [low, low],
            [low, low],
          ],
          [
            [high, high, 2n],
            [high, 2n, 0n],
          ],
          [
            [high, high, 1n],
            [high, 2n, 1n],
          ],
          [Array(8).fill(low || high), Array(8).fill(low || high)],
        ];
        for (const [a, b] of pairs) {
          const [x, y] = [a, b].map((list) =>
            gpu.upload(
              type,
              list.map((item) => hosted(type, item)),
            ),
          );
          const exact = a.map((item, index) => item * b[index]).reduce(add);
          await check(p.innerProduct(x, y, { as }).read(), as, [exact], false, `${a} by ${b}`);
        }
      }
    },

    async 'a product must fit only in the end'({ gpu }) {
      const lists = [
        [],
        [65_535n, 65_537n],
        [-65_536n, 32_768n],
        [65_536n, 32_768n],
        [-65_536n, 32_768n, -1n],
        [65_536n, 65_536n, 65_536n, 65_536n, 3n],
        [65_536n, 65_536n, 65_536n, 65_536n, 3n, 0n, -7n],
        [-65_536n, 65_536n, 65_536n, 32_768n],
        [-3n, 99_991n, 99_989n, 99_971n],
      ];
      for (const [type, options] of [
        [i32, {}],
        [i32, { as: i64 }],
        [i64, { wrap: true }],
        [u32, {}],
      ]) {
        for (const list of lists.filter((items) => items.every((x) => x >= lowestOf(type)))) {
          const result = p
            .reduce(
              gpu.upload(
                type,
                list.map((x) => hosted(type, x)),
              ),
              ops.product,
              options,
            )
            .read();
          await check(result, options.as ?? type, [list.reduce((a, b) => a * b, 1n)], options.wrap, `${list}`);
        }
      }
      const factors = p.counting(gpu, 13, { start: 1 });
      equal((await p.exclusiveScan(factors, ops.product).read()).at(-1), 479_001_600);
      await overflows(p.inclusiveScan(factors, ops.product).read());
    },

    'a sum of f16 that would be infinite': {
      needs: ['shader-f16'],
      async run({ gpu }) {
        const halves = (...items) => gpu.upload(f16, items);
        equal(await p.sum(halves(65_504, 65_504, -65_504)).read(), 65_504);
        await overflows(p.sum(halves(65_504, 16)).read());
        await overflows(p.inclusiveSum(halves(-65_504, -65_504, 65_504)).read());
        equal(await p.exclusiveSum(halves(65_504, 65_504)).read(), [0, 65_504]);
        equal(await p.sum(halves(65_504, 65_504), { as: f32 }).read(), 131_008);
        equal(await p.sum(halves(Infinity, 1)).read(), Infinity);
      },
    },

    async 'a sum of vectors within a workgroup'({ gpu }) {
      const [total, y] = [p.workgroupReduce(gpu, vec(u32, 2), ops.sum, { threads: 4 }), gpu.alloc(vec(u32, 2), 4)];
      const code = wgsl`fn main(t: Thread) { y[t.index] = ${total}(vec2(t.index, 1), t.local); }`;
      gpu.launch(
        defineKernel({ name: 'total', params: { y: output(y.type) }, code }),
        { items: 4, workgroupSize: 4 },
        { y },
      );
      equal(await y.scalarAt(0).read(), [6, 4]);
    },

    async 'a sum within a workgroup'({ gpu }) {
      const totalOf = async (items, options) => {
        const total = p.workgroupReduce(gpu, i32, ops.sum, { threads: 4, ...options });
        const y = gpu.alloc(options?.as ?? i32, 4);
        const params = { x: input(i32), y: output(y.type) };
        const code = wgsl`fn main(t: Thread) { y[t.index] = ${total}(x[t.index], t.local); }`;
        await gpu.launch(
          defineKernel({ name: 'total', params, code }),
          { workgroups: 1, workgroupSize: 4 },
          { x: gpu.upload(i32, items), y },
        );
        return y.scalarAt(3).read();
      };
      equal(await totalOf([2e9, 2e9, -2e9, 1]), 2e9 + 1);
      await overflows(totalOf([2e9, 2e9, 0, 0]));
      equal(await totalOf([2e9, 2e9, 0, 0], { wrap: true }), 4e9 | 0);
      equal(await totalOf([2e9, 2e9, 0, 0], { as: i64 }), 4_000_000_000n);
    },
  }),
];
