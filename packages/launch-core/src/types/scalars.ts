import { describe } from '../errors/describe.ts';
import { type Codec, type DataType, elementsOf, type InputOf, makeType, type TypedValue } from './data-type.ts';

/** The typed array that each scalar type reads back as. */
export interface TypedArrays {
  u8: Uint8Array<ArrayBuffer>;
  i8: Int8Array<ArrayBuffer>;
  u16: Uint16Array<ArrayBuffer>;
  i16: Int16Array<ArrayBuffer>;
  u32: Uint32Array<ArrayBuffer>;
  i32: Int32Array<ArrayBuffer>;
  u64: BigUint64Array<ArrayBuffer>;
  i64: BigInt64Array<ArrayBuffer>;
  f16: Float32Array<ArrayBuffer>;
  f32: Float32Array<ArrayBuffer>;
  f64: Float64Array<ArrayBuffer>;
}

/** The name of a scalar type. */
export type ScalarName = keyof TypedArrays;

/** The type of one number, such as `f32`. Calling it makes a typed value: `f32(0.5)`. */
export interface ScalarType<Name extends ScalarName = ScalarName> extends DataType {
  readonly kind: 'scalar';
  readonly name: Name;
  /** @internal */
  readonly TypedArray: { new (source: ArrayBuffer | number): ArrayBufferView; readonly name: string };
  (value: InputOf<{ kind: 'scalar'; name: Name }>): TypedValue<ScalarType<Name>>;
}

/** The TypeScript type of `u32`, as in `DeviceArray<U32>`. */
export type U32 = ScalarType<'u32'>;
/** The TypeScript type of `i32`, as in `DeviceArray<I32>`. */
export type I32 = ScalarType<'i32'>;
/** The TypeScript type of `f32`, as in `DeviceArray<F32>`. */
export type F32 = ScalarType<'f32'>;
/** The TypeScript type of `f16`, as in `DeviceArray<F16>`. */
export type F16 = ScalarType<'f16'>;
/** The TypeScript type of `f64`, as in `DeviceArray<F64>`. */
export type F64 = ScalarType<'f64'>;
/** The TypeScript type of `u64`, as in `DeviceArray<U64>`. */
export type U64 = ScalarType<'u64'>;
/** The TypeScript type of `i64`, as in `DeviceArray<I64>`. */
export type I64 = ScalarType<'i64'>;

/** `bool` has no byte layout in WGSL, so it serves only as a device function's return type. */
export interface Bool {
  readonly name: 'bool';
}

/** A finite number from `overflow` on would round to an infinity. */
export function floatProblem(name: string, overflow: number): Codec['problem'] {
  return (value) => {
    if (typeof value !== 'number') return ` is ${describe(value)}, not a number`;
    return Math.abs(value) >= overflow && Number.isFinite(value) ? ` is ${value}, too large for ${name}` : undefined;
  };
}

function integerProblem(bits: number, signed: boolean): Codec['problem'] {
  const lowest = signed ? -(2 ** (bits - 1)) : 0;
  const end = lowest + 2 ** bits;
  return (value) => {
    const whole = Number.isSafeInteger(value) || (bits === 64 && typeof value === 'bigint');
    if (whole && (value as number) >= lowest && (value as number) < end) return undefined;
    return ` is ${describe(value)}, not an integer from ${BigInt(lowest)} to ${BigInt(end) - 1n}`;
  };
}

/** `converts` is for a type that the device does not hold as `TypedArray` does. */
export function scalar<Name extends ScalarName>(
  name: Name,
  TypedArray: ScalarType['TypedArray'],
  converts?: Partial<Codec>,
): ScalarType<Name> {
  const bits = Number(name.slice(1));
  const isFloat = name[0] === 'f';
  const element = TypedArray.name.replace('Array', '') as 'Uint32';
  const convert = (element.startsWith('Big') ? BigInt : Number) as (value: number) => number;
  const [get, set] = [DataView.prototype[`get${element}`], DataView.prototype[`set${element}`]];
  const overflow = bits === 32 ? 2 ** 128 - 2 ** 103 : Infinity;
  const codec: Codec = {
    problem: isFloat ? floatProblem(name, overflow) : integerProblem(bits, name[0] === 'i'),
    write: (view, at, value) => set.call(view, at, convert(value), true),
    read: (view, at) => get.call(view, at, true),
    ...converts,
  };
  const members = bits === 64 ? elementsOf(u32, 2) : [];
  const wgsl = bits === 64 ? 'vec2<u32>' : isFloat ? name : `${name[0]}32`;
  return makeType({ kind: 'scalar', name, size: bits / 8, align: bits / 8, members, codec, wgsl, TypedArray });
}

/** An unsigned 32-bit integer. Arrays of it read back as `Uint32Array`. */
export const u32: U32 = scalar('u32', Uint32Array);
/** A signed 32-bit integer. Arrays of it read back as `Int32Array`. */
export const i32 = scalar('i32', Int32Array);
/** A 32-bit float. Arrays of it read back as `Float32Array`. */
export const f32 = scalar('f32', Float32Array);
/** An unsigned 8-bit integer, packed four to a word. A kernel loads it as `u32` and cannot store it. */
export const u8 = scalar('u8', Uint8Array);
/** A signed 8-bit integer, packed four to a word. A kernel loads it as `i32` and cannot store it. */
export const i8 = scalar('i8', Int8Array);
/** An unsigned 16-bit integer, packed two to a word. A kernel loads it as `u32` and cannot store it. */
export const u16 = scalar('u16', Uint16Array);
/** A signed 16-bit integer, packed two to a word. A kernel loads it as `i32` and cannot store it. */
export const i16 = scalar('i16', Int16Array);
/**
 * An unsigned 64-bit integer, which reads back as a `bigint`. Kernels compute with it as `BigInt` does, and wrap. It is
 * stored as two words, low first.
 */
export const u64 = scalar('u64', BigUint64Array);
/**
 * A signed 64-bit integer, which reads back as a `bigint`. Kernels compute with it as `BigInt` does, and wrap. It is
 * stored as two words, low first.
 */
export const i64 = scalar('i64', BigInt64Array);
/** A JavaScript number. Kernels compute with it bit for bit as JavaScript does, on any device. */
export const f64 = scalar('f64', Float64Array);
/** WGSL's `bool`. It serves only as a device function's return type. */
export const bool: Bool = { name: 'bool' };

/** The 64-bit type that a kernel's code means by `name`, if any. */
export function wideTypeNamed(name: unknown): ScalarType | undefined {
  return ([u64, i64, f64] as ScalarType[]).find((type) => type.name === name);
}

/** The item type of a typed array, or nothing if `value` is not one. */
export function typeOfTypedArray(value: unknown): ScalarType | undefined {
  if (!ArrayBuffer.isView(value)) return undefined;
  // The tag is used and not `instanceof`, so that Node's Buffer and arrays from other realms are recognised too.
  const tag = String((value as Uint8Array)[Symbol.toStringTag]).replace('Clamped', '');
  return ([u32, i32, f32, u8, i8, u16, i16, u64, i64, f64] as ScalarType[]).find(
    (type) => type.TypedArray.name === tag,
  );
}
