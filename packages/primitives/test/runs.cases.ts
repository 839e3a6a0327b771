import { f32, i32, i64, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { binaryOp, inclusiveSumByKey, ops, reduceByKey, runLengthDecode } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, equal, randomFloats, rejects, scanReference } from '@gridlaunch/testing';
import { bytes, doubles, floats, integers, records, same, signedLongs, words } from './kinds.ts';
import { folded, totalOf } from './operators.ts';
import { properties, runsOf } from './properties.ts';

const { sums, matrices, floatMinima, floatSums } = folded;
const keyed = (draw, kind) => [draw.items(floats), draw.random(kind)];
const byRun = (keys, values) => runsOf(keys, same).map(({ begin, end }) => values.slice(begin, end));

const scanByKey = (name, inclusive) => ({
  kinds: [sums, matrices, floatMinima],
  inputs: keyed,
  call: (a, [keys, values], options, { op }) => a[name](keys, values, op, options),
  expect: ([keys, values], { combine, identity }) =>
    byRun(keys, values).flatMap((run) => scanReference(run, combine, identity, inclusive)),
  inPlace: ([, values]) => values,
});

const encoded = (items, runs) => ({
  values: runs.map(({ begin }) => items[begin]),
  counts: runs.map(({ begin, end }) => end - begin),
});

export default [
  ...properties({
    inclusiveScanByKey: scanByKey('inclusiveScanByKey', true),
    exclusiveScanByKey: scanByKey('exclusiveScanByKey', false),
    'exclusiveSumByKey as i64': {
      inPieces: 1,
      kinds: [integers],
      inputs: (draw, kind) => [draw.items(signedLongs), draw.random(kind)],
      call: (a, [keys, values], options) => a.exclusiveSumByKey(keys, values, { ...options, as: i64 }),
      expect: ([keys, values]) =>
        byRun(keys, values).flatMap((run) => scanReference(run.map(BigInt), (a, b) => a + b, 0n, false)),
      inPlace: ([keys]) => keys,
    },
    reduceByKey: {
      kinds: [sums, matrices, floatMinima, floatSums],
      inputs: keyed,
      call: (a, [keys, values], options, { op }) => a.reduceByKey(keys, values, op, options),
      expect: ([keys, values], kind) => ({
        keys: byRun(keys, keys).map(([first]) => first),
        values: byRun(keys, values).map((run) => totalOf(run, kind)),
      }),
      inPlace: ([keys, values]) => ({ keys, values }),
    },
    runLengthEncode: {
      kinds: [words, doubles, bytes, records],
      inputs: (draw, kind) => [draw.items(kind)],
      call: (a, [input], options) => a.runLengthEncode(input, options),
      expect: ([items]) => encoded(items, runsOf(items, same)),
      inPlace: ([input]) => ({ values: input }),
    },
    nonTrivialRuns: {
      kinds: [floats],
      inputs: (draw, kind) => [draw.items(kind)],
      call: (a, [input], options) => a.nonTrivialRuns(input, options),
      expect([items]) {
        const runs = runsOf(items, same).filter(({ begin, end }) => end - begin > 1);
        return { ...encoded(items, runs), offsets: runs.map(({ begin }) => begin) };
      },
    },
    runLengthDecode: {
      kinds: [floats, records],
      inputs: (draw, kind) => [
        draw.random(kind),
        draw.numbers(draw.words().map((word, index) => (index === 40 ? 5000 : word % 4))),
      ],
      call: (a, [values, counts], options) =>
        a.runLengthDecode(values, counts, { ...options, capacity: 3 * (counts.length ?? counts.capacity) + 5000 }),
      expect: ([values, counts]) => values.flatMap((value, index) => Array(counts[index]).fill(value)),
    },
  }),

  ...cases({
    async 'inclusiveSumByKey of one item, and of a few'({ gpu }) {
      equal(await inclusiveSumByKey(gpu.upload(u32, [9]), gpu.upload(i32, [-4])).read(), [-4]);
      equal(await inclusiveSumByKey(gpu.upload(u32, [9, 9, 2, 9]), gpu.upload(i32, [1, 2, 3, 4])).read(), [1, 3, 3, 4]);
    },

    async 'reduceByKey of floats gives the same bits whichever tiles stall'({ gpu }) {
      const keys = gpu.upload(
        u32,
        Array.from({ length: 100_000 }, (_, index) => Math.floor(index / 30_000)),
      );
      const values = gpu.upload(randomFloats(100_000));
      const first = await reduceByKey(keys, values, ops.sum).values.read();
      for (const every of [1, 2, 3]) {
        equal(
          await withTuning(gpu, { faults: { stall: { every } } }, () =>
            reduceByKey(keys, values, ops.sum),
          ).values.read(),
          first,
        );
      }
    },

    async 'the operator of reduceByKey sees only live values'({ gpu }) {
      const strays = gpu.alloc(u32, 1);
      const code = wgsl`if (b == 99) { atomicAdd(&${bindArray(strays, 'atomic')}[0], 1); } return a + b;`;
      const [keys, values] = [gpu.upload(u32, [4, 4, 5, 5, 5, 5, 5, 5]), gpu.upload(u32, [1, 2, 3, 4, 5, 99, 99, 99])];
      const totals = reduceByKey(keys.subarray(0, 5), values.subarray(0, 5), binaryOp(u32, { identity: 0, code }));
      equal(await totals.values.read(), [3, 12]);
      equal(await strays.read(), [0]);
    },

    async 'a negative count fails the decoding'({ gpu }) {
      const decoded = runLengthDecode(gpu.upload(f32, [1, 2, 3]), gpu.upload(i32, [1, 0, -2]), { capacity: 4 });
      equal((await rejects(decoded.read(), 'device-raised', /outOfRange/)).payload, { position: 2, index: -2 });
    },

    async 'runs that do not fit fail the decoding, even if their total wraps'({ gpu }) {
      const values = gpu.upload(f32, [1, 2, 3]);
      const decode = (counts) => runLengthDecode(values, gpu.upload(u32, counts), { out: gpu.alloc(f32, 4) }).read();
      equal(await decode([1, 0, 3]), [1, 3, 3, 3]);
      equal((await rejects(decode([1, 1, 3]), 'device-raised', /^runLengthDecode.*capacityExceeded/)).payload, 5);
      await rejects(decode([2 ** 31, 2 ** 31, 1]), 'device-raised');
    },
  }),
];
