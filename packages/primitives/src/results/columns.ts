// Columns move one at a time, by indices that the call works out once. So there may be any number of them, each kernel
// serves every column of its type, and a gather has only one column to keep in the cache.
import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { invalid, mapValues } from '../common/checks.ts';
import { type Extent, sharedExtent } from '../common/extent.ts';
import { type Columns, readInput } from '../readers/input.ts';
import { gatherReader, type Reader, within } from '../readers/reader.ts';
import type { Target } from './results.ts';

export interface ColumnReaders extends Extent {
  /** Each has the extent of them all. */
  readonly readers: Readonly<Record<string, Reader>>;
  readonly types: Readonly<Record<string, DataType>>;
}

export type ColumnTargets = Readonly<Record<string, Target>>;

/** Requires at least one column, and one length of them all and of the `others` that go with them. */
export function readColumns(
  call: Call,
  what: string,
  columns: Columns,
  others: Readonly<Record<string, Extent>> = {},
): ColumnReaders {
  const read = mapValues(columns, (column, name) => readInput(call, `${what}.${name}`, column));
  const named = Object.entries(read).map(([name, reader]) => [`${what}.${name}`, reader]);
  if (named.length === 0) invalid(call, `${what} has no columns.`, 'Pass an array, or an object such as { x, y }.');
  const extent = sharedExtent(call, { ...others, ...Object.fromEntries(named) });
  return {
    ...extent,
    readers: mapValues(read, (reader) => within(reader, extent)),
    types: mapValues(read, ({ type }) => type),
  };
}

/** Fills each column's target with its items at `indices`, which must all be live. */
export function gatherColumns({ readers }: ColumnReaders, indices: Reader, targets: ColumnTargets): void {
  for (const [name, reader] of Object.entries(readers)) targets[name]?.write(gatherReader(reader, indices));
}
