import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import { brandOf } from '../util/brand.ts';
import { isU32 } from '../util/math.ts';
import type { VecType } from './composite.ts';
import { checkValue, type DataType, type InputOf, type ValueOf } from './data-type.ts';
import { type ScalarName, type ScalarType, type TypedArrays, typeOfTypedArray } from './scalars.ts';

/** What an array of `T` reads back as: a typed array for scalars, and a list of values otherwise. */
export type HostArray<T> = T extends { readonly kind: 'scalar'; readonly name: infer Name extends ScalarName }
  ? TypedArrays[Name]
  : ValueOf<T>[];

/** The typed arrays that `gpu.upload` takes without a type, by the name of their items. */
export interface AcceptedArrays {
  u8: Uint8Array | Uint8ClampedArray;
  i8: Int8Array;
  u16: Uint16Array;
  i16: Int16Array;
  u32: Uint32Array;
  i32: Int32Array;
  u64: BigUint64Array;
  i64: BigInt64Array;
  f16: Float32Array;
  f32: Float32Array;
  f64: Float64Array;
}

/** Any typed array. */
export type TypedArray = AcceptedArrays[ScalarName];

/** The item type of the typed array `A`. */
export type ItemTypeOf<A> = {
  [Name in Exclude<ScalarName, 'f16'>]: A extends AcceptedArrays[Name] ? ScalarType<Name> : never;
}[Exclude<ScalarName, 'f16'>];

/** What fills an array of `T`: a list of values or, unless `T` is a struct, any flat list of its numbers. */
export type HostInput<T> =
  readonly InputOf<T>[] | (T extends { readonly kind: 'struct' } ? never : ArrayLike<number> | ArrayLike<bigint>);

/** Items in the device's layout, `type.stride` apart. */
export interface EncodedItems {
  readonly length: number;
  readonly bytes: Uint8Array;
}

export function hostBytes(site: Site, length: number): ArrayBuffer {
  try {
    // An engine may allow a buffer that is longer than its longest typed array.
    return new Uint8Array(length).buffer;
  } catch (cause) {
    const problem = `the host could not provide a typed array of ${length} bytes.`;
    return fail(site, 'out-of-memory', problem, 'Transfer one subarray at a time.', { cause });
  }
}

function encodeEach(
  site: Site,
  length: number,
  type: DataType,
  write: (view: DataView, index: number) => void,
): EncodedItems {
  const view = new DataView(hostBytes(site, length * type.stride));
  for (let index = 0; index < length; index++) write(view, index);
  return { length, bytes: new Uint8Array(view.buffer) };
}

/** A buffer that was transferred looks empty, which would pass for no data. */
export function checkAttached(site: Site, what: string, data: ArrayBufferLike | ArrayBufferView): void {
  try {
    new Uint8Array(ArrayBuffer.isView(data) ? data.buffer : data, 0, 0);
  } catch {
    invalid(
      site,
      `${what} has been detached from its memory.`,
      'Use it before you transfer its buffer, or pass a copy.',
    );
  }
}

/** The one scalar type that `type` is made of. A struct has none. */
export function scalarOf(type: DataType): ScalarType | undefined {
  if (type.kind === 'struct') return undefined;
  return type.kind === 'scalar' ? (type as ScalarType) : scalarOf((type as VecType).element);
}

/** Only types of 64-bit integers take a `bigint` as it is. */
function convertible(scalar: DataType, value: unknown): unknown {
  if (typeof value !== 'bigint' || /^[iu]64$/.test(scalar.name)) return value;
  // biome-ignore lint/suspicious/noDoubleEquals: it compares a number with a bigint exactly.
  return Number(value) == (value as never) ? Number(value) : value;
}

/** Lays out a flat list of the numbers of items, which has no padding. */
function encodeNumbers(site: Site, type: DataType, scalar: ScalarType, numbers: ArrayLike<unknown>): EncodedItems {
  const offsets = type.leaves.map(({ byteOffset }) => byteOffset).filter((offset) => offset % scalar.size === 0);
  const length = numbers.length / offsets.length;
  if (!Number.isInteger(length)) {
    const problem = `${numbers.length} numbers do not make whole items of ${type.name}.`;
    invalid(site, problem, `Pass ${offsets.length} for each item.`);
  }
  const typed = numbers as Uint8Array;
  if (typeOfTypedArray(typed)?.name === scalar.name && typed.byteLength === length * type.stride) {
    return { length, bytes: new Uint8Array(typed.buffer, typed.byteOffset, typed.byteLength) };
  }
  let next = 0;
  return encodeEach(site, length, type, (view, index) => {
    for (const offset of offsets) {
      const value = convertible(scalar, numbers[next]);
      if (scalar.codec.problem(value)) checkValue(site, `data[${next}]`, scalar, value);
      scalar.codec.write(view, index * type.stride + offset, value as never);
      next++;
    }
  });
}

function rawItems(site: Site, type: DataType, buffer: ArrayBuffer): EncodedItems {
  checkAttached(site, 'the data', buffer);
  const length = buffer.byteLength / type.stride;
  if (Number.isInteger(length)) return { length, bytes: new Uint8Array(buffer) };
  const problem = `${buffer.byteLength} bytes do not make whole items of ${type.name}.`;
  return invalid(site, problem, `Pass ${type.stride} for each item, its padding included.`);
}

/** Checks `data` and lays it out. The result shares memory with `data` if that already has the layout. */
export function encodeItems(site: Site, type: DataType, data: unknown): EncodedItems {
  if (/^\[object (Shared)?ArrayBuffer/.test(Object.prototype.toString.call(data)))
    return rawItems(site, type, data as ArrayBuffer);
  const list = data as ArrayLike<unknown>;
  const scalar = scalarOf(type);
  if (ArrayBuffer.isView(data)) checkAttached(site, 'the data', data);
  const isList = typeof data === 'object' && !brandOf(data) && isU32(list?.length);
  if (!isList || (ArrayBuffer.isView(data) && !scalar)) {
    const fix = `Pass a list of values${scalar ? ', or a typed array' : ''}.`;
    invalid(site, `the data is ${describe(data)}, but the items are ${type.name}.`, fix);
  }
  if (scalar && (scalar === type || typeof list[0] !== 'object')) return encodeNumbers(site, type, scalar, list);
  return encodeEach(site, list.length, type, (view, index) => {
    if (type.codec.problem(list[index])) checkValue(site, `data[${index}]`, type, list[index]);
    type.codec.write(view, index * type.stride, list[index] as never);
  });
}

/** The inverse of `encodeItems`. It takes over `bytes`. */
export function decodeItems<T extends DataType>(type: T, bytes: ArrayBuffer): HostArray<T> {
  const { TypedArray } = type as DataType as Partial<ScalarType>;
  if (TypedArray && type.name !== 'f16') return new TypedArray(bytes) as HostArray<T>;
  const view = new DataView(bytes);
  const source = { length: bytes.byteLength / type.stride };
  const read = (_: unknown, index: number): number => type.codec.read(view, index * type.stride) as number;
  return (TypedArray ? Float32Array.from(source, read) : Array.from(source, read)) as HostArray<T>;
}
