// Columns move one at a time, by indices that the call works out once. So there may be any number of them, each kernel
// serves every column of its type, and a gather has only one column to keep in the cache.
import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { invalid, isPlain, mapValues } from '../common/checks.ts';
import { type Extent, sharedExtent } from '../common/extent.ts';
import { type Columns, type Input, isInput, readInput } from '../readers/input.ts';
import { gatherReader, type Reader, within } from '../readers/reader.ts';
import type { Movable, Shape, Target } from './results.ts';

export interface ColumnReaders extends Extent {
  /** The columns' readers. Each has the extent that they all share. */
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

/** The members of what a call moves. */
export interface MovedReaders extends Extent {
  readonly readers: readonly Reader[];
  readonly shape: Shape;
}

/** As `readColumns`, for one input and for lists too. */
export function readMovable(
  call: Call,
  what: string,
  items: Movable,
  others: Readonly<Record<string, Extent>> = {},
): MovedReaders {
  if (isPlain(items) || (Array.isArray(items) && items.some(isInput))) {
    const columns = readColumns(call, what, items as Columns, others);
    const shape = isPlain(items) ? columns.types : Object.values(columns.types);
    return { ...columns, readers: Object.values(columns.readers), shape };
  }
  const reader = readInput(call, what, items as Input);
  const extent = sharedExtent(call, { ...others, [what]: reader });
  return { ...extent, readers: [within(reader, extent)], shape: reader.type };
}

/** Fills each target with its reader's items at `indices`, which must all be live. */
export function gatherEach(readers: readonly Reader[], indices: Reader, targets: readonly Target[]): void {
  for (const [index, reader] of readers.entries()) targets[index]?.write(gatherReader(reader, indices));
}
