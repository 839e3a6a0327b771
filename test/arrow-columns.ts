// Arrow's columns of every type and shape, for the tests of the adapter.
import { randomWords } from '@gridlaunch/testing';
import * as arrow from 'apache-arrow';

const { Field, FixedSizeList, Int32, LargeList, List, makeData, Vector } = arrow;
export const TYPES = Object.entries({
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

export const throughBytes = (column) =>
  arrow.tableFromIPC(arrow.tableToIPC(new arrow.Table({ column }))).getChild('column');
export const rowsOf = (column) => Array.from(column, (row) => (row instanceof Vector ? [...row] : row));
export const isThere = (value) => Number(value !== null);
export const readAll = (parts) => Promise.all(Object.values(parts).map(async (part) => [...(await part.read())]));
export const item = (type) => new Field('item', type, true);

/** The cuts fall inside words, and inside the bytes of a bitmap. */
const inChunks = (column) => column.slice(61, 90).concat(column.slice(5, 5), column.slice(3, 16), column.slice(99));
export const SHAPES = Object.entries({
  whole: (column) => column,
  empty: (column) => column.slice(7, 7),
  sliced: (column) => column.slice(3, 90).slice(10, 41),
  chunked: inChunks,
  'chunked, then sliced': (column) => inChunks(column).slice(11, 39),
  'read from bytes': (column) => throughBytes(column.concat(column)).slice(1),
});

/** Any bits, so floats include NaNs and subnormals. */
export function randomData(type, length, nullBitmap) {
  return makeData({ type, length, data: new type.ArrayType(randomWords(2 * length).buffer), nullBitmap });
}
export const randomBitmap = (seed) => new Uint8Array(randomWords(32, seed).buffer);

/** 101 lists, whose offsets do not start at 0. A null list covers values, as Arrow allows. */
export function randomLists(kind, type, withNulls) {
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
