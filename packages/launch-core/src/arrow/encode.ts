// Makes Arrow's data of numbers that were read back. A value that the type cannot hold exactly is an error.
import {
  DataType as ArrowType,
  type Data,
  Dictionary,
  Field,
  FixedSizeList,
  Float64,
  Int32,
  Int64,
  LargeList,
  List,
  makeData,
  type Uint32,
  Utf8,
  util,
  Vector,
  vectorFromArray,
} from 'apache-arrow';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import type { DictionaryEntry } from './shapes.ts';
import { type ItemName, isList, isString, itemNameOf, type Numbers, numbersFor } from './types.ts';

export type Words = Uint32Array | Int32Array;

/** The parts of a column, on the host. */
export interface HostParts {
  /** The type that `values` has. It is absent for the entries of a dictionary, which are a plain list. */
  readonly name?: ItemName;
  readonly values: ArrayLike<DictionaryEntry>;
  readonly dictionary?: readonly DictionaryEntry[] | undefined;
  readonly validity?: Words | undefined;
  readonly offsets?: Words | undefined;
  readonly listValidity?: Words | undefined;
}

function bitmapOf(flags: ArrayLike<number | bigint>): Uint8Array {
  const bitmap = new Uint8Array(Math.ceil(flags.length / 8));
  for (let at = 0; at < flags.length; at++) if (flags[at]) (bitmap[at >>> 3] as number) |= 1 << (at & 7);
  return bitmap;
}

function checkFlags(site: Site, what: string, flags: Words | undefined, length: number): void {
  if (flags && flags.length !== length) invalid(site, `${what} has ${flags.length} flags.`, `Pass ${length}.`);
}

/** Visits each value that is not null. `store` says whether it fits. */
function storeAll(
  site: Site,
  type: ArrowType,
  parts: HostParts,
  store: (value: number | bigint, at: number) => boolean,
): void {
  const { name, values, validity } = parts;
  for (let at = 0; at < values.length; at++) {
    if (validity && !validity[at]) continue;
    const value = name === 'f16' ? util.uint16ToFloat64(values[at] as number) : values[at];
    if ((typeof value === 'number' || typeof value === 'bigint') && store(value, at)) continue;
    const problem = `${name ? 'value' : 'entry'} ${at} is ${describe(value)}, which ${type} cannot hold.`;
    invalid(site, problem, 'Give a wider type, or round the values first.');
  }
}

function convert(site: Site, type: ArrowType, parts: HostParts): Numbers {
  const name = itemNameOf(site, 'the result', type);
  if (name === parts.name) return parts.values as Numbers;
  const numbers = numbersFor(name, parts.values.length);
  const isWide = /^[iu]64$/.test(name);
  storeAll(site, type, parts, (value, at) => {
    if (isWide && !Number.isInteger(Number(value))) return false;
    numbers[at] = isWide ? BigInt(value) : name === 'f16' ? util.float64ToUint16(Number(value)) : Number(value);
    const stored = name === 'f16' ? util.uint16ToFloat64(numbers[at] as number) : numbers[at];
    // biome-ignore lint/suspicious/noDoubleEquals: it compares a number with a bigint exactly.
    return stored == value || Object.is(stored, value);
  });
  return numbers;
}

/** A decimal is a signed integer of 1, 2, 4 or 8 words, low first. */
function decimalWords(
  site: Site,
  type: ArrowType & { precision: number; bitWidth: number },
  parts: HostParts,
): Uint32Array {
  if (parts.name?.startsWith('f')) {
    const problem = `the values are ${parts.name}, but a decimal is made of its unscaled integer.`;
    fail(site, 'unsupported', problem, 'Multiply them by its power of ten, and convert them to i64.');
  }
  const [stride, limit] = [type.bitWidth / 32, 10n ** BigInt(type.precision)];
  const words = new Uint32Array(stride * parts.values.length);
  storeAll(site, type, parts, (value, at) => {
    if (!Number.isInteger(Number(value))) return false;
    const integer = BigInt(value);
    for (let word = 0; word < stride; word++)
      words[at * stride + word] = Number(BigInt.asUintN(32, integer >> BigInt(32 * word)));
    return -limit < integer && integer < limit && BigInt.asIntN(type.bitWidth, integer) === integer;
  });
  return words;
}

function encodeStrings(site: Site, type: ArrowType, { name, values, validity }: HostParts): Data {
  const texts = Array.from(values, (value, at) => {
    if (validity && !validity[at]) return null;
    // A lone surrogate is refused, since TextEncoder would silently replace it.
    if (typeof value === 'string' && !/\p{Surrogate}/u.test(value)) return value;
    const problem = `${name ? 'value' : 'entry'} ${at} is ${describe(value)}, which ${type} cannot hold.`;
    return invalid(site, problem, 'Pass { codes, dictionary } with well-formed strings, or give another type.');
  });
  return vectorFromArray(texts, type).data[0] as Data;
}

