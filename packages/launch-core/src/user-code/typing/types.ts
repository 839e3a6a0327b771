// The types of WGSL expressions, in as much detail as it takes to find every 64-bit number and what stands beside it.
import type { DataType } from '../../types/data-type.ts';
import { memberName } from '../../types/member-names.ts';
import { deeper, spend } from '../../wgsl/effort.ts';

/** A vector or a matrix, which have a `size`, or an array. */
export interface List {
  readonly of: Type;
  readonly size?: number | undefined;
}

export interface Struct {
  /** The fields' types, by their names in WGSL. */
  readonly fields: ReadonlyMap<string, Type>;
  /** Their names in JavaScript, where they may differ. */
  readonly names?: readonly string[];
}

/**
 * A scalar is its name, with `int` and `float` for WGSL's abstract numbers. A pointer or an atomic has the type of what
 * it holds. An unknown type is never that of a 64-bit number, because each way to get one is followed.
 */
export type Type = string | List | Struct | undefined;

export type Wide = 'f64' | 'i64' | 'u64';

/** The two words of a 64-bit number. */
export const WORDS: List = { of: 'u32', size: 2 };

export function isWide(type: Type): type is Wide {
  return type === 'f64' || type === 'i64' || type === 'u64';
}

export function isAbstract(type: Type): boolean {
  return type === 'int' || type === 'float';
}

export function isList(type: Type): type is List {
  return typeof type === 'object' && 'of' in type;
}

export function isWords(type: Type): boolean {
  return isList(type) && type.size === 2 && (type.of === 'u32' || type.of === 'int');
}

export function scalarOf(type: Type): Type {
  spend(1);
  return isList(type) ? deeper(() => scalarOf(type.of)) : type;
}

export function withScalar(shape: Type, scalar: Type): Type {
  return isList(shape) ? { size: shape.size, of: withScalar(shape.of, scalar) } : scalar;
}

/** What a variable makes of an abstract value. */
export function concrete(type: Type): Type {
  const scalar = scalarOf(type);
  return isAbstract(scalar) ? withScalar(type, scalar === 'int' ? 'i32' : 'f32') : type;
}

/** The type of an arithmetic operation on operands of these types. A matrix times a vector is a vector. */
export function unify(a: Type, b: Type): Type {
  const [first, second] = [scalarOf(a), scalarOf(b)];
  const scalar =
    first === 'int' || (first === 'float' && second !== 'int') || (!first && !isAbstract(second)) ? second : first;
  return withScalar(isList(b) && (!isList(a) || isList(a.of)) ? b : a, scalar);
}

export function structOf(fields: Readonly<Record<string, Type>>): Struct {
  return { fields: new Map(Object.entries(fields)) };
}

export function typeOfData({ kind, name, size, wgsl, members }: DataType): Type {
  if (kind === 'scalar') return size === 8 ? name : wgsl;
  if (kind !== 'struct')
    return { of: typeOfData(members[0]?.type as DataType), size: kind === 'array' ? undefined : members.length };
  const fields = new Map(members.map(({ key, type }) => [memberName(key as string), typeOfData(type)]));
  return { fields, names: members.map(({ key }) => key as string) };
}

/** How an error speaks of a type. */
export function nameOf(type: Type): string {
  if (isAbstract(type)) return 'a number without a type';
  if (isList(type)) return type.size ? 'a vector' : 'an array';
  return typeof type === 'object' ? 'a struct' : (type ?? 'a value of unknown type');
}
