// Keys of any types become rows of words, which are equal exactly if the keys are. So the kernels that hash and compare
// them depend only on how many words a key has.
import { type DataType, type DeviceArray, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { invalid, isPlain, mapValues, unsupported } from '../common/checks.ts';
import { joined } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import { widened } from '../common/types.ts';
import { launchEach } from '../passes/launch.ts';
import { type Columns, type Input, readInput, storageOf } from '../readers/input.ts';
import { longestBound } from '../readers/pieces.ts';
import { bitsReader, type Reader, within } from '../readers/reader.ts';
import { type ColumnReaders, readColumns } from '../results/columns.ts';
import { equalityWords } from './key-words.wgsl.ts';

/** What rows are told apart by: one input, or a record of inputs of one length. They may be of any types. */
export type Keys = Input | Columns;

/** The type of one input, or the types of a record's. */
export type KeyShape = DataType | Readonly<Record<string, DataType>>;

export interface KeyReaders extends Extent {
  readonly columns: readonly Reader[];
  readonly shape: KeyShape;
  /** What a test of the keys sees. */
  readonly subject: Reader | ColumnReaders;
}

export function readKeys(call: Call, what: string, keys: Keys): KeyReaders {
  const subject = isPlain(keys) ? readColumns(call, what, keys as Columns) : readInput(call, what, keys as Input);
  const { capacity, count, counted } = subject;
  const columns = 'readers' in subject ? Object.values(subject.readers) : [subject];
  return { capacity, count, counted, columns, shape: shapeOf(keys), subject };
}

/** Gives the types of keys that have been checked. */
export function shapeOf(keys: Keys): KeyShape {
  return isPlain(keys) ? mapValues(keys as Columns, ({ type }) => type) : (keys as Input).type;
}

function typesOf(shape: KeyShape): DataType[] {
  return isPlain(shape) ? (Object.values(shape) as DataType[]) : [shape as DataType];
}

function describeShape(shape: KeyShape): string {
  if (!isPlain(shape)) return (shape as DataType).name;
  return `{ ${Object.entries(shape as Record<string, DataType>)
    .map(([name, type]) => `${name}: ${type.name}`)
    .join(', ')} }`;
}

/**
 * Requires keys that can be compared with those of `shape`, and gives them with their columns in that order. Columns are
 * paired by name. Narrow integers count as 32-bit ones.
 */
export function matchKeys(call: Call, what: string, keys: KeyReaders, other: string, shape: KeyShape): KeyReaders {
  const namesOf = (each: KeyShape): (string | undefined)[] => (isPlain(each) ? Object.keys(each) : [undefined]);
  const own = namesOf(keys.shape);
  const columns = namesOf(shape).map((name) => keys.columns[own.indexOf(name)]);
  const agree = typesOf(shape).every(
    (type, at) => columns[at] && widened(columns[at].type).name === widened(type).name,
  );
  if (agree && own.length === columns.length) return { ...keys, columns: columns as Reader[] };
  return invalid(
    call,
    `${what} has keys of ${describeShape(keys.shape)}, but ${other} has keys of ${describeShape(shape)}.`,
    'Give both the same names and types. cast(input, type) converts a column as it is read.',
  );
}

/** The most words of scratch that one kernel can reach. */
export function wordsInReach({ context }: Call): number {
  // Scratch starts at the start of its buffer, so it needs none of the slack that `longestBound` leaves.
  return Math.min(longestBound(context, 4) + context.limits.minStorageBufferOffsetAlignment / 4, 2 ** 30);
}

/** Requires that one kernel can reach all the `words` of `what`, as one that reads them in any order must. */
export function checkReach(call: Call, what: string, words: number, fix: string): void {
  const most = wordsInReach(call);
  if (words > most)
    unsupported(call, `${what} need ${4 * words} bytes in one binding, and this device allows ${4 * most}.`, fix);
}

/** The same, for an item of each group. */
export function checkRoom(call: Call, groups: number, { stride }: DataType): void {
  checkReach(call, `${groups} groups`, (groups * stride) / 4, 'Pass maxGroups, with a lower number.');
}

/** The keys' words, row after row. */
export interface KeyWords {
  readonly words: DeviceArray;
  /** The words of one key. */
  readonly width: number;
}

/** An array of 32-bit integers serves as its own words, unless they must `outlive` the call. */
export function keyWordsOf(call: Call, columns: readonly Reader[], rows: Extent, outlive = false): KeyWords {
  const parts = columns.map((column) => equalityWords(column.type, wgsl`x`));
  const width = parts.flat().length;
  checkReach(call, `${rows.capacity} rows`, rows.capacity * width, 'Pass fewer rows at a time, or narrower keys.');
  const [{ array, type }] = columns as [Reader];
  if (!outlive && width === 1 && array && /^[iu]32$/.test(type.name))
    return { words: storageOf(array).reinterpret(u32), width };

  const words = call.scratch(u32, rows.capacity * width);
  const results = bindArray(words, 'output');
  let place = 0;
  for (const [at, column] of columns.entries()) {
    const stores = parts[at]?.map((word) => wgsl`${results}[index * ${u32(width)} + ${u32(place++)}] = ${word};`);
    const item = within(bitsReader(column), rows).item(wgsl`index`);
    launchEach(call, 'storeKeys', rows, wgsl`let x = ${item}; ${joined(stores ?? [])}`);
  }
  return { words, width };
}
