// A call that reads what it writes gives the result of reading first, and a view that can be written is.

import { ABI_VERSION, deviceFn, f16, f32, i32, struct, u8, u16, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { copy, sort } from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, ensure, equal, indices, randomWords, rejects, throws } from '@gridlaunch/testing';
import { small as p, readAll, SMALL_TILES } from './properties.ts';

const LENGTH = 9001;
const numbers = (seed, length = LENGTH) => randomWords(length, seed).map((word) => word % 1000);

/** Calls whose code reads `table`. Each writes as many items as `x` has, or fewer. */
const THROUGH_CODE = {
  transform: (x, table, out) => p.transform(x, u32, wgsl`x + ${table}[0] + ${table}[9000 - index]`, { out }),
  'a copy of a view': (x, table, out) => p.copy(p.mapped(x, u32, wgsl`x + ${table}[x]`), { out }),
  selectIf: (x, table, out) => p.selectIf(x, wgsl`x > ${table}[x]`, { out }),
  inclusiveScan: (x, table, out) => {
    const code = wgsl`select(a, b, ${table}[b] >= ${table}[a])`;
    return p.inclusiveScan(x, p.binaryOp(u32, { identity: 1000, code }), { out });
  },
};

/** Calls on plain arrays, each with a kernel of its own that writes `out`. */
const PLAIN = {
  copy: (x, out) => p.copy(x, { out }),
  exclusiveSum: (x, out) => p.exclusiveSum(x, { out }),
  sort: (x, out) => p.sort(x, { out }),
  selectIf: (x, out) => p.selectIf(x, 'x % 2 == 0', { out }),
};

