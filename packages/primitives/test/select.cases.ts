import { bool, deviceFn, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { copy, counting, selectIf, sum } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, POISON, randomWords, rejects } from '@gridlaunch/testing';
import { bytes, doubles, floats, halves, longs, records, same, signedBytes, vectors, words } from './kinds.ts';
import { pick, properties, runsOf } from './properties.ts';

const passing = (kind, code, test) => ({ ...kind, code, test });
const odd = passing(words, 'x % 2 == 1', (x) => x % 2 === 1);
const light = passing(records, 'x.id < 500', (x) => x.id < 500);
const firstsOf = (keys) => runsOf(keys, same).map(({ begin }) => begin);
const one = (draw, kind) => [draw.items(kind)];

export default [
  ...properties({
    selectIf: {
      inPieces: 1,
      kinds: [odd, light, passing(signedBytes, 'x < 0', (x) => x < 0)],
      inputs: one,
      call: (a, [input], options, { code }) => a.selectIf(input, code, options),
      expect: ([items], { test }) => items.filter(test),
      inPlace: ([input]) => input,
    },
    selectFlagged: {
      inPieces: 1,
      kinds: [floats],
      inputs: (draw, kind) => [draw.random(kind), draw.items({ ...bytes, of: (word) => word % 3 })],
      call: (a, [input, flags], options) => a.selectFlagged(input, flags, options),
      expect: ([items, flags]) => items.filter((_, index) => flags[index]),
      inPlace: ([input]) => input,
    },
    unique: {
      inPieces: 1,
      kinds: [floats, doubles, halves, longs, vectors, records],
      inputs: one,
      call: (a, [input], options) => a.unique(input, options),
      expect: ([items]) => pick(items, firstsOf(items)),
      inPlace: ([input]) => input,
    },
    'uniqueByKey with a comparison': {
      inPieces: 1,
      kinds: [words],
      inputs: (draw, kind) => [draw.items(kind), draw.random(vectors)],
      call: (a, [keys, values], options) => a.uniqueByKey(keys, values, 'a % 3 == b % 3', options),
      expect([keys, values]) {
        const firsts = firstsOf(keys.map((key) => key % 3));
        return { keys: pick(keys, firsts), values: pick(values, firsts) };
      },
      inPlace: ([keys, values]) => ({ keys, values }),
    },
    partition: {
      inPieces: 1,
      kinds: [odd, light],
      inputs: one,
      call: (a, [input], options, { code }) => a.partition(input, code, options),
      expect: ([items], { test }) => ({ selected: items.filter(test), rejected: items.filter((x) => !test(x)) }),
      inPlace: ([input]) => ({ selected: input }),
    },
    partitionThreeWay: {
      inPieces: 1,
      kinds: [words],
      inputs: one,
      call: (a, [input], options) => a.partitionThreeWay(input, 'x % 3 == 0', 'x % 2 == 0', options),
      expect: ([items]) => ({
        first: items.filter((x) => x % 3 === 0),
        second: items.filter((x) => x % 3 > 0 && x % 2 === 0),
        rejected: items.filter((x) => x % 3 > 0 && x % 2 > 0),
      }),
      inPlace: ([input]) => ({ rejected: input }),
    },
  }),

  ...cases({
    'selectIf over more than 65,535 workgroups, also with the count on the device': {
      profiles: ['native'],
      async run({ gpu }) {
        const length = 70_000 * 16;
        const all = copy(counting(gpu, length));
        for (const [input, live] of [
          [all, length],
          [all.take(gpu.scalar(u32, length - 21)), length - 21],
        ]) {
          const selected = withTuning(gpu, { select: { threads: 4, quads: 1 } }, () => selectIf(input, 'x % 3 == 0'));
          equal(
            await selected.read(),
            Array.from({ length: Math.ceil(live / 3) }, (_, index) => 3 * index),
          );
        }
      },
    },

    async 'a window of 128 tiles, with stalls within it and at its ends'({ gpu }) {
      const items = randomWords(300 * 512 + 7);
      const [input, expected] = [gpu.upload(items), items.filter((x) => x % 2 === 1)];
      const select = { threads: 128, quads: 1, window: 128, spins: 4 };
      for (const faults of [{}, { stall: { every: 2 } }, { stall: { every: 128 } }]) {
        const selected = withTuning(gpu, { select, faults }, () => selectIf(input, 'x % 2 == 1'));
        equal(await selected.read(), expected, JSON.stringify(faults));
      }
    },

    async 'out.take(scalar) puts the count where an indirect draw reads it'({ gpu, poisoned }) {
      const [order, drawArgs] = [poisoned(u32, 12), gpu.upload(u32, [6, 0, 0, 0])];
      const out = order.take(drawArgs.scalarAt(1));
      ensure(selectIf(counting(gpu, 10), wgsl`x >= ${u32(7)}`, { out }) === out, 'out is returned');
      equal(await drawArgs.read(), [6, 3, 0, 0]);
      equal(await order.read(), [7, 8, 9, ...Array(9).fill(POISON)]);
    },

    async 'a predicate is asked once about each item, unless a tile stalls'({ gpu }) {
      const asked = gpu.alloc(u32, 1001);
      const code = wgsl`atomicAdd(&${bindArray(asked, 'atomic')}[x], 1); return x % 2 == 0;`;
      selectIf(copy(counting(gpu, 1001)), deviceFn({ params: { x: u32 }, returns: bool, code }));
      equal(await asked.read(), Array(1001).fill(1));
    },

    async 'the count may be an item of the input, or a scalar that the predicate reads'({ gpu }) {
      const items = gpu.upload(Uint32Array.from({ length: 30_000 }, (_, index) => index));
      const odd = selectIf(items, 'x % 2 == 1', { out: gpu.alloc(u32, 30_000).take(items.scalarAt(1)) });
      equal([await odd.count.read(), (await odd.read())[0]], [15_000, 1]);
      const count = gpu.scalar(u32, 20_000);
      selectIf(copy(counting(gpu, 30_000)), wgsl`x >= ${count}`, { out: gpu.alloc(u32, 30_000).take(count) });
      equal(await count.read(), 10_000);
    },

    async 'a predicate sees only live items, and what it raises fails the chain'({ gpu, reported }) {
      const code = 'if (x == 0) { raise(zero); } return x > 1;';
      const test = deviceFn({ params: { x: u32 }, returns: bool, errors: { zero: null }, code });
      const items = gpu.upload(u32, [1, 2, 3, 0]);
      equal(await selectIf(items.take(gpu.scalar(u32, 3)), test).read(), [2, 3]);
      await rejects(sum(selectIf(items, test)).read(), 'dependency-failed', /selectIf/);
      await rejects(selectIf(items, test).count.read(), 'device-raised', /zero/);
      reported.length = 0;
    },
  }),
];
