// The kinds of item that algorithms tell apart, each as a TypeScript type and as a list of names.
import {
  type CountedArray,
  type DataType,
  type DeviceArray,
  type F16,
  type F32,
  type F64,
  type I32,
  type I64,
  i32,
  type ScalarType,
  type U32,
  type U64,
  u16,
  u32,
} from '@gridlaunch/launch-core';
import { bareList } from '@gridlaunch/launch-core/abi';

/** Items that are in device memory, unlike those of a view. */
export type Stored<T extends DataType = DataType> = DeviceArray<T> | CountedArray<T>;

/** The numbers that WGSL computes in directly. */
export type Number32 = U32 | I32 | F32;
export const NUMBERS = ['u32', 'i32', 'f32'];

/** The scalars that a kernel holds as they are. */
export type Unpacked = Number32 | U64 | I64 | F64 | F16;
export const UNPACKED = ['u32', 'i32', 'f32', 'u64', 'i64', 'f64', 'f16'];

/** An integer or float of 8 to 64 bits. */
export type Scalar = Unpacked | Packed;
export const SCALARS = ['u32', 'i32', 'f32', 'u64', 'i64', 'f64', 'f16', 'u8', 'i8', 'u16', 'i16'];

/** The integers of 8 and 16 bits, which only arrays hold. */
export type Packed = ScalarType<'u8'> | ScalarType<'i8'> | ScalarType<'u16'> | ScalarType<'i16'>;

/** Refuses a packed type, which no code can compute in. */
export type Computable<T> = T extends Packed ? 'packed types are only stored' : T;

/** The integers of up to 32 bits. */
export type Integer = U32 | I32 | Packed;
export const INTEGERS = ['u32', 'i32', 'u8', 'i8', 'u16', 'i16'];

/** The type that a kernel loads `T` as. */
export type Widened<T extends DataType> =
  T extends ScalarType<'u8' | 'u16'> ? U32 : T extends ScalarType<'i8' | 'i16'> ? I32 : T;

export function isPacked({ name }: DataType): boolean {
  return /^[iu](8|16)$/.test(name);
}

export function widened(type: DataType): DataType {
  if (!isPacked(type)) return type;
  return type.name.startsWith('u') ? u32 : i32;
}

/**
 * Gives the type in which items are compared and moved. For 32-bit numbers that is `u32`, since float operations may
 * lose NaN, infinity, signed zeros and subnormals.
 */
export function bitsType(type: DataType): DataType {
  return NUMBERS.includes(type.name) ? u32 : type;
}

/**
 * The integers that items with halves in them are moved as, since a conversion of a half may lose NaN, infinity and
 * subnormals. It is absent for other items, and for those that whole words cannot cover, such as three halves.
 */
export function carrierType({ leaves, size, stride, align }: DataType): DataType | undefined {
  if (!leaves.some(({ name }) => name === 'f16')) return undefined;
  if (stride === 2) return u16;
  if (align < 4 || size !== stride) return undefined;
  return size === 4 ? u32 : bareList('array', u32, size / 4);
}
