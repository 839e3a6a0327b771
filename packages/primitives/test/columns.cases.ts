// Records of columns, through every call that moves items.
import { bool, deviceFn, f32, struct, u32, vec } from '@gridlaunch/launch-core';
import { cases, equal, indices, randomWords } from '@gridlaunch/testing';
import { bytes, floats, itemsOf, orderOf, records, words } from './kinds.ts';
import { orderBy, small as p, pick, readAll } from './properties.ts';

const each = (record, convert) =>
  Object.fromEntries(Object.entries(record).map(([name, value], at) => [name, convert(value, name, at)]));

/** Columns of several types, one with a name that WGSL reserves and one with a name that options have. */
function table(gpu, length, kinds = { id: words, type: bytes, out: floats, 'the rest': records }) {
  const host = each(kinds, (kind, _, at) => itemsOf(kind, 'random', length, at + 1));
  return {
    host,
    columns: each(kinds, ({ type }, name) => gpu.upload(type, host[name])),
    rows: (numbers) => each(host, (items) => pick(items, Array.from(numbers))),
  };
}

const where = (length, test) => indices(length).filter(test);
const LENGTHS = [0, 1, 9001];

export default cases({
  async 'copy, gather and scatter'({ gpu }) {
    for (const length of LENGTHS) {
      const { host, columns, rows } = table(gpu, length);
      const order = orderBy([...randomWords(length)], (a, b) => a - b);
      const places = gpu.upload(u32, order);
      const gathered = p.gather(columns, places);
      equal(await readAll(gathered), rows(order));
      const empty = () => each(columns, ({ type }) => gpu.alloc(type, length));
      equal(await readAll(p.scatter(gathered, places, empty())), host);
      equal(await readAll(p.copy(columns, empty())), host);
      p.gather(columns, places, { out: columns });
      equal(await readAll(columns), rows(order));
      equal(await readAll(p.scatter(columns, places, columns)), host);
    }
    const [a, b] = [gpu.upload(u32, [1, 2]), gpu.upload(u32, [3, 4])];
    p.copy({ a, b }, { out: { a: b, b: a } });
    const joined = p.gather({ a, b }, gpu.upload(u32, [1, 2]), { missing: { a: 8, b: gpu.scalar(u32, 9) } });
    equal(await readAll(joined), { a: [4, 8], b: [2, 9] });
    equal(await readAll(p.copy({ a, b: b.take(gpu.scalar(u32, 1)) })), { a: [3], b: [1] });
  },

  async 'a column may have any name, and a repeated call takes other arrays'({ gpu }) {
    const names = ['read', 'dispose', 'constructor', '__proto__', 'length', 'label', 'written', '7', 'é.ü'];
    for (const first of [1, 100]) {
      const columns = Object.fromEntries(names.map((name, at) => [name, gpu.upload(u32, [first + at, 0])]));
      const [rows, kept] = [
        p.gather(columns, gpu.upload(u32, [0])),
        p.selectIf(columns, 'x["é.ü"] > 0 && x.length > 0'),
      ];
      for (const result of [rows, kept, p.copy(rows, { out: { length: gpu.alloc(u32, 1) } })]) {
        equal(
          await Promise.all(names.map((name) => result[name].read())),
          names.map((_, at) => [first + at]),
        );
      }
      const room = gpu.alloc(u32, 3);
      equal(await p.copy(columns.read, p.reversed(room)).read(), [first, 0]);
      equal(await room.read(), [0, 0, first]);
    }
  },

  async 'selections and partitions'({ gpu }) {
    for (const length of LENGTHS) {
      const { host, columns, rows } = table(gpu, length);
      const [test, passes] = ['x.type > 99 && x.id % 2 == 0', (row) => host.type[row] > 99 && host.id[row] % 2 === 0];
      const [selected, rejected] = [where(length, passes), where(length, (row) => !passes(row))].map(rows);
      equal(await readAll(p.selectIf(columns, test)), selected);
      equal(await readAll(p.selectFlagged(columns, columns.type)), rows(where(length, (row) => host.type[row])));
      equal(await readAll(p.partition(columns, test)), { selected, rejected });
      equal(await readAll(p.partitionThreeWay(columns, test, 'true')), {
        first: selected,
        second: rejected,
        rejected: rows([]),
      });

      const count = gpu.scalar(u32, length);
      const live = each(columns, (column) => column.take(count));
      p.selectIf(live, test, { out: live });
      equal(await readAll(live), selected);
    }
  },

  async 'sortPairs and topKPairs'({ gpu }) {
    for (const length of LENGTHS) {
      const { columns, rows } = table(gpu, length);
      const cells = [...randomWords(length, 9)].map((word) => word % 300);
      const [order, cell] = [orderBy(cells, (a, b) => a - b), gpu.upload(u32, cells)];
      const first = (count) => ({ keys: pick(cells, order.slice(0, count)), values: rows(order.slice(0, count)) });
      equal(await readAll(p.topKPairs(cell, columns, 20, { smallest: true })), first(20));
      equal(await readAll(p.sortPairs(cell, columns)), first(length));
      p.sortPairs(cell, columns, { out: { keys: cell, values: columns } });
      equal(await readAll({ keys: cell, values: columns }), first(length));
    }
  },

  async 'several keys, and the fields of a struct, each in its direction'({ gpu }) {
    const Key = struct({ airline: u32, at: vec(f32, 2) });
    for (const length of LENGTHS) {
      const airline = [...randomWords(length, 1)].map((word) => word % 5);
      const [x, y] = [2, 3].map((seed) => itemsOf(floats, 'low entropy', length, seed));
      const orderFor = (...descending) =>
        orderBy([...indices(length)], (a, b) =>
          [airline, x, y].reduce((sign, key, at) => sign || orderOf(descending[at])(key[a], key[b]), 0),
        );
      const keys = [gpu.upload(u32, airline), gpu.upload(f32, x), gpu.upload(f32, y)];
      const listOf = (order) => [airline, x, y].map((key) => pick(key, order));
      const descending = [false, true, false];
      equal(await p.argsort(keys, { descending }).read(), orderFor(...descending));
      equal(await readAll(p.topK(keys, 7)), listOf(orderFor(true, true, true).slice(0, 7)));

      const rows = airline.map((_, row) => ({ airline: airline[row], at: [x[row], y[row]] }));
      const structs = gpu.upload(Key, rows);
      equal(await p.sort(structs, { descending: [true, false] }).read(), pick(rows, orderFor(true, false, false)));
      const best = p.topKPairs(structs, p.counting(gpu, length), 50, { smallest: [true, false] });
      equal(await best.values.read(), orderFor(false, true, true).slice(0, 50));

      const live = [keys[0], keys[1].take(gpu.scalar(u32, length >> 1)), keys[2]];
      const order = orderFor().filter((row) => row < length >> 1);
      const pairs = p.sortPairs(live, { row: p.counting(gpu, length) }, { out: { keys: live } });
      equal(await readAll(pairs), { keys: listOf(order), values: { row: order } });
    }
  },

  async 'a test may use more columns than a kernel can bind'({ gpu }) {
    const names = Array.from({ length: 2 * gpu.limits.maxStorageBuffersPerShaderStage }, (_, at) => `c${at}`);
    const { host, columns, rows } = table(gpu, 1000, Object.fromEntries(names.map((name) => [name, words])));
    const expected = rows(where(1000, (row) => names.reduce((all, name) => all ^ host[name][row], 0) & 1));
    const code = `((${names.map((name) => `x.${name}`).join(' ^ ')}) & 1) == 1`;
    equal(await readAll(p.selectIf(columns, code)), expected);
    const test = deviceFn({ params: { x: p.zipped(columns).type }, returns: bool, code });
    equal(await readAll(p.selectIf(columns, test)), expected);
  },

  'a selection past one binding': {
    profiles: ['native'],
    async run({ openCramped }) {
      const gpu = await openCramped();
      const { host, columns, rows } = table(gpu, 5000, { id: words, weight: words });
      equal(await readAll(p.selectIf(columns, 'x.id % 3 == 0')), rows(where(5000, (row) => host.id[row] % 3 === 0)));
    },
  },
});
