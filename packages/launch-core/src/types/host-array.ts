import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import type { VecType } from './composite.ts';
import { checkValue, type DataType, type InputOf, type ValueOf } from './data-type.ts';
import { type ScalarName, type ScalarType, type TypedArrays, typeOfTypedArray } from './scalars.ts';

/** What an array of `T` reads back as: a typed array for scalars, and a list of values otherwise. */
export type HostArray<T> = T extends { readonly kind: 'scalar'; readonly name: infer Name extends ScalarName }
  ? TypedArrays[Name]
  : ValueOf<T>[];

interface AcceptedArrays {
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

export type TypedArray = AcceptedArrays[ScalarName];

/** The item type of the typed array `A`. */
export type ItemTypeOf<A> = {
  [Name in Exclude<ScalarName, 'f16'>]: A extends AcceptedArrays[Name] ? ScalarType<Name> : never;
}[Exclude<ScalarName, 'f16'>];

/** Any will do for a type that is not known. That is also how the compiler first tries `upload(vec(f32, 2), …)`. */
type ArrayOfScalars<T> = T extends { readonly name: infer Name extends ScalarName }
  ? AcceptedArrays[Name]
  : T extends { readonly kind: 'struct' }
    ? never
    : TypedArray;

/** What fills an array of `T`: a list of values, or a typed array of its scalars, with no padding. */
export type HostInput<T> = readonly InputOf<T>[] | ArrayOfScalars<T extends { readonly element: infer E } ? E : T>;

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

/** Checks `data` and lays it out. The result shares memory with `data` if that already has the layout. */
export function encodeItems(site: Site, type: DataType, data: unknown): EncodedItems {
  if (Array.isArray(data)) {
    return encodeEach(site, data.length, type, (view, index) => {
      if (type.codec.problem(data[index])) checkValue(site, `data[${index}]`, type, data[index]);
      type.codec.write(view, index * type.stride, data[index] as never);
    });
  }

  const scalar = ((type as VecType).element ?? type) as ScalarType;
  const expected = scalar.TypedArray?.name;
  if (!expected || typeOfTypedArray(data)?.TypedArray.name !== expected) {
    const fix = `Pass a list of values${expected ? `, or a typed array of the kind ${expected}` : ''}.`;
    invalid(site, `the data is ${describe(data)}, but the items are ${type.name}.`, fix);
  }
  const scalars = data as Float32Array;
  const perItem = scalar === type ? 1 : type.leaves.length;
  const length = scalars.length / perItem;
  if (!Number.isInteger(length)) {
    invalid(
      site,
      `${scalars.length} numbers do not make whole items of ${type.name}.`,
      `Pass ${perItem} for each item.`,
    );
  }
  if (scalars.byteLength === length * type.stride && scalar.name !== 'f16') {
    return { length, bytes: new Uint8Array(scalars.buffer, scalars.byteOffset, scalars.byteLength) };
  }
  return encodeEach(site, length, type, (view, index) => {
    type.leaves.forEach(({ byteOffset }, leaf) => {
      scalar.codec.write(view, index * type.stride + byteOffset, scalars[index * perItem + leaf] as never);
    });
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
