// groupBy and distinct: which rows make a group, and in what order the groups come.
import { i32, u8, u32, wgsl } from '@gridlaunch/launch-core';
import { aggregate, distinct, groupBy, hashIndex, join, mapped, reversed, zipped } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import {
  capturable,
  cases,
  ensure,
  equal,
  inEveryMode,
  posingAsGpu,
  randomIntegers,
  randomWords,
  rejects,
  throws,
} from '@gridlaunch/testing';
import * as fc from 'fast-check';
import * as kinds from './kinds.ts';
import { pick, SMALL_TILES } from './properties.ts';
import { collidingKey, compareKeys, each, groupsOf, keyWords, SPREADS } from './tables.ts';

const totalsOf = (items) => ({ rows: aggregate.count(), total: aggregate.sum(items) });

function expectedTotals(keys, items, isKept?) {
  const groups = groupsOf(keys, isKept);
  return {
    keys: groups.map(([first]) => keys[first]),
    values: {
      rows: groups.map((rows) => rows.length),
      total: groups.map((rows) => BigInt(rows.reduce((total, row) => total + items[row], 0))),
    },
  };
}

/** Tables of more rows than this are fitted to their keys, as on a GPU only those of millions are. */
const FITTED = { short: { maxLength: 4096 } };

/** Counts and sums by keys that are `live` of `length`, at an odd offset. */
function trial(gpu, { spread, length, live = length, seed = 1, tuning = undefined, keyOf = (word) => word }) {
  return gpu.scope(async () => {
    const [keys, items] = [keyWords(spread, length, seed).map(keyOf), randomIntegers(length, seed + 1)];
    const all = gpu.upload(u32, [7, ...keys]).subarray(1);
    const call = () =>
      capturable(groupBy)(live < length ? all.take(gpu.scalar(u32, live)) : all, totalsOf(gpu.upload(items)));
    const result = tuning ? withTuning(gpu, tuning, call) : call();
    equal(await result.read(), expectedTotals(keys.slice(0, live), items), `${length} rows, ${spread}`);
  });
}

const KEY_KINDS = [
  kinds.integers,
  kinds.floats,
  kinds.doubles,
  kinds.signedLongs,
  kinds.halves,
  kinds.signedBytes,
  kinds.records,
];

const ofEachKind = KEY_KINDS.map((kind) => ({
  name: `distinct keys of ${kind.name}, as they appear and sorted`,
  needs: kind.needs,
  profiles: ['native'],
  async run({ gpu }) {
    const keys = Array.from(randomWords(3000), (word) => kind.of(word % 2 ? word % 200 : word));
    const firsts = groupsOf(keys).map(([first]) => keys[first]);
    const column = gpu.upload(kind.type, keys);
    equal(await distinct(column).read(), firsts);
    equal(await distinct(column, { sorted: true }).read(), firsts.toSorted(compareKeys));
  },
}));

