// Which item type holds the values of each of Arrow's types.
import {
  DataType as ArrowType,
  DateUnit,
  Float16,
  Float32,
  Float64,
  Int8,
  Int16,
  Int32,
  Int64,
  Precision,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
} from 'apache-arrow';
import { fail, type Site } from '../errors/error.ts';

/** Arrow's type for each item type, by its name. */
export type ArrowTypes = {
  u8: Uint8;
  i8: Int8;
  u16: Uint16;
  i16: Int16;
  u32: Uint32;
  i32: Int32;
  u64: Uint64;
  i64: Int64;
  f16: Float16;
  f32: Float32;
  f64: Float64;
};

export type ItemName = keyof ArrowTypes;

export const ARROW_TYPES: { readonly [Name in ItemName]: new () => ArrowTypes[Name] } = {
  u8: Uint8,
  i8: Int8,
  u16: Uint16,
  i16: Int16,
  u32: Uint32,
  i32: Int32,
  u64: Uint64,
  i64: Int64,
  f16: Float16,
  f32: Float32,
  f64: Float64,
};

/** Any typed array. Arrow holds halves as their bits. */
export interface Numbers extends ArrayLike<number | bigint> {
  [index: number]: number | bigint;
  set(source: ArrayLike<number | bigint>, offset: number): void;
  subarray(begin: number, end: number): Numbers;
}

export function numbersFor(name: ItemName, length: number): Numbers {
  return new new ARROW_TYPES[name]().ArrayType(length) as Numbers;
}

export function isList(type: ArrowType): boolean {
  return ArrowType.isList(type) || ArrowType.isLargeList(type) || ArrowType.isFixedSizeList(type);
}

export function isString(type: ArrowType): boolean {
  return ArrowType.isUtf8(type) || ArrowType.isLargeUtf8(type) || ArrowType.isUtf8View(type);
}

const FLOATS = { [Precision.HALF]: 'f16', [Precision.SINGLE]: 'f32', [Precision.DOUBLE]: 'f64' } as const;

/**
 * Gives the item type for one of Arrow's types. It reads the type's fields and not its class, since a table that was
 * parsed from bytes has only generic classes, such as `Int`.
 */
export function itemNameOf(site: Site, what: string, type: ArrowType): ItemName {
  if (ArrowType.isInt(type)) return `${type.isSigned ? 'i' : 'u'}${type.bitWidth}`;
  if (ArrowType.isFloat(type)) return FLOATS[type.precision];
  if (ArrowType.isBool(type)) return 'u32';
  if (ArrowType.isDate(type)) return type.unit === DateUnit.DAY ? 'i32' : 'i64';
  if (ArrowType.isTime(type)) return `i${type.bitWidth}`;
  if (ArrowType.isTimestamp(type) || ArrowType.isDuration(type) || ArrowType.isDecimal(type)) return 'i64';
  let fix = 'Convert it to numbers, booleans, times or strings first.';
  if (ArrowType.isStruct(type)) fix = 'Pass each of its children.';
  if (isList(type)) fix = 'Use listsFromArrow, which takes one level of lists.';
  return fail(site, 'unsupported', `${what} has the type ${type}, which no array can hold.`, fix);
}
