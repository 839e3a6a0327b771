import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import { brandOf } from '../util/brand.ts';
import { isU32 } from '../util/math.ts';
import { checkValue, type DataType, type EncodedItems, type InputOf, type ValueOf } from './data-type.ts';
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

export function hostBytes(site: Site, length: number): ArrayBuffer {
  try {
    // The buffer is made through a typed array, since an engine may allow a buffer that is too long for any typed array
    // to show.
    return new Uint8Array(length).buffer;
  } catch (cause) {
    const problem = `the host could not provide a typed array of ${length} bytes.`;
    return fail(site, 'out-of-memory', problem, 'Transfer one subarray at a time.', { cause });
  }
}

/** Lays out `length` items that are `stride` bytes apart. */
export function encodeEach(
  site: Site,
  length: number,
  { stride }: DataType,
  write: (view: DataView, byteOffset: number, index: number) => void,
): EncodedItems {
  const view = new DataView(hostBytes(site, length * stride));
  for (let index = 0; index < length; index++) write(view, index * stride, index);
  return { length, bytes: new Uint8Array(view.buffer) };
}

/** Refuses a buffer that was transferred. It looks empty, and would otherwise pass for no data. */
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

/** Only types of 64-bit integers take a `bigint` as it is. */
function convertible(scalar: DataType, value: unknown): unknown {
  if (typeof value !== 'bigint' || /^[iu]64$/.test(scalar.name)) return value;
  // biome-ignore lint/suspicious/noDoubleEquals: it compares a number with a bigint exactly.
  return Number(value) == (value as never) ? Number(value) : value;
}

/** How many items `count` numbers or bytes make, at `each` for one. */
function wholeItems(site: Site, type: DataType, count: number, unit: string, each: number, more = ''): number {
  if (count % each)
    invalid(site, `${count} ${unit} do not make whole items of ${type.name}.`, `Pass ${each} for each item${more}.`);
  return count / each;
}

/** Lays out a flat list of the numbers of items, each of which has a `scalar` at every one of the `offsets`. */
export function encodeNumbers(
  site: Site,
  type: DataType,
  numbers: ArrayLike<unknown>,
  scalar = type,
  offsets: readonly number[] = [0],
): EncodedItems {
  const length = wholeItems(site, type, numbers.length, 'numbers', offsets.length);
  const typed = numbers as Uint8Array;
  if (typeOfTypedArray(typed)?.name === scalar.name && typed.byteLength === length * type.stride) {
    return { length, bytes: new Uint8Array(typed.buffer, typed.byteOffset, typed.byteLength) };
  }
  let next = 0;
  return encodeEach(site, length, type, (view, at) => {
    for (const offset of offsets) {
      const value = convertible(scalar, numbers[next]);
      if (scalar.codec.problem(value)) checkValue(site, `data[${next}]`, scalar, value);
      scalar.codec.write(view, at + offset, value as never);
      next++;
    }
  });
}

/** Checks `data` and lays it out. The result shares memory with `data` if that already has the layout. */
export function encodeItems(site: Site, type: DataType, data: unknown): EncodedItems {
  if (/^\[object (Shared)?ArrayBuffer/.test(Object.prototype.toString.call(data))) {
    checkAttached(site, 'the data', data as ArrayBuffer);
    const bytes = new Uint8Array(data as ArrayBuffer);
    return { length: wholeItems(site, type, bytes.length, 'bytes', type.stride, ', its padding included'), bytes };
  }
  const list = data as ArrayLike<unknown>;
  if (ArrayBuffer.isView(data)) checkAttached(site, 'the data', data);
  const isList = typeof data === 'object' && !brandOf(data) && isU32(list?.length);
  const takesNumbers = !type.name.includes('struct');
  if (!isList || (ArrayBuffer.isView(data) && !takesNumbers)) {
    const fix = `Pass a list of values${takesNumbers ? ', or a typed array' : ''}.`;
    invalid(site, `the data is ${describe(data)}, but the items are ${type.name}.`, fix);
  }
  return (type.codec.items?.encode ?? encodeNumbers)(site, type, list);
}

/** The inverse of `encodeItems`. It takes over `bytes`. */
export function decodeItems<T extends DataType>(type: T, bytes: ArrayBuffer): HostArray<T> {
  return (type.codec.items?.decode(type, bytes) ??
    new (type as DataType as ScalarType).TypedArray(bytes)) as HostArray<T>;
}