export default [
  ...inEveryMode(
    cases({
      async 'from one group to one for each row'({ gpu, isHardware }) {
        for (const length of [0, 1, 4096]) await trial(gpu, { spread: 'pairs', length });
        for (const spread of Object.keys(SPREADS)) {
          await trial(gpu, { spread, length: isHardware ? 400_001 : 9001, tuning: FITTED });
          await trial(gpu, { spread, length: isHardware ? 400_001 : 4001 });
        }
        for (const live of [0, 5000]) await trial(gpu, { spread: 'hundreds', length: 9001, live });
      },
    }),
  ),
  ...ofEachKind,
  ...cases({
    'seeded tables in small tiles, some with a table that is sized too small'({ gpu }) {
      const sample = fc.record({
        spread: fc.constantFrom(...Object.keys(SPREADS)),
        length: fc.oneof(fc.nat(140), fc.nat(9000)),
        live: fc.option(fc.nat(4000), { nil: undefined, freq: 2 }),
        seed: fc.nat(),
        tuning: fc.boolean().map((underestimateKeys) => ({ ...SMALL_TILES, faults: { underestimateKeys } })),
      });
      const property = fc.asyncProperty(sample, (drawn) => trial(gpu, drawn));
      return fc.assert(property, {
        seed: 5,
        numRuns: 24,
        endOnFailure: true,
        unbiased: true,
        includeErrorInReport: true,
      });
    },

    'the kernels that a GPU gets, whose loops are written out': {
      profiles: ['native'],
      async run({ gpu: { device }, open }) {
        const gpu = await open({ device: posingAsGpu(device) });
        for (const spread of ['hundreds', 'thousands', 'nine in ten', 'pairs'])
          await trial(gpu, { spread, length: 30_001, tuning: FITTED });
        // There is room for so few groups that they all have bins.
        await trial(gpu, { spread: 'pairs', length: 1201 });
      },
    },

    async 'keys that collide, among them the one that looks like a free slot'({ gpu }) {
      // The table has about 3,000 slots: room to spare, long probes, and too few.
      for (const keys of [20, 2000, 6000]) {
        const keyOf = (word) => collidingKey(word % keys);
        await trial(gpu, { spread: 'pairs', length: 9001, tuning: { ...FITTED, faults: { zeroSeed: true } }, keyOf });
      }
    },

    async 'NaN of any bits are one key, which keeps the bits of the first'({ gpu }) {
      const bits = [0xffc00001, 0x80000000, 0x7f800001, 0, 1, 0x7fc00000];
      const keys = distinct(gpu.upload(u32, bits).reinterpret(kinds.floats.type));
      equal(await keys.reinterpret(u32).read(), [0xffc00001, 0x80000000, 1]);
    },

    async 'more columns of keys than bindings, with a test, sorted'({ gpu }) {
      const length = 5000;
      const names = Array.from({ length: 18 }, (_, at) => `column ${at}`);
      const host = {
        weight: Array.from(randomWords(length), (word) => kinds.floats.of(word % 7)),
        ...Object.fromEntries(
          names.map((name, at) => [
            name,
            Array.from(randomWords(length, at + 2), (word) => (at % 6 ? at : (word % 3) - 1)),
          ]),
        ),
      };
      const columns = each(host, (items, name) => gpu.upload(name === 'weight' ? kinds.floats.type : i32, items));
      const keys = host.weight.map((_, row) => each(host, (items) => items[row]));
      const groups = groupsOf(keys, (row) => host['column 6'][row] !== 0).sort(([a], [b]) =>
        compareKeys(keys[a], keys[b]),
      );
      const result = groupBy(columns, { rows: aggregate.count() }, { where: 'x["column 6"] != 0', sorted: true });
      equal(await result.read(), {
        keys: each(host, (items) =>
          pick(
            items,
            groups.map(([first]) => first),
          ),
        ),
        values: { rows: groups.map((rows) => rows.length) },
      });
    },

    async 'where leaves rows out, and a group starts at its first row that counts'({ gpu }) {
      const length = 9001;
      const [keys, items, flags] = [
        keyWords('hundreds', length),
        randomIntegers(length),
        keyWords('few', length, 3).map((word) => word % 3),
      ];
      const [column, totals] = [gpu.upload(u32, keys), totalsOf(gpu.upload(items))];
      const where = gpu.upload(u8, flags);
      equal(
        await groupBy(column, totals, { where }).read(),
        expectedTotals(keys, items, (row) => flags[row]),
      );
      const part = where.take(gpu.scalar(u32, 100));
      equal(
        await groupBy(column, totals, { where: part }).read(),
        expectedTotals(keys, items, (row) => row < 100 && flags[row]),
      );
      for (const least of [2 ** 31, 2 ** 32 - 1]) {
        const result = groupBy(column, totals, { where: wgsl`x > ${u32(least)}` });
        equal(
          await result.read(),
          expectedTotals(keys, items, (row) => keys[row] > least),
        );
      }
    },

    async 'views are read, and out may be what is read'({ gpu }) {
      const [keys, items] = [keyWords('few', 500), randomIntegers(500)];
      const [column, values] = [gpu.upload(u32, keys), gpu.upload(items)];
      const viewed = groupBy(reversed(column), totalsOf(mapped(reversed(values), i32, 'x')));
      equal(await viewed.read(), expectedTotals(keys.toReversed(), items.toReversed()));
      equal((await distinct(zipped({ a: column, b: column })).read()).length, 13);
      const out = { keys: values.reinterpret(u32), values: { rows: column } };
      equal(await groupBy(column, totalsOf(values), { out }).read(), expectedTotals(keys, items));
    },

    'views may take all the bindings that a copy of them leaves': {
      profiles: ['portable'],
      async run({ gpu }) {
        const keys = keyWords('few', 500);
        const columns = Object.fromEntries([...'abcdefg'].map((name) => [name, gpu.upload(u32, keys)]));
        const view = mapped(zipped(columns), u32, 'x.a & x.b & x.c & x.d & x.e & x.f & x.g');
        const groups = groupsOf(keys);
        equal(await groupBy(view, { rows: aggregate.count({ where: view }) }).read(), {
          keys: groups.map(([first]) => keys[first]),
          values: { rows: groups.map((rows) => (keys[rows[0]] ? rows.length : 0)) },
        });
      },
    },

    async 'maxGroups bounds the room, and more groups fail with their number'({ gpu }) {
      const [keys, items] = [keyWords('few', 9001), randomIntegers(9001)];
      const [column, totals] = [gpu.upload(u32, keys), totalsOf(gpu.upload(items))];
      const result = groupBy(column, totals, { maxGroups: 13 });
      equal([result.keys.capacity, result.values.total.capacity], [13, 13]);
      equal(await result.read(), expectedTotals(keys, items));
      for (const maxGroups of [12, 0]) {
        const { values } = groupBy(column, totals, { maxGroups });
        const { raised, payload } = await rejects(values.total.read(), 'device-raised', /more groups than maxGroups/);
        equal([raised, payload], ['capacityExceeded', 13]);
      }
    },

    async 'a replay groups what the keys then hold'({ gpu }) {
      const [column, items, live] = [gpu.alloc(u32, 9001), randomIntegers(9001), gpu.scalar(u32, 0)];
      const totals = totalsOf(gpu.upload(items));
      const graph = gpu.capture(() => groupBy(column.take(live), totals));
      for (const [spread, count] of [
        ['distinct', 9001],
        ['one', 9000],
        ['hundreds', 300],
      ]) {
        const keys = keyWords(spread, 9001);
        column.write(keys);
        live.write(count);
        graph.launch();
        equal(await graph.result.read(), expectedTotals(keys.slice(0, count), items), spread);
      }
    },

    'totals that pass one binding are taken in ranges, and too many rows are refused': {
      profiles: ['native'],
      async run({ openCramped }) {
        const gpu = await openCramped();
        await trial(gpu, { spread: 'distinct', length: 3000 });
        throws(() => distinct(gpu.alloc(u32, 4000)), 'unsupported', /4000 rows need .* one binding/);
        const keys = gpu.alloc(u32, 3000);
        throws(() => groupBy(keys, totalsOf(keys), { sorted: true }), 'unsupported', /3000 groups .*maxGroups/s);
        throws(() => groupBy(keys, { spread: aggregate.variance(keys) }), 'unsupported', /3000 groups .*maxGroups/s);
      },
    },

    'scratch stays within what the docs say': {
      builds: ['none'],
      async run({ open }) {
        const length = 2 ** 18;
        const keys = keyWords('hundreds', length);
        for (const [most, call] of [
          [15, (column) => groupBy(column, totalsOf(column), { maxGroups: 1000 })],
          [15 + 4 + 12, (column) => groupBy(column, totalsOf(column))],
          [7, (column) => hashIndex(column)],
          [4 + 15, (column) => join(column, column, { how: 'semi' })],
        ]) {
          const gpu = await open();
          // A repeated call takes all its scratch at once, which may be more.
          const column = gpu.upload(u32, keys);
          for (const _ of [1, 2]) call(column);
          const bytes = (gpu.memory.peak - gpu.memory.used) / length;
          ensure(bytes <= most, `a row takes at most ${most} bytes of scratch, not ${bytes}`);
          await gpu.synchronize();
        }
      },
    },

    'bad arguments are refused'({ gpu }) {
      const [keys, short] = [gpu.alloc(u32, 4), gpu.alloc(u32, 3)];
      const refused = (aggregates, options, pattern) =>
        throws(() => groupBy(keys, aggregates, options), 'invalid-argument', pattern);
      refused(undefined, {}, /aggregates is undefined/);
      refused(aggregate.count(), {}, /has no name/);
      refused({ total: keys }, {}, /the aggregate total is .*aggregate\.sum/s);
      refused({ total: aggregate.sum(short) }, {}, /keys and the input of total have 4 and 3/);
      refused({ total: aggregate.sum([1]) }, {}, /the input of the aggregate total is/);
      refused({ usual: aggregate.mean(keys, { ddof: 1 }) }, {}, /no field named .ddof/);
      refused({ spread: aggregate.variance(keys, { ddof: -1 }) }, {}, /ddof is -1/);
      refused({ all: aggregate.reduce(keys, 'a + b') }, {}, /the operator is/);
      refused({}, { where: short }, /keys and where have 4 and 3/);
      refused({}, { where: (x) => x > 0 }, /where is .*flags/s);
      refused({}, { maxGroups: 1.5 }, /maxGroups is 1.5/);
      refused({}, { sorted: 1 }, /sorted is 1/);
      throws(() => distinct({ keys, short }), 'invalid-argument', /4 and 3 items/);
      throws(() => groupBy(keys, { least: aggregate.min(zipped({ keys })) }), 'unsupported', /has items of/);
    },
  }),
];
