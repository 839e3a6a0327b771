import { type Data, Field, List, makeData, type Uint32, Vector } from 'apache-arrow';
import { describe, kindOf, runCall, type Site } from '../abi.ts';
import { checkKeys, isRecord } from '../errors/checks.ts';
import {
  type CallOptions,
  type CountedArray,
  type DataType,
  type DeviceArray,
  GridlaunchError,
  type I32,
  type ScalarType,
  type U32,
  u16,
} from '../index.ts';
import { ARROW_TYPES, type ArrowTypes, type ItemName } from './types.ts';

type Stored<T extends DataType> = DeviceArray<T> | CountedArray<T>;
type Words = Stored<U32> | Stored<I32>;
type Numbers = Uint32Array | Int32Array;

interface ValueParts<T extends DataType> {
  readonly values: Stored<T>;
  /** A flag for each value. Zero makes it null. */
  readonly validity?: Words | undefined;
}

interface ListParts<T extends DataType> extends ValueParts<T> {
  /** n + 1 ascending indices of the values. */
  readonly offsets: Words;
  /** A flag for each list. Zero makes it null. */
  readonly listValidity?: Words | undefined;
}

const NAME = 'toArrow';
const WORD_PARTS = ['validity', 'offsets', 'listValidity'] as const;

function checkStored(site: Site, what: string, data: unknown, typeNames: readonly string[]): void {
  if (kindOf(data) !== 'array' && kindOf(data) !== 'counted') {
    const fix = 'Pass a DeviceArray or a CountedArray. To store a view, use copy.';
    throw new GridlaunchError(site, 'invalid-argument', `${what} is ${describe(data)}.`, fix);
  }
  if (typeNames.includes((data as DeviceArray).type.name)) return;
  throw new GridlaunchError(
    site,
    'unsupported',
    `${what} is ${describe(data)}.`,
    `Use one of ${typeNames.join(', ')}.`,
  );
}

function checkParts(site: Site, parts: Partial<ListParts<DataType>>): void {
  checkKeys(site, parts, 'part', ['values', ...WORD_PARTS]);
  checkStored(site, 'values', parts.values, Object.keys(ARROW_TYPES));
  for (const part of WORD_PARTS) if (parts[part] !== undefined) checkStored(site, part, parts[part], ['u32', 'i32']);
  if (parts.listValidity && !parts.offsets) {
    throw new GridlaunchError(site, 'invalid-argument', 'there is listValidity, but no lists.', 'Pass offsets too.');
  }
}

function bitmapOf(site: Site, what: string, flags: Numbers | undefined, length: number): Uint8Array | undefined {
  if (!flags) return undefined;
  if (flags.length !== length) {
    throw new GridlaunchError(site, 'invalid-argument', `${what} has ${flags.length} flags.`, `Pass ${length}.`);
  }
  const bitmap = new Uint8Array(Math.ceil(length / 8));
  for (let at = 0; at < length; at++) if (flags[at]) (bitmap[at >>> 3] as number) |= 1 << (at & 7);
  return bitmap;
}

function listsOf(site: Site, child: Data, offsets: Numbers, flags: Numbers | undefined): Data {
  const most = Math.min(child.length, 2 ** 31 - 1);
  const wrong = offsets.findIndex((offset, at) => offset < (offsets[at - 1] ?? 0) || offset > most);
  if (wrong >= 0 || offsets.length === 0) {
    const problem = wrong >= 0 ? `offsets[${wrong}] is ${offsets[wrong]}.` : 'there are no offsets.';
    throw new GridlaunchError(site, 'invalid-argument', problem, `Pass n + 1 that ascend within 0 to ${most}.`);
  }
  const nullBitmap = bitmapOf(site, 'listValidity', flags, offsets.length - 1);
  const type = new List(new Field('item', child.type, true));
  return makeData({ type, child, valueOffsets: new Int32Array(offsets), nullBitmap });
}

/**
 * Reads scalars back as a column of one chunk, with the same bits. It also takes the parts that `arrayFromArrow` and
 * `listsFromArrow` give: flags make nulls, and `offsets` make a `List`. All parts are read in one wait.
 */
export function toArrow<T extends ScalarType>(
  lists: ListParts<T>,
  options?: CallOptions,
): Promise<Vector<List<ArrowTypes[T['name']]>>>;
export function toArrow<T extends ScalarType>(
  data: Stored<T> | ValueParts<T>,
  options?: CallOptions,
): Promise<Vector<ArrowTypes[T['name']]>>;
export function toArrow(data: unknown, options?: CallOptions): Promise<Vector> {
  const parts = (isRecord(data) && 'values' in data ? data : { values: data }) as unknown as ListParts<U32>;
  checkParts({ name: NAME, label: options?.label }, parts);
  return runCall(parts.values, NAME, options, [], (call) => {
    const name = parts.values.type.name as ItemName;
    for (const part of WORD_PARTS) if (parts[part]) call.checkAlive(part, parts[part]);
    // Arrow holds halves as their bits.
    const read = (name === 'f16' ? parts.values.reinterpret(u16) : parts.values).read();
    const words = WORD_PARTS.map((part) => parts[part]?.read());
    return Promise.all([read, ...words]).then(([values, validity, offsets, listValidity]) => {
      const nullBitmap = bitmapOf(call, 'validity', validity, values.length);
      const column = makeData({ type: new ARROW_TYPES[name]() as Uint32, data: values, nullBitmap });
      return new Vector([offsets ? listsOf(call, column, offsets, listValidity) : column]);
    });
  });
}
