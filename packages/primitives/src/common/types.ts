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
  u32,
} from '@gridlaunch/launch-core';

/** Items that are in device memory, unlike those of a view. */
export type Stored<T extends DataType = DataType> = DeviceArray<T> | CountedArray<T>;

export type Number32 = U32 | I32 | F32;
export const NUMBERS = ['u32', 'i32', 'f32'];

/** The scalars that a kernel holds as they are. */
export type Unpacked = Number32 | U64 | I64 | F64 | F16;
export const UNPACKED = ['u32', 'i32', 'f32', 'u64', 'i64', 'f64', 'f16'];

export type Scalar = Unpacked | Packed;
export const SCALARS = ['u32', 'i32', 'f32', 'u64', 'i64', 'f64', 'f16', 'u8', 'i8', 'u16', 'i16'];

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

/** Float operations may lose NaN, infinity, signed zeros and subnormals, so 32-bit numbers are compared as words. */
export function bitsType(type: DataType): DataType {
  return NUMBERS.includes(type.name) ? u32 : type;
}
