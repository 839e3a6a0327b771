// Which item type goes with which of Arrow's types.
import {
  DataType as ArrowType,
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
import type { Site } from '../abi.ts';
import { type DataType, GridlaunchError, type ScalarType } from '../index.ts';

// An alias, so that a user's emitted declarations can spell it out.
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
export type Numeric = ArrowTypes[ItemName];

/** The item type of Arrow's type `A`. A table without declared types has columns of `any`, and so gives arrays of it. */
export type TypeOfColumn<A> = 0 extends 1 & A
  ? A & DataType
  : { [Name in ItemName]: A extends ArrowTypes[Name] ? ScalarType<Name> : never }[ItemName];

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

const FLOATS = { [Precision.HALF]: 'f16', [Precision.SINGLE]: 'f32', [Precision.DOUBLE]: 'f64' } as const;

export function isList(type: ArrowType): boolean {
  return ArrowType.isList(type) || ArrowType.isLargeList(type) || ArrowType.isFixedSizeList(type);
}

/** It goes by a type's fields, since the types of a table that was read from bytes are of no class for each width. */
export function itemNameOf(site: Site, what: string, type: ArrowType): ItemName {
  if (ArrowType.isInt(type)) return `${type.isSigned ? 'i' : 'u'}${type.bitWidth}`;
  if (ArrowType.isFloat(type)) return FLOATS[type.precision];
  let fix = 'Convert it to integers or floats first.';
  if (ArrowType.isDictionary(type)) fix = 'Make a column of its indices, or of the numbers that they stand for.';
  if (ArrowType.isStruct(type)) fix = 'Pass each of its children.';
  if (isList(type)) fix = 'Pass a list of numbers to listsFromArrow.';
  throw new GridlaunchError(site, 'unsupported', `${what} has the type ${type}, which is not a number's.`, fix);
}