export default cases({
  async 'code that reads out, which is the input or another array'({ gpu }) {
    const [items, weights] = [numbers(1), numbers(2).map((weight) => weight + 1)];
    // This makes item 1000 the identity of the scan's operator.
    weights[1000] = 0;
    for (const [name, call] of Object.entries(THROUGH_CODE)) {
      const expected = await call(gpu.upload(items), gpu.upload(weights)).read();
      const table = gpu.upload(weights);
      equal(await call(gpu.upload(items), table, table).read(), expected, name);
    }
    const x = gpu.upload(items);
    equal(
      await THROUGH_CODE.transform(x, x, x).read(),
      items.map((item, index) => item + items[0] + items[9000 - index]),
    );
    const y = gpu.upload(items);
    equal(
      await p.forEach(y, wgsl`x += ${y}[9000 - index];`).read(),
      items.map((item, index) => item + items[9000 - index]),
    );
  },

  async 'out that is shifted against the input, or holds its count'({ gpu }) {
    const items = numbers(3);
    for (const [name, call] of Object.entries(PLAIN)) {
      const expected = await call(gpu.upload(items)).read();
      for (const [from, to] of [
        [0, 4],
        [4, 0],
      ]) {
        const room = gpu.alloc(u32, LENGTH + 4);
        room.write(items, { offset: from });
        const result = call(room.subarray(from, from + LENGTH), room.subarray(to, to + LENGTH));
        equal(await result.read(), expected, `${name} from ${from} to ${to}`);
      }
      const out = gpu.upload(new Uint32Array(LENGTH).fill(5000));
      const counted = gpu.upload(items).take(out.scalarAt(0));
      equal(await call(counted, out).read(), await call(gpu.upload(items.subarray(0, 5000))).read(), name);
    }
  },

  async 'a scalar result in the place of an item, of the count or of a value in the code'({ gpu }) {
    const items = numbers(4);
    const total = (all) => all.reduce((a, b) => a + b, 0);
    const [x, count, limit] = [gpu.upload(items), gpu.scalar(u32, 8000), gpu.scalar(u32, 500)];
    equal(await p.sum(x.take(count), { out: count }).read(), total(items.subarray(0, 8000)));
    equal(await p.countIf(x, wgsl`x > ${limit}`, { out: limit }).read(), items.filter((item) => item > 500).length);
    limit.write(500);
    const out = gpu.alloc(u32, LENGTH).take(limit);
    equal(
      await p.selectIf(x, wgsl`x > ${limit}`, { out }).read(),
      items.filter((item) => item > 500),
    );
    equal(await p.sum(x, { out: x.scalarAt(7) }).read(), total(items));
  },

  async 'scatter and batchedCopy within one array'({ gpu }) {
    const items = numbers(5);
    const x = gpu.upload(items);
    equal(await p.scatter(x, p.reversed(p.counting(gpu, LENGTH)), x).read(), items.toReversed());
    const order = gpu.upload(indices(LENGTH).map((index) => (index + 4000) % LENGTH));
    equal(
      await p.scatter(p.counting(gpu, LENGTH), order, order).read(),
      indices(LENGTH).map((index) => (index + LENGTH - 4000) % LENGTH),
    );
    const y = gpu.upload(items);
    const [from, to, lengths] = [0, 3, LENGTH - 3].map((bound) => gpu.upload(u32, [bound]));
    equal(await p.batchedCopy(y, y, { from, to, lengths }).read(), items.slice().copyWithin(3, 0));
  },

  'work in place leaves a count that exceeds the capacity, and a selection replaces it': {
    builds: ['none'],
    async run({ gpu }) {
      const wanted = gpu.scalar(u32, 9);
      const keys = gpu.upload(u32, [3, 1, 2, 0]).take(wanted);
      p.inclusiveSum(p.sort(keys, { out: keys }), { out: keys });
      equal([await wanted.read(), await keys.read()], [9, [0, 1, 3, 6]]);
      equal(await p.copy(keys, gpu.alloc(u32, 8).take(wanted)).read(), [0, 1, 3, 6]);
      wanted.write(9);
      equal(await p.selectIf(keys, 'true', { out: keys }).count.read(), 4);
    },
  },

  'a counted result takes no dispatch for its count, and the count is its own': {
    builds: ['none'],
    async run({ open }) {
      const names = [];
      const spy = { name: 'spy', abiVersion: ABI_VERSION, beforeSubmit: ({ kernel }) => void names.push(kernel.name) };
      const gpu = await open({ plugins: [spy] });
      const [items, count] = [numbers(7), gpu.scalar(u32)];
      const x = gpu.upload(items).take(count);
      const results = [0, 5000, LENGTH + 1].map((live) => {
        count.write(live);
        const sorted = withTuning(gpu, { ...SMALL_TILES, grid: { maxIdle: 1000 } }, () => sort(copy(x)));
        return withTuning(gpu, { grid: { maxIdle: 1000 } }, () => copy(sorted, sorted));
      });
      equal(await readAll(results), [[], items.slice(0, 5000).sort(), items.toSorted()]);
      equal(await readAll(results.map((result) => result.count)), [0, 5000, LENGTH]);
      equal(
        names.filter((name) => name.startsWith('storeCount')),
        [],
      );
    },
  },

  async 'out may be a strided, reversed or zipped view, of any call'({ gpu }) {
    const items = numbers(6);
    for (const [name, call] of Object.entries(PLAIN)) {
      const expected = await call(gpu.upload(items)).read();
      const room = gpu.upload(new Uint32Array(2 * LENGTH + 4).fill(7));
      const result = call(gpu.upload(items), p.reversed(p.strided(room, 2, { offset: 1 })));
      equal(await result.read(), expected, name);
      equal(
        await room.read(),
        indices(room.length).map((at) => (at % 2 ? (expected[(room.length - 1 - at) / 2] ?? 7) : 7)),
        `what ${name} left`,
      );
    }
    const x = gpu.upload(items);
    p.copy(p.strided(x, 2), p.reversed(p.strided(x, 2)));
    equal(
      await x.read(),
      items.map((item, index) => (index % 2 ? item : items[LENGTH - 1 - index])),
    );

    const [id, flag, count] = [gpu.upload(u32, [5, 6, 7, 8]), gpu.upload(u8, [0, 1, 0, 200]), gpu.scalar(u32)];
    const rows = p.zipped({ id, flag });
    p.selectIf(rows, 'x.flag > 0', { out: rows.take(count) });
    equal([await id.read(), await flag.read(), await count.read()], [[6, 8, 7, 8], [1, 200, 0, 200], 2]);
    ensure(p.transform(rows, rows.type, wgsl`${rows.type}(x.flag, x.id)`, { out: rows }) === rows, 'it returns out');
    equal(await readAll([id, flag]), [
      [1, 200, 0, 200],
      [6, 8, 7, 8],
    ]);
  },

  async 'the gaps of a segmented call keep what a view held'({ gpu }) {
    const [x, offsets] = [gpu.upload(f32, [9, 3, 2, 1, 9]), gpu.upload(u32, [1, 4])];
    const out = gpu.upload(f32, [10, 20, 30, 40, 50]);
    p.segmentedSort(x, offsets, { out: p.reversed(out) });
    equal(await out.read(), [10, 3, 2, 1, 50]);
    p.segmentedInclusiveScan(x, offsets, p.ops.sum, { out: p.reversed(out) });
    equal(await out.read(), [10, 6, 5, 3, 50]);
  },

  async 'views as destinations, interleaved in one array or over more arrays than a kernel can bind'({ gpu }) {
    const pixels = gpu.alloc(u8, 12);
    const [red, green, alpha] = [0, 1, 3].map((offset) => p.strided(pixels, 4, { offset }));
    p.fill(alpha, 255);
    const pairs = p.zipped({ red: p.counting(gpu, 3, { start: 1 }), green: p.counting(gpu, 3, { start: 11 }) });
    p.scatter(pairs, gpu.upload(u32, [2, 0, 1]), p.zipped({ red, green }));
    equal(await pixels.read(), [2, 12, 0, 255, 3, 13, 0, 255, 1, 11, 0, 255]);
    const [from, to, lengths] = [0, 1, 2].map((bound) => gpu.upload(u32, [bound]));
    p.batchedCopy(red, p.reversed(green), { from, to, lengths });
    equal(await green.read(), [3, 2, 11]);
    throws(() => p.copy(pairs, p.zipped({ red, green: p.reversed(red) })), 'invalid-argument', /red overlaps .*green/);

    const names = Array.from({ length: gpu.limits.maxStorageBuffersPerShaderStage + 1 }, (_, at) => `c${at}`);
    const each = (make) => Object.fromEntries(names.map((name, at) => [name, make(at)]));
    const columns = each(() => gpu.alloc(i32, 2));
    p.fill(
      p.zipped(columns),
      each((at) => -at - 1),
    );
    equal(
      await readAll(columns),
      each((at) => [-at - 1, -at - 1]),
    );
  },

  async 'a counted part or a view that reorders keeps its count, and fails a result that has another'({ gpu }) {
    const x = gpu.upload(u32, [1, 3, 2, 0, 9]);
    const live = x.take(gpu.scalar(u32, 4));
    p.sort(p.reversed(live), { out: p.reversed(live) });
    equal(await x.read(), [3, 2, 1, 0, 9]);
    const part = live.subarray(2, 5);
    p.copy(p.reversed(part), part);
    p.fill(live.take(1), 7);
    equal([await x.read(), await live.count.read()], [[7, 2, 0, 1, 9], 4]);
    const error = await rejects(p.selectIf(live, 'x > 1', { out: p.reversed(live) }).read(), 'device-raised');
    equal(error.raised, 'countMismatch');
  },

  async 'forEach writes through views what its code assigns'({ gpu }) {
    const [a, b] = [gpu.upload(u32, [1, 2, 3]), gpu.upload(u32, [4, 5, 6])];
    const both = () => readAll([a, b]).then((lists) => lists.flatMap((list) => [...list]));
    p.forEach(p.zipped({ a, b: p.reversed(b) }), 'let old = x.a; x.a = x.b; x.b = old;');
    equal(await both(), [6, 5, 4, 3, 2, 1]);
    p.forEach(p.zipped({ type: a, 'a b': b, n: p.counting(gpu, 3) }), 'x.type += x.n; x["a b"]++;');
    equal(await both(), [6, 6, 6, 4, 3, 2]);
    p.forEach(p.zipped({ b, mirror: p.reversed(b) }), 'let to = &x.b; *to += x.mirror * index;');
    equal(await both(), [6, 6, 6, 4, 6, 10]);
    p.forEach(p.strided(a, 2), deviceFn({ params: { x: u32, index: u32 }, returns: u32, code: 'x + index + 1' }));
    p.forEach(p.zipped({ b }).subarray(1), wgsl`(${wgsl`x.b`}) <<= 1;`);
    equal(await both(), [7, 6, 8, 4, 12, 20]);
  },

  async 'an assignment to what a view computes is refused'({ gpu }) {
    const x = gpu.upload(vec(u32, 2), [[1, 2]]);
    const doubled = p.mapped(x, x.type, 'x * 2');
    const replace = deviceFn({ params: { x: x.type }, returns: x.type, code: 'x' });
    for (const code of ['x = x;', 'x.y += 1;', 'x[x[0]]--;', '(x).x = 1;', 'let at = &x;', 'x /* */ >>= x;', replace]) {
      throws(() => p.forEach(doubled, code), 'invalid-argument', /assigns to x, which the view computes/);
    }
    const mixed = p.zipped({ x, doubled });
    throws(() => p.forEach(mixed, 'x.doubled.x = 1;'), 'invalid-argument', /assigns to x.doubled,/);
    throws(() => p.forEach(p.zipped({ a: x, b: x }), 'x.a = x.b; x.b.x = 1;'), 'invalid-argument', /x.a overlaps x.b/);
    for (const view of [doubled, p.permuted(x, p.counting(gpu, 1)), p.reversed(doubled)]) {
      throws(() => p.copy(x, view), 'invalid-argument', /cannot be written/);
    }
    p.forEach(
      mixed,
      '// x.doubled = 0\n if (x.doubled.x <= 2 && x.doubled.y == (7 & x.doubled.y)) { x.x = x.doubled; }',
    );
    equal(await x.read(), [[2, 4]]);
  },

  'halves keep their bits through every call that moves them': {
    needs: ['shader-f16'],
    async run({ gpu }) {
      // Signalling and quiet NaN with payloads, infinities, subnormals and −0.
      const bits = [0x7c01, 0xfe55, 0x7c00, 0xfc00, 0x0001, 0x83ff, 0x8000, 0x7d00];
      const x = gpu
        .upload(u16, [0, ...bits])
        .subarray(1)
        .reinterpret(f16);
      const [order, ones] = [gpu.upload(indices(8)), gpu.upload(new Uint32Array(8).fill(1))];
      const moves = {
        copy: () => p.copy(p.reversed(p.strided(p.reversed(x), 1)).subarray(0, 8)),
        gather: () => p.gather(x, order),
        scatter: () => p.scatter(x, order, gpu.alloc(f16, 8)),
        selectIf: () => p.selectIf(x, 'true'),
        selectFlagged: () => p.selectFlagged({ x }, ones).x,
        partition: () => p.partition(x, 'false').rejected,
        uniqueByKey: () => p.uniqueByKey(order, x).values,
      };
      for (const [name, move] of Object.entries(moves)) equal(await move().reinterpret(u16).read(), bits, name);
      equal(await p.copy(x.scalarAt(0)).reinterpret(u16).read(), bits[0]);
      equal(await p.fill(gpu.alloc(f16, 2), x.scalarAt(7)).reinterpret(u16).read(), [0x7d00, 0x7d00]);
      equal(await p.gather(x, p.counting(gpu, 1, { start: 8 }), { missing: -Infinity }).read(), [-Infinity]);
      const four = [1, Infinity, -2, 2 ** -24];
      equal(await p.fill(gpu.alloc(vec(f16, 4), 2), four).read(), [four, four]);
      const pairs = gpu.upload(u32, [0x7d00_7c01, 0x8000_0001]);
      const records = pairs.reinterpret(struct({ both: vec(f16, 2) }));
      equal(await p.copy(p.reversed(records)).reinterpret(u32).read(), [0x8000_0001, 0x7d00_7c01]);
    },
  },
});
