import { isIdentifier, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { roundUp } from '../util/math.ts';
import { CONVERTED_ITEMS } from './converted-items.ts';
import {
  type Codec,
  checkType,
  type DataType,
  elementsOf,
  type InputOf,
  isDataType,
  isPacked,
  type Member,
  makeType,
  type TypedValue,
} from './data-type.ts';
import { fieldSelector, memberName } from './member-names.ts';
import type { ScalarType } from './scalars.ts';

/** How many components a vector has, or columns or rows a matrix. */
export type Dimension = 2 | 3 | 4;
/** What a vector can be made of. */
export type Component = DataType & { readonly name: 'u32' | 'i32' | 'f32' | 'f16' };
/** What a matrix can be made of. */
export type FloatComponent = DataType & { readonly name: 'f32' | 'f16' };
/** Types by name: the fields of a struct, or the parameters of a device function. */
export type Fields = Readonly<Record<string, DataType>>;

/** The type of a vector of `N` numbers, as `vec` makes it. */
export interface VecType<T extends DataType = DataType, N extends Dimension = Dimension> extends DataType {
  readonly kind: 'vec';
  readonly element: T;
  readonly components: N;
  /** @internal */
  readonly withElement: (element: Component) => VecType;
  (value: InputOf<{ components: N }>): TypedValue<VecType<T, N>>;
}

/** The type of a matrix of `C` columns and `R` rows, as `mat` makes it. */
export interface MatType<
  T extends DataType = DataType,
  C extends Dimension = Dimension,
  R extends Dimension = Dimension,
> extends DataType {
  readonly kind: 'mat';
  readonly element: T;
  readonly columns: C;
  readonly rows: R;
  (columns: InputOf<{ columns: C; rows: R }>): TypedValue<MatType<T, C, R>>;
}

/** The type of a value with named fields, as `struct` makes it. */
export interface StructType<F extends Fields = Fields> extends DataType {
  readonly kind: 'struct';
  readonly fields: F;
  /** Each field's offset in bytes. */
  readonly offsets: { readonly [Name in keyof F]: number };
  (value: InputOf<{ fields: F }>): TypedValue<StructType<F>>;
}

/** The type of a list of fixed length, as `array` makes it. */
export interface ArrayType<T extends DataType = DataType, N extends number = number> extends DataType {
  readonly kind: 'array';
  readonly element: T;
  readonly length: N;
  (elements: ArrayLike<InputOf<T>>): TypedValue<ArrayType<T, N>>;
}

type Composition = Pick<DataType, 'members' | 'codec'>;

/**
 * The largest array type. A type lists each of its scalars, which gets costly, and WGSL promises no larger array as a
 * value.
 */
const MAX_ARRAY_BYTES = 2 ** 16;

/** The members and the codec of a value made of `members`, which JavaScript holds as a list or as an object. */
export function compose(parts: readonly Member[], isList: boolean): Composition {
  const members = parts.map((part) => (typeof part.key === 'number' ? part : { ...part, name: memberName(part.key) }));
  const keys = members.map((member) => member.key);
  // Values start as copies of this object. It has each field as an own property, so that even one named __proto__ can
  // be assigned.
  const blank = isList ? undefined : Object.fromEntries(keys.map((key) => [key, undefined]));
  const shapeProblem = (value: unknown): string | undefined => {
    const fits = isList
      ? typeof value === 'object' && (value as ArrayLike<unknown> | null)?.length === members.length
      : isRecord(value);
    if (!fits)
      return ` is ${describe(value)}, not ${isList ? `a list of ${members.length}` : `{ ${keys.join(', ')} }`}`;
    const surplus = isList ? undefined : Object.keys(value as object).find((key) => !keys.includes(key));
    return surplus === undefined ? undefined : ` has an unknown field ${describe(surplus)}`;
  };
  return {
    members,
    codec: {
      items: CONVERTED_ITEMS,
      problem(value) {
        const shape = shapeProblem(value);
        if (shape) return shape;
        for (const { key, type } of members) {
          const problem = type.codec.problem((value as Record<string, unknown>)[key]);
          if (problem) return (typeof key === 'number' ? `[${key}]` : fieldSelector(key)) + problem;
        }
        return undefined;
      },
      write(view, at, value) {
        for (const { key, type, byteOffset } of members) type.codec.write(view, at + byteOffset, value[key]);
      },
      read(view, at) {
        const value = (blank ? { ...blank } : []) as Record<string, unknown>;
        for (const { key, type, byteOffset } of members) value[key] = type.codec.read(view, at + byteOffset);
        return value;
      },
    },
  };
}

function list(type: DataType, length: number): Composition {
  return compose(elementsOf(type, length), true);
}

function checkShape(name: string, element: unknown, allowed: readonly string[], dimensions: readonly number[]): void {
  if (!isDataType(element) || !allowed.includes(element.name)) {
    invalid({ name }, `the components cannot be ${describe(element)}.`, `Use one of ${allowed.join(', ')}.`);
  }
  for (const dimension of dimensions) {
    if (![2, 3, 4].includes(dimension)) invalid({ name }, `a dimension is ${describe(dimension)}.`, 'Use 2, 3 or 4.');
  }
}

/** Vector types are cached, since there are only twelve, and making one costs as much as a launch. */
const vectors: Record<string, DataType> = {};

/** A vector. As in WGSL, three components take the room of four in an array. */
export function vec<T extends Component, N extends Dimension>(element: T, components: N): VecType<T, N> {
  checkShape('vec', element, ['u32', 'i32', 'f32', 'f16'], [components]);
  const name = `vec${components}<${element.name}>`;
  const layout = { size: components * element.size, align: roundUp(components, 2) * element.size };
  vectors[name] ??= makeType({
    kind: 'vec',
    name,
    wgsl: name,
    ...layout,
    ...list(element, components),
    element,
    components,
    withElement: (other: Component) => vec(other, components),
  });
  return vectors[name] as VecType<T, N>;
}

/**
 * Gives a vector type with as many components as `vector` has. It goes through that type, so that a bundle which makes
 * no vector needs no `vec`.
 */
export function vecLike(vector: VecType, element: Component): VecType {
  return vector.withElement(element);
}

/** `codec`, which takes `columns` lists of `rows` numbers, made to take them as one flat list too. */
function alsoFlat(codec: Codec, columns: number, rows: number): Codec {
  const nested = (value: unknown): unknown =>
    typeof value === 'object' && (value as ArrayLike<number> | null)?.length === columns * rows
      ? Array.from({ length: columns }, (_, at) => Array.prototype.slice.call(value, at * rows, (at + 1) * rows))
      : value;
  return {
    ...codec,
    problem: (value) => codec.problem(nested(value)),
    write: (view, at, value) => codec.write(view, at, nested(value) as never),
  };
}

/**
 * A matrix. Its JavaScript value is a list of columns, so `m[column][row]` reads as it does in WGSL. One flat list of
 * its numbers, column after column, may be given too.
 */
export function mat<T extends FloatComponent, C extends Dimension, R extends Dimension>(
  element: T,
  columns: C,
  rows: R,
): MatType<T, C, R> {
  checkShape('mat', element, ['f32', 'f16'], [columns, rows]);
  const name = `mat${columns}x${rows}<${element.name}>`;
  const column = vec(element as Component as ScalarType<'f32'>, rows);
  const layout = { size: columns * column.stride, align: column.align };
  const parts = list(column, columns);
  const codec = alsoFlat(parts.codec, columns, rows);
  return makeType({ kind: 'mat', name, wgsl: name, ...layout, ...parts, codec, element, columns, rows });
}

function checkMember(site: Site, what: string, type: unknown): void {
  checkType(site, what, type);
  if (isPacked(type))
    invalid(site, `${what} is ${type.name}, which only arrays on the device can hold.`, 'Use u32 or i32.');
}

/**
 * An array or vector type for an algorithm's own kernels and scratch. It checks nothing, and has no values on the host: its
 * items cannot be uploaded, read or passed by value.
 */
export function bareList(kind: 'array' | 'vec', element: DataType, length: number): DataType {
  const isVector = kind === 'vec';
  const name = isVector ? `vec${length}<${element.name}>` : `array<${element.name}, ${length}>`;
  return makeType({
    kind,
    name,
    wgsl: name,
    size: length * element.stride,
    align: isVector ? roundUp(length, 2) * element.size : element.align,
    members: elementsOf(element, length),
    codec: { problem: () => ' cannot come from the host' } as unknown as Codec,
    element,
  });
}

/**
 * An array of fixed length, as a struct's field, a parameter or an item. Its JavaScript value is a list.
 *
 * @example
 * const Filter = struct({ taps: array(f32, 16), gain: f32 });
 */
export function array<T extends DataType, const N extends number>(element: T, length: N): ArrayType<T, N> {
  const site = { name: 'array' };
  checkMember(site, 'the element type', element);
  const most = Math.floor(MAX_ARRAY_BYTES / element.stride);
  if (!Number.isInteger(length) || length < 1 || length > most) {
    const fix = `Use a whole number from 1 to ${most}. For more than ${MAX_ARRAY_BYTES} bytes, pass a DeviceArray.`;
    invalid(site, `the length is ${describe(length)}.`, fix);
  }
  const layout = { size: length * element.stride, align: element.align };
  const name = `array<${element.name}, ${length}>`;
  const type = makeType<ArrayType<T, N>>({
    kind: 'array',
    name,
    wgsl: '',
    ...layout,
    ...list(element, length),
    element,
  });
  // A type is a function, whose own `length` cannot be assigned.
  return Object.defineProperty(type, 'length', { value: length });
}

/**
 * A struct, laid out in the order of its fields. To name it in WGSL, put it in a `wgsl` template. Fields may have any
 * name: code selects one as `x.name`, or as `x["total price"]` if the name is no identifier.
 */
export function struct<const F extends Fields>(fields: F): StructType<F> {
  const site = { name: 'struct' };
  if (!isRecord(fields) || Object.keys(fields).length === 0) {
    invalid(site, 'a struct needs at least one field.', 'Pass an object such as { x: f32, y: f32 }.');
  }
  let end = 0;
  const members = Object.entries(fields).map(([key, type]) => {
    checkMember(site, `field ${key}`, type);
    const byteOffset = roundUp(end, type.align);
    end = byteOffset + type.size;
    return { key, type, byteOffset };
  });
  const align = Math.max(...members.map(({ type }) => type.align));
  return makeType({
    kind: 'struct',
    name: `struct { ${members.map(({ key, type }) => `${isIdentifier(key) ? key : JSON.stringify(key)}: ${type.name}`).join(', ')} }`,
    wgsl: '',
    size: roundUp(end, align),
    align,
    ...compose(members, false),
    fields: { ...fields },
    offsets: Object.fromEntries(members.map(({ key, byteOffset }) => [key, byteOffset])),
  });
}
