// The options that calls which combine items share: `initial`, `equal` and `less`; and operators that are unsound.
import { bool, deviceFn, f32, i16, i32, i64, struct, u32, u64, vec } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { cases, equal, POISON, randomWords, rejects, throws } from '@gridlaunch/testing';
import { tuned } from './algorithms.ts';
import { affine } from './operators.ts';
import { readAll, SMALL_TILES } from './properties.ts';
import { FORMS } from './summing.ts';

const { ops } = p;
const natively = (run) => ({ profiles: ['native'], run });

export default cases({
  'initial comes once, before the items, and an identity that is none is refused': natively(async ({ gpu }) => {
    const { type, op, combine } = affine;
    const initial = [3, 5, 100];
    const unsound = { ...op, identity: type([1, 0, 1]) };
    for (const name of [
      'reduce',
      'exclusiveScan',
      'inclusiveScanByKey',
      'reduceByKey',
      'segmentedExclusiveScan',
      'rows',
    ]) {
      const form = FORMS[name];
      const items = affine.items(120);
      const groups = form.isWhole ? [items] : [items.slice(0, 60), items.slice(60)];
      const run = (operator) =>
        form.run(tuned(gpu, SMALL_TILES), gpu, { type, groups, gap: initial }, operator, { initial });
      equal(
        await run(op),
        groups.flatMap((group) => form.expect(group, combine, initial)),
        name,
      );
      equal((await rejects(run(unsound), 'device-raised', /identity.*\{ initial \}/)).raised, 'notAnIdentity');
    }
  }),

  async 'an identity may be NaN'({ gpu }) {
    const lastNumber = p.binaryOp(f32, { identity: NaN, code: 'select(b, a, bitcast<u32>(b) << 1 > 0xff000000)' });
    equal(await p.inclusiveScan(gpu.upload(f32, [1, NaN, 2, NaN]), lastNumber).read(), [1, 1, 2, 2]);
  },

  async 'initial may be the scalar that receives the result, and is what no items give'({ gpu }) {
    const [x, total] = [gpu.upload(i32, [1, 2, 3]), gpu.scalar(i32, 10)];
    for (const items of [x, x.subarray(0, 0), x]) p.sum(items, { initial: total, out: total });
    equal(await total.read(), 22);
    equal(await p.segmentedReduce(x, gpu.upload(u32, [0, 0, 3]), ops.product, { initial: -2 }).read(), [-2, -12]);
    throws(() => p.sum(x, { initial: gpu.scalar(u32) }), 'invalid-argument', /initial is .* i32/);
    throws(() => p.sum(x, { initial: 0.5 }), 'invalid-argument', /0\.5/);
    throws(() => p.reduce(x, ops.max, { as: i64 }), 'invalid-argument', /only sums and products/);
  },

  async 'an extremum of only NaN is NaN, unless it has an initial value'({ gpu }) {
    const x = gpu.upload(f32, [NaN, NaN, -Infinity, 4]);
    const nans = x.subarray(0, 2);
    equal([await p.max(nans).read(), await p.argMax(nans).read()], [NaN, { index: 0, value: NaN }]);
    const initial = -Infinity;
    equal(
      [await p.max(nans, { initial }).read(), await p.argMax(nans, { initial }).read()],
      [initial, { index: 2, value: initial }],
    );
    equal(await p.argMax(x.subarray(0, 3), { initial }).read(), { index: 2, value: initial });
    equal(await p.minMax(x.subarray(3), { initial: { min: 5, max: 6 } }).read(), { min: 4, max: 6 });
  },

  async 'extrema of vectors go by component, and those of narrow integers are 32 bits wide'({ gpu }) {
    const points = gpu.upload(vec(f32, 3), [
      [1, NaN, -0],
      [-2, NaN, 0],
      [NaN, NaN, -0],
    ]);
    equal(await p.minMax(points).read(), { min: [-2, NaN, -0], max: [1, NaN, 0] });
    const corners = gpu.upload(vec(i32, 2), [
      [1, -9],
      [-4, -2],
    ]);
    equal(await p.inclusiveScan(corners, ops.max, { initial: [0, -5] }).read(), [
      [1, -5],
      [1, -2],
    ]);
    equal(await p.argMin(gpu.upload(i16, [7, -32_768, -32_768])).read(), { index: 1, value: -32_768 });
  },

  async 'less orders any items, takes the first of equals, and sees only live ones'({ gpu }) {
    const Entry = struct({ score: u32, id: u32 });
    const less = deviceFn({
      params: { a: Entry, b: Entry },
      returns: bool,
      errors: { stray: null },
      code: 'if (a.id - 1 >= 900 || b.id - 1 >= 900) { raise(stray); } return a.score < b.score;',
    });
    const items = Array.from(randomWords(900), (word, index) => ({ score: word % 50, id: index + 1 }));
    const entries = gpu.upload(Entry, [...items, { score: 99, id: POISON }]).subarray(0, 900);
    const [least, most] = [0, 49].map((score) => items.find((item) => item.score === score));
    const a = tuned(gpu, SMALL_TILES);
    equal(await a.minMax(entries, { less }).read(), { min: least, max: most });
    equal(await a.argMax(entries, { less }).read(), { index: most.id - 1, value: most });
    const none = entries.subarray(0, 0);
    equal(await a.min(none, { less, initial: most }).read(), most);
    equal((await rejects(a.minMax(none, { less }).read(), 'device-raised', /initial/)).raised, 'noItems');
  },

  async 'equal decides where runs end, from each key and the one before, and sees only live keys'({ gpu }) {
    const follows = deviceFn({
      params: { a: u32, b: u32 },
      returns: bool,
      errors: { stray: null },
      code: 'if (max(a, b) > 1000) { raise(stray); } return b == a + 1;',
    });
    const keys = gpu.upload(u32, [4, 5, 6, 6, 5, 6, 9, POISON]).subarray(0, 7);
    const options = { equal: follows };
    equal(await readAll(p.runLengthEncode(keys, options)), { values: [4, 6, 5, 9], counts: [3, 1, 2, 1] });
    equal(await p.nonTrivialRuns(keys, options).offsets.read(), [0, 4]);
    equal(await p.reduceByKey(keys, keys, ops.sum, options).values.read(), [15, 6, 11, 9]);
    equal(await p.exclusiveSumByKey(keys, keys, options).read(), [0, 4, 9, 0, 0, 5, 0]);
  },

  async 'bitwise operators on 64 bits'({ gpu }) {
    const x = gpu.upload(u64, [0xf0f0_0000_0000_00ffn, 0xff00_0000_0000_0f0fn]);
    equal(
      [await p.reduce(x, ops.and).read(), await p.reduce(x, ops.xor).read()],
      [0xf000_0000_0000_000fn, 0x0ff0_0000_0000_0ff0n],
    );
  },
});
