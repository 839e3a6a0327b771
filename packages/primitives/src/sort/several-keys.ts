// Sorts by several keys, or by the fields of a struct. A radix sort is stable, so it sorts the row numbers by each number
// in turn, the least significant first. Whatever else moves is then gathered by those.
import type { DataType, DeviceArray, StructType, VecType } from '@gridlaunch/launch-core';
import { type Call, describe, kindOf } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { checkFlag, invalid, unsupported } from '../common/checks.ts';
import type { Extent } from '../common/extent.ts';
import type { Scalar } from '../common/types.ts';
import type { Order } from '../operators/ranks.ts';
import { stored } from '../passes/write-items.ts';
import type { Input } from '../readers/input.ts';
import { arrayReader, gatherReader, indexReader, mapReader, type Reader, within } from '../readers/reader.ts';
import type { MovedReaders } from '../results/columns.ts';
import { type SortColumn, sortInto } from './plan.ts';

/** What a radix sort can order: numbers, and structs and vectors by their members in turn. */
export type SortKey = Scalar | (DataType & { readonly kind: 'struct' | 'vec' });

/** One key, or several of one length. Later ones order the rows in which the earlier ones are equal. */
export type SortKeys = Input<SortKey> | readonly Input<SortKey>[];

/** One of the numbers that rows are sorted by. */
export interface Criterion {
  readonly items: Reader;
  readonly order: Order;
}

/** Makes an ascending criterion of `u32` items. A smaller bound `largest` may save passes. */
export function ascending(items: Reader, largest = 2 ** 32 - 1): Criterion {
  return { items, order: { descending: false, beginBit: 0, endBit: 32 - Math.clz32(largest | 1) } };
}

/** Whether the keys are plain numbers, which a sort can move by itself. */
export function isOneNumber({ shape }: MovedReaders): boolean {
  return kindOf(shape) !== undefined && (shape as DataType).kind === 'scalar';
}

function membersOf(call: Call, keys: Reader): Reader[] {
  const { fields, element, components } = keys.type as Partial<Omit<StructType, 'kind'> & Omit<VecType, 'kind'>>;
  if (fields) {
    // A field's name in WGSL is taken from the path of its first scalar, so that a bundle needs no rules for such
    // names.
    let leaf = 0;
    return Object.values(fields).map((type) => {
      const [selector] = /\.[^.[]+/.exec(keys.type.leaves[leaf]?.path as string) as RegExpExecArray;
      leaf += type.leaves.length;
      return mapReader(keys, type, (x) => wgsl`${x}${wgsl.raw(selector)}`);
    });
  }
  if (!components) unsupported(call, `keys of ${keys.type.name} have no order.`, 'Use mergeSort, with a comparison.');
  return Array.from({ length: components }, (_, at) =>
    mapReader(keys, element as DataType, (x) => wgsl`${x}[${wgsl.raw(`${at}`)}]`),
  );
}

function numbersOf(call: Call, keys: Reader): Reader[] {
  return keys.type.kind === 'scalar' ? [keys] : membersOf(call, keys).flatMap((member) => numbersOf(call, member));
}

/**
 * For keys that are not one number, the most significant first. The option named `what` is one flag for all, or a list with one for each key or for each
 * member of the only key. `descendsIf` is the flag that means descending.
 */
export function criteriaOf(
  call: Call,
  keys: MovedReaders,
  extent: Extent,
  what: string,
  flags: unknown,
  descendsIf: boolean,
): Criterion[] {
  const given = keys.readers.map((reader) => within(reader, extent));
  const flagged = kindOf(keys.shape) ? membersOf(call, given[0] as Reader) : given;
  if (Array.isArray(flags) && flags.length !== flagged.length) {
    invalid(
      call,
      `${what} is ${describe(flags)}.`,
      `Pass true or false, or a list of ${flagged.length}: one for each key.`,
    );
  }
  return flagged.flatMap((key, index) => {
    const descending = checkFlag(call, what, Array.isArray(flags) ? flags[index] : flags) === descendsIf;
    return numbersOf(call, key).map((items) => ({
      items,
      order: { descending, beginBit: 0, endBit: 8 * items.type.size },
    }));
  });
}

/** Fills `rows` with the row numbers in sorted order, and reads them. The first criterion's numbers go to `sorted`. */
export function sortRows(
  call: Call,
  criteria: readonly Criterion[],
  rows: DeviceArray,
  sorted?: SortColumn['target'],
): Reader {
  const extent = (criteria[0] as Criterion).items;
  const numbers = within(arrayReader(rows), extent);
  for (const [round, { items, order }] of [...criteria].reverse().entries()) {
    // Each round gives its scratch back for the next. Keys are stored first, since a sort reads them twice.
    call.context.scope(() => {
      const keys = round === 0 && items.array ? items : stored(call, round > 0 ? gatherReader(items, numbers) : items);
      const values = { items: round > 0 ? numbers : indexReader(extent), target: { items: rows, inPlace: round > 0 } };
      sortInto(call, order, { items: keys, target: round === criteria.length - 1 ? sorted : undefined }, values);
    });
  }
  return numbers;
}
