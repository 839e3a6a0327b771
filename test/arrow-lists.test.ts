import { arrayFromArrow, listsFromArrow, toArrow } from '@gridlaunch/launch-core/arrow';
import { ops, segmentedReduce, segmentedSort } from '@gridlaunch/primitives';
import * as arrow from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { contextForFile, expectRefusal } from './adapters.ts';
import { isThere, item, randomLists, readAll, rowsOf, SHAPES, TYPES, throughBytes } from './arrow-columns.ts';

const gpu = await contextForFile();
const { Int32, List, vectorFromArray } = arrow;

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
    const sums = await toArrow(segmentedReduce(values, offsets, ops.sum, { wrap: true }));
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
      const back = throughBytes(await toArrow(lists, { type: column.type }));
      expect([String(back.type), rowsOf(back)]).toEqual([String(column.type), rows]);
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
