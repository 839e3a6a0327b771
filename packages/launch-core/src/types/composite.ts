import { checkIdentifier, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { roundUp } from '../util/math.ts';
import {
  type Codec,
  checkType,
  type DataType,
  type InputOf,
  isDataType,
  isPacked,
  type Leaf,
  makeType,
  type TypedValue,
} from './data-type.ts';
import type { ScalarType } from './scalars.ts';

type Dimension = 2 | 3 | 4;
type Component = DataType & { readonly name: 'u32' | 'i32' | 'f32' | 'f16' };
type FloatComponent = DataType & { readonly name: 'f32' | 'f16' };
export type Fields = Readonly<Record<string, DataType>>;

export interface VecType<T extends DataType = DataType, N extends Dimension = Dimension> extends DataType {
  readonly kind: 'vec';
  readonly element: T;
  readonly components: N;
  (value: InputOf<{ components: N }>): TypedValue<VecType<T, N>>;
}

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

export interface StructType<F extends Fields = Fields> extends DataType {
  readonly kind: 'struct';
  readonly fields: F;
  /** Each field's offset in bytes. */
  readonly offsets: { readonly [Name in keyof F]: number };
  (value: InputOf<{ fields: F }>): TypedValue<StructType<F>>;
}

export interface Member {
  readonly key: string | number;
  readonly type: DataType;
  readonly byteOffset: number;
}

function selector({ key }: Member): string {
  return typeof key === 'number' ? `[${key}]` : `.${key}`;
}

/** The leaves and the codec of a value made of `members`, which JavaScript holds as a list or as an object. */
export function compose(members: readonly Member[], isList: boolean): { leaves: Leaf[]; codec: Codec } {
  const keys = members.map((member) => member.key);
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
    leaves: members.flatMap((member) =>
      member.type.leaves.map(({ path, name, byteOffset }) => ({
        path: selector(member) + path,
        name,
        byteOffset: member.byteOffset + byteOffset,
      })),
    ),
    codec: {
      problem(value) {
        const shape = shapeProblem(value);
        if (shape) return shape;
        for (const member of members) {
          const problem = member.type.codec.problem((value as Record<string, unknown>)[member.key]);
          if (problem) return selector(member) + problem;
        }
        return undefined;
      },
      write(view, at, value) {
        for (const { key, type, byteOffset } of members) type.codec.write(view, at + byteOffset, value[key]);
      },
      read(view, at) {
        const value = (isList ? [] : {}) as Record<string, unknown>;
        for (const { key, type, byteOffset } of members) value[key] = type.codec.read(view, at + byteOffset);
        return value;
      },
    },
  };
}

function list(type: DataType, length: number): ReturnType<typeof compose> {
  return compose(
    Array.from({ length }, (_, key) => ({ key, type, byteOffset: key * type.stride })),
    true,
  );
}

function checkShape(name: string, element: unknown, allowed: readonly string[], dimensions: readonly number[]): void {
  if (!isDataType(element) || !allowed.includes(element.name)) {
    invalid({ name }, `the components cannot be ${describe(element)}.`, `Use one of ${allowed.join(', ')}.`);
  }
  for (const dimension of dimensions) {
    if (![2, 3, 4].includes(dimension)) invalid({ name }, `a dimension is ${describe(dimension)}.`, 'Use 2, 3 or 4.');
  }
}

/** There are only twelve, and making one costs as much as a launch. */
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
  });
  return vectors[name] as VecType<T, N>;
}

/** A matrix. Its JavaScript value is a list of columns, so `m[column][row]` reads as it does in WGSL. */
export function mat<T extends FloatComponent, C extends Dimension, R extends Dimension>(
  element: T,
  columns: C,
  rows: R,
): MatType<T, C, R> {
  checkShape('mat', element, ['f32', 'f16'], [columns, rows]);
  const name = `mat${columns}x${rows}<${element.name}>`;
  const column = vec(element as Component as ScalarType<'f32'>, rows);
  const layout = { size: columns * column.stride, align: column.align };
  return makeType({ kind: 'mat', name, wgsl: name, ...layout, ...list(column, columns), element, columns, rows });
}

/** A struct, laid out in the order of its fields. To name it in WGSL, put it in a `wgsl` template. */
export function struct<const F extends Fields>(fields: F): StructType<F> {
  const site = { name: 'struct' };
  if (!isRecord(fields) || Object.keys(fields).length === 0) {
    invalid(site, 'a struct needs at least one field.', 'Pass an object such as { x: f32, y: f32 }.');
  }
  let end = 0;
  const members = Object.entries(fields).map(([key, type]) => {
    checkIdentifier(site, 'a field', key);
    checkType(site, `field ${key}`, type);
    if (isPacked(type)) invalid(site, `field ${key} is ${type.name}, which only arrays can hold.`, 'Use u32 or i32.');
    const byteOffset = roundUp(end, type.align);
    end = byteOffset + type.size;
    return { key, type, byteOffset };
  });
  const align = Math.max(...members.map(({ type }) => type.align));
  return makeType({
    kind: 'struct',
    name: `struct { ${members.map(({ key, type }) => `${key}: ${type.name}`).join(', ')} }`,
    wgsl: '',
    size: roundUp(end, align),
    align,
    ...compose(members, false),
    fields: { ...fields },
    offsets: Object.fromEntries(members.map(({ key, byteOffset }) => [key, byteOffset])),
  });
}
