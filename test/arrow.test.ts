import { createContext, defineKernel, f32, i32, output, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { arrayFromArrow, listsFromArrow, toArrow } from '@gridlaunch/launch-core/arrow';
import { counting, ops, segmentedReduce, segmentedSort, selectFlagged, selectIf, sort } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import * as arrow from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { contextForFile, expectRefusal } from './adapters.ts';

const gpu = await contextForFile();
const { Field, FixedSizeList, Int32, LargeList, List, makeData, Vector, vectorFromArray } = arrow;
const TYPES = Object.entries({
  u8: new arrow.Uint8(),
  i8: new arrow.Int8(),
  u16: new arrow.Uint16(),
  i16: new arrow.Int16(),
  u32: new arrow.Uint32(),
  i32: new Int32(),
  u64: new arrow.Uint64(),
  i64: new arrow.Int64(),
  f16: new arrow.Float16(),
  f32: new arrow.Float32(),
  f64: new arrow.Float64(),
});

const throughBytes = (column) => arrow.tableFromIPC(arrow.tableToIPC(new arrow.Table({ column }))).getChild('column');
const rowsOf = (column) => Array.from(column, (row) => (row instanceof Vector ? [...row] : row));
const isThere = (value) => Number(value !== null);
const readAll = (parts) => Promise.all(Object.values(parts).map(async (part) => [...(await part.read())]));
const item = (type) => new Field('item', type, true);

/** The cuts fall inside words, and inside the bytes of a bitmap. */
const inChunks = (column) => column.slice(61, 90).concat(column.slice(5, 5), column.slice(3, 16), column.slice(99));
const SHAPES = Object.entries({
  whole: (column) => column,
  empty: (column) => column.slice(7, 7),
  sliced: (column) => column.slice(3, 90).slice(10, 41),
  chunked: inChunks,
  'chunked, then sliced': (column) => inChunks(column).slice(11, 39),
  'read from bytes': (column) => throughBytes(column.concat(column)).slice(1),
});

/** Any bits, so floats include NaNs and subnormals. */
function randomData(type, length, nullBitmap) {
  return makeData({ type, length, data: new type.ArrayType(randomWords(2 * length).buffer), nullBitmap });
}
const randomBitmap = (seed) => new Uint8Array(randomWords(32, seed).buffer);
const bytesOf = (column) =>
  column.data.flatMap(({ values, length }) => [...Buffer.from(values.slice(0, length).buffer)]);

describe.each(TYPES)('a column of %s', (name, type) => {
  test.each(SHAPES)('goes in and out with its bits: %s', async (_, shape) => {
    const column = shape(new Vector([randomData(type, 101)]));
    const array = arrayFromArrow(gpu, column);
    expect(array.type.name).toBe(name);
    expect([...(await array.read())]).toEqual([...column]);
    const back = await toArrow(array);
    expect(String(back.type)).toBe(String(type));
    expect(bytesOf(throughBytes(back))).toEqual(bytesOf(column));
  });

  test.each(SHAPES)('keeps its nulls as flags: %s', async (_, shape) => {
    const column = shape(new Vector([randomData(type, 101, randomBitmap(2))]));
    const parts = arrayFromArrow(gpu, column, { validity: true });
    expect([...(await parts.validity.read())]).toEqual([...column].map(isThere));
    expect([...throughBytes(await toArrow(parts))]).toEqual([...column]);
  });
});

describe('a column with nulls', () => {
  const column = vectorFromArray([5, 4, null, 3, null, 1, 2], new Int32());

  test('is refused, unless the slice has none', async () => {
    const call = () => arrayFromArrow(gpu, column.slice(5).concat(column), { label: 'delay' });
    expectRefusal(call, 'invalid-argument', /^arrayFromArrow \(delay\): row 4 is null, and 1 more.* validity: true/);
    expectRefusal(() => arrayFromArrow(gpu, column.slice(3)), 'invalid-argument', /row 1 is null\. /);
    expect([...(await arrayFromArrow(gpu, column.slice(5)).read())]).toEqual([1, 2]);
  });

  test('loses them to selectFlagged, and a counted result is a column of its live items', async () => {
    const { values, validity } = arrayFromArrow(gpu, column, { validity: true });
    expect([...(await toArrow(sort(selectFlagged(values, validity))))]).toEqual([1, 2, 3, 4, 5]);
  });
});

/** 101 lists, whose offsets do not start at 0. A null list covers values, as Arrow allows. */
function randomLists(kind, type, withNulls) {
  const [nullBitmap, valueBitmap] = withNulls ? [randomBitmap(3), randomBitmap(4)] : [];
  const child = randomData(type, 600, valueBitmap);
  const shared = { child, nullBitmap, length: 101 };
  if (kind === 'FixedSizeList') return new Vector([makeData({ ...shared, type: new FixedSizeList(3, item(type)) })]);
  let end = 2;
  const offsets = randomWords(102).map((word) => (end += word % 5));
  const [Kind, valueOffsets] =
    kind === 'List' ? [List, Int32Array.from(offsets)] : [LargeList, BigInt64Array.from(offsets, BigInt)];
  return new Vector([makeData({ ...shared, type: new Kind(item(type)), valueOffsets })]);
}

function offsetsOf(rows) {
  let end = 0;
  return [0, ...rows.map((row) => (end += row?.length ?? 0))];
}

describe.each(['List', 'LargeList', 'FixedSizeList'])('a %s', (kind) => {
  test.each(SHAPES)('gives segments: %s', async (_, shape) => {
    const column = shape(randomLists(kind, new Int32(), false));
    const rows = rowsOf(column);
    const { values, offsets } = listsFromArrow(gpu, column);
    expect(await readAll({ values, offsets })).toEqual([rows.flat(), offsetsOf(rows)]);
    const sums = await toArrow(segmentedReduce(values, offsets, ops.sum));
    expect([...sums]).toEqual(rows.map((row) => row.reduce((a, b) => (a + b) | 0, 0)));
    const sorted = await toArrow({ values: segmentedSort(values, offsets), offsets });
    expect(rowsOf(throughBytes(sorted))).toEqual(rows.map((row) => row.toSorted((a, b) => a - b)));
  });

  test.each(SHAPES)('keeps null lists and null values as flags: %s', async (_, shape) => {
    for (const [, type] of TYPES) {
      const column = shape(randomLists(kind, type, true));
      const rows = rowsOf(column);
      const lists = listsFromArrow(gpu, column, { validity: true });
      const { offsets, validity, listValidity } = lists;
      const flags = [rows.flatMap((row) => row ?? []).map(isThere), rows.map(isThere)];
      expect(await readAll({ offsets, validity, listValidity })).toEqual([offsetsOf(rows), ...flags]);
      expect(rowsOf(throughBytes(await toArrow(lists)))).toEqual(rows);
    }
  });
});

test('null lists and null values are refused, but not those outside the slice', async () => {
  const column = vectorFromArray([[1], null, [2, 3], [4, null]], new List(item(new Int32())));
  expectRefusal(() => listsFromArrow(gpu, column), 'invalid-argument', /^listsFromArrow: list 1 is null.* validity/);
  expectRefusal(() => listsFromArrow(gpu, column.slice(2)), 'invalid-argument', /value 3 is null/);
  expect(await readAll(listsFromArrow(gpu, column.slice(2, 3)))).toEqual([
    [2, 3],
    [0, 2],
  ]);
});

test('the nulls with which a table pads its short columns have no values or offsets behind them', async () => {
  const lists = (rows) => vectorFromArray(rows, new List(item(new Int32())));
  const table = new arrow.Table({
    numbers: arrow.makeVector(Int32Array.of(1, 2)),
    lists: lists([[1, 2], [3]]),
    long: arrow.makeVector(new Int32Array(5)).concat(arrow.makeVector(new Int32Array(2))),
  });
  const padding = new Array(5).fill(null);
  const numbers = arrayFromArrow(gpu, table.getChild('numbers').concat(vectorFromArray([3], new Int32())), {
    validity: true,
  });
  expect([...(await toArrow(numbers))]).toEqual([1, 2, ...padding, 3]);
  const padded = listsFromArrow(gpu, table.getChild('lists').concat(lists([[4]])), { validity: true });
  expect(rowsOf(await toArrow(padded))).toEqual([[1, 2], [3], ...padding, [4]]);
});

test('results own their memory and nothing else, and have the usage asked for', async () => {
  const own = await createContext({ device: gpu.device });
  const halves = new arrow.Float16();
  const results = [
    arrayFromArrow(own, new Vector([randomData(halves, 9)])),
    arrayFromArrow(own, new Vector([randomData(halves, 9)]), { validity: true }),
    listsFromArrow(own, randomLists('List', halves, true), { validity: true }),
  ];
  for (const result of results) await toArrow(result);
  expect(own.memory.used).toBeGreaterThan(0);
  for (const result of results) result.dispose();
  await own.synchronize();
  expect(own.memory.used).toBe(0);
  const vertices = arrayFromArrow(own, vectorFromArray([1]), { usage: GPUBufferUsage.VERTEX });
  expect(vertices.buffer.usage & GPUBufferUsage.VERTEX).toBe(GPUBufferUsage.VERTEX);
  own.dispose();
});

describe('it refuses', () => {
  test.each([
    [vectorFromArray(['a'], new arrow.Utf8()), /type Utf8.* integers or floats/],
    [vectorFromArray(['a']), /type Dictionary<Int32, Utf8>.* indices/],
    [vectorFromArray([true]), /type Bool/],
    [vectorFromArray([new Date()]), /type Timestamp/],
    [vectorFromArray([null], new arrow.Null()), /type Null/],
    [vectorFromArray([{ x: 1 }]), /type Struct.* children/],
    [vectorFromArray([[1]]), /type List<Float64>.* listsFromArrow/],
    [new Vector([makeData({ type: new arrow.Decimal(2, 9), data: new Uint32Array(4) })]), /type Decimal/],
  ])('a column of another type: %#', (column, message) =>
    expectRefusal(() => arrayFromArrow(gpu, column), 'unsupported', message),
  );

  test('lists of other things, and arguments that are no columns', () => {
    const numbers = vectorFromArray([1]);
    expectRefusal(() => listsFromArrow(gpu, numbers), 'unsupported', /use arrayFromArrow/);
    expectRefusal(() => listsFromArrow(gpu, vectorFromArray([[true]])), 'unsupported', /lists has the type Bool/);
    expectRefusal(() => listsFromArrow(gpu, vectorFromArray([[[1]]])), 'unsupported', /lists has the type List/);
    const table = new arrow.Table({ numbers });
    expectRefusal(() => arrayFromArrow(gpu, table.getChild('typo')), 'invalid-argument', /column is null.*getChild/);
    expectRefusal(() => arrayFromArrow(gpu, table), 'invalid-argument', /column is a Table/);
    expectRefusal(() => arrayFromArrow(numbers), 'invalid-argument', /Pass the context/);
    expectRefusal(() => arrayFromArrow(gpu, numbers, { validity: 1 }), 'invalid-argument', /validity is 1/);
    expectRefusal(() => arrayFromArrow(gpu, numbers, { nulls: true }), 'invalid-argument', /no option named "nulls"/);
  });

  test('to make a column of what cannot be one', async () => {
    const values = gpu.upload(i32, [1, 2, 3]);
    const words = (...items) => gpu.upload(i32, items);
    expectRefusal(() => toArrow(gpu.alloc(vec(f32, 2), 1)), 'unsupported', /^toArrow: values is .* vec2<f32>/);
    expectRefusal(() => toArrow(counting(gpu, 3)), 'invalid-argument', /use copy/);
    expectRefusal(() => toArrow(gpu.scalar(u32)), 'invalid-argument', /a DeviceScalar/);
    expectRefusal(() => toArrow({ values, keys: values }), 'invalid-argument', /no part named "keys"/);
    expectRefusal(() => toArrow({ values, validity: gpu.alloc(f32, 3) }), 'unsupported', /Use one of u32, i32/);
    expectRefusal(() => toArrow({ values, listValidity: values }), 'invalid-argument', /Pass offsets too/);
    for (const [parts, message] of [
      [{ validity: words(1, 1) }, 'validity has 2 flags. Pass 3.'],
      [{ validity: selectIf(values, wgsl`x > 2`) }, 'validity has 1 flags.'],
      [{ offsets: words(0, 3), listValidity: words(1, 1) }, 'listValidity has 2 flags. Pass 1.'],
      [{ offsets: words(0, 2, 1) }, 'offsets[2] is 1.'],
      [{ offsets: words(-1, 2) }, 'offsets[0] is -1.'],
      [{ offsets: words(0, 4) }, 'offsets[1] is 4.'],
      [{ offsets: words() }, 'there are no offsets.'],
    ]) {
      await expect(toArrow({ values, ...parts })).rejects.toThrow(`toArrow: ${message}`);
    }
  });

  test('to make a column of what a failed launch left', async () => {
    const y = gpu.alloc(u32, 1);
    const code = 'fn main(t: Thread) { y[0] = 1; raise(stop); }';
    const failing = defineKernel({ name: 'failing', params: { y: output(u32) }, errors: { stop: null }, code });
    gpu.launch(failing, { items: 1 }, { y });
    await expect(toArrow({ values: gpu.alloc(f32, 1), validity: y })).rejects.toMatchObject({ raised: 'stop' });
  });
});