function encodeValues(site: Site, type: ArrowType, parts: HostParts): Data {
  if (isString(type)) return encodeStrings(site, type, parts);
  let data: unknown;
  if (ArrowType.isDecimal(type)) data = decimalWords(site, type, parts);
  else if (ArrowType.isBool(type)) {
    const flags = new Uint8Array(parts.values.length);
    storeAll(site, type, parts, (value, at) => {
      flags[at] = Number(value);
      return Number(value) === 0 || Number(value) === 1;
    });
    data = bitmapOf(flags);
  } else data = convert(site, type, parts);
  const nullBitmap = parts.validity && bitmapOf(parts.validity);
  return makeData({ type: type as Uint32, length: parts.values.length, data: data as Uint32Array, nullBitmap });
}

function encodeCodes(site: Site, parts: HostParts, dictionary: readonly DictionaryEntry[], given?: ArrowType): Data {
  const { validity } = parts;
  const codes = parts.values as Words;
  const wrong = codes.findIndex((code, at) => dictionary[code] === undefined && validity?.[at] !== 0);
  if (wrong >= 0) {
    const problem = `codes[${wrong}] is ${codes[wrong]}, but the dictionary has ${dictionary.length} entries.`;
    invalid(site, problem, 'Pass the dictionary that came with the codes.');
  }
  if (given && !ArrowType.isDictionary(given)) {
    return encodeValues(site, given, { values: Array.from(codes, (code) => dictionary[code] ?? 0), validity });
  }
  const kind = typeof dictionary[0];
  const entries =
    given?.dictionary ?? (kind === 'number' ? new Float64() : kind === 'bigint' ? new Int64() : new Utf8());
  // The type gets an id of its own, since a stream of Arrow's holds one dictionary for each id.
  const type = new Dictionary(entries, given?.indices ?? new Int32());
  return makeData({
    type,
    length: codes.length,
    data: convert(site, type.indices, parts) as Int32Array,
    nullBitmap: validity && bitmapOf(validity),
    dictionary: new Vector([encodeValues(site, entries, { values: dictionary })]),
  });
}

function encodeItems(site: Site, parts: HostParts, plain: ArrowType, given: ArrowType | undefined): Data {
  if (parts.dictionary) return encodeCodes(site, parts, parts.dictionary, given);
  if (given && ArrowType.isDictionary(given)) {
    invalid(site, `the type is ${given}, but there is no dictionary.`, 'Pass { codes, dictionary }.');
  }
  return encodeValues(site, given ?? plain, parts);
}

/** Lays the values out for a `FixedSizeList`, in which a null list takes up room too. */
function spreadOut(site: Site, parts: HostParts, offsets: Words, size: number): HostParts {
  const values = numbersFor(parts.name as ItemName, (offsets.length - 1) * size);
  const validity = new Uint32Array(values.length);
  for (let list = 0; list < offsets.length - 1; list++) {
    if (parts.listValidity?.[list] === 0) continue;
    const [begin, end] = [offsets[list] as number, offsets[list + 1] as number];
    if (end - begin !== size)
      invalid(site, `list ${list} has ${end - begin} values, not ${size}.`, 'Give the type List.');
    values.set((parts.values as Numbers).subarray(begin, end), list * size);
    for (let at = 0; at < size; at++) validity[list * size + at] = parts.validity?.[begin + at] ?? 1;
  }
  return { ...parts, values, validity };
}

/**
 * Makes Arrow's data of a column. `plain` is the values' type if none is asked for. `given` is the type that was asked
 * for, of the lists or of their values.
 */
export function encodeColumn(site: Site, parts: HostParts, plain: ArrowType, given: ArrowType | undefined): Data {
  const { values, offsets, listValidity } = parts;
  checkFlags(site, 'validity', parts.validity, values.length);
  const list = given && isList(given) ? given : undefined;
  if (list && !offsets) invalid(site, `the type is ${list}, but there are no lists.`, 'Pass offsets too.');
  if (!offsets) return encodeItems(site, parts, plain, given);

  const most = Math.min(values.length, 2 ** 31 - 1);
  const wrong = offsets.findIndex((offset, at) => offset < (offsets[at - 1] ?? 0) || offset > most);
  if (wrong >= 0 || offsets.length === 0) {
    const problem = wrong >= 0 ? `offsets[${wrong}] is ${offsets[wrong]}.` : 'there are no offsets.';
    invalid(site, problem, `Pass n + 1 that ascend within 0 to ${most}.`);
  }
  const length = offsets.length - 1;
  checkFlags(site, 'listValidity', listValidity, length);
  const field = list?.children[0] ?? new Field('item', plain, true);
  const items = ArrowType.isFixedSizeList(list) ? spreadOut(site, parts, offsets, list.listSize) : parts;
  const child = encodeItems(site, items, plain, list ? field.type : given);
  const own = field.clone({ type: child.type, nullable: field.nullable || child.nullCount > 0 });
  const shared = { child, length, nullBitmap: listValidity && bitmapOf(listValidity) };
  if (ArrowType.isFixedSizeList(list)) return makeData({ ...shared, type: new FixedSizeList(list.listSize, own) });
  return ArrowType.isLargeList(list)
    ? makeData({ ...shared, type: new LargeList(own), valueOffsets: BigInt64Array.from(offsets, BigInt) })
    : makeData({ ...shared, type: new List(own), valueOffsets: new Int32Array(offsets) });
}
