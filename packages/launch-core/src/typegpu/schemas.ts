import { d } from 'typegpu';
import { describe, type Site } from '../abi.ts';
import {
  type DataType,
  type F32,
  f16,
  f32,
  GridlaunchError,
  i32,
  type MatType,
  mat,
  type ScalarType,
  type StructType,
  struct,
  u16,
  u32,
  type VecType,
  vec,
} from '../index.ts';
import { roundUp } from '../util/math.ts';

const SCALARS = { u32, i32, f32, f16, u16 };
const MATRIX_SIZES = { mat2x2f: 2, mat3x3f: 3, mat4x4f: 4 } as const;

/** The schemas that can be items. */
export type ItemSchema =
  | d.F32
  | d.F16
  | d.I32
  | d.U32
  | d.U16
  | d.Mat2x2f
  | d.Mat3x3f
  | d.Mat4x4f
  | d.WgslStruct
  | d.Atomic
  | d.Decorated
  | (d.BaseData & { readonly componentCount: number; readonly primitive: d.F32 | d.F16 | d.I32 | d.U32 });

/** The item type of the schema `S`. */
export type TypeOfSchema<S> = S extends { readonly type: infer Name extends 'u32' | 'i32' | 'f32' | 'f16' | 'u16' }
  ? ScalarType<Name>
  : S extends { readonly primitive: infer Component; readonly componentCount: infer N extends 2 | 3 | 4 }
    ? VecType<TypeOfSchema<Component>, N>
    : S extends { readonly type: `mat${infer N extends 2 | 3 | 4}x${number}f` }
      ? MatType<F32, N, N>
      : S extends { readonly propTypes: infer Props }
        ? StructType<{ readonly [Name in keyof Props]: TypeOfSchema<Props[Name]> }>
        : S extends { readonly type: 'atomic' | 'decorated'; readonly inner: infer Inner }
          ? TypeOfSchema<Inner>
          : never;

/** A function that is told of each struct in a schema, with the type that was made of it. */
type StructListener = (schema: d.WgslStruct, type: DataType) => void;

function fixFor(schema: d.BaseData): string {
  if (d.isLooseData(schema)) return 'Use d.struct and d.arrayOf, with no vertex formats.';
  if (d.isWgslArray(schema)) return 'An item holds no array. Use its element, a vector, or a field for each element.';
  return schema.type.includes('bool') ? 'Use u32 for bool.' : 'Use a scalar, a vector, a matrix or a struct of those.';
}

/**
 * Refuses a schema whose layout differs from ours. gridlaunch's types have no attributes, so `d.size` and `d.align` are
 * allowed only where they change nothing.
 */
function checkBytes(site: Site, fact: string, theirs: number, ours: number): void {
  if (theirs === ours) return;
  const problem = `${fact} is ${theirs} bytes in TypeGPU, but ${ours} without d.size and d.align.`;
  throw new GridlaunchError(site, 'unsupported', problem, 'Replace those with fields that serve as padding.');
}

function checkLayout(site: Site, what: string, schema: d.WgslStruct, type: StructType): void {
  for (const [name, ours] of Object.entries(type.offsets)) {
    const { offset } = d.memoryLayoutOf(schema, (value) => value[name]);
    checkBytes(site, `the offset of ${what}.${name}`, offset, ours);
  }
  checkBytes(site, `the size of ${what}`, d.sizeOf(schema), type.size);
}

/** `what` names the schema in errors. */
export function convertSchema(site: Site, what: string, schema: d.BaseData, onStruct?: StructListener): DataType {
  if (d.isDecorated(schema) || d.isAtomic(schema)) return convertSchema(site, what, schema.inner, onStruct);
  if (d.isWgslStruct(schema)) {
    const fields = Object.entries(schema.propTypes).map(([name, field]) => [
      name,
      convertSchema(site, `${what}.${name}`, field, onStruct),
    ]);
    const type: StructType = struct(Object.fromEntries(fields));
    checkLayout(site, what, schema, type);
    onStruct?.(schema, type);
    return type;
  }
  const { type: name, primitive, componentCount } = schema as d.Vec4f;
  if (Object.hasOwn(SCALARS, name)) return SCALARS[name as keyof typeof SCALARS];
  if (componentCount && Object.hasOwn(SCALARS, primitive.type)) return vec(SCALARS[primitive.type], componentCount);
  const size = MATRIX_SIZES[name as keyof typeof MATRIX_SIZES];
  if (size) return mat(f32, size, size);
  throw new GridlaunchError(
    site,
    'unsupported',
    `${what} is TypeGPU's ${name}, which has no item type.`,
    fixFor(schema),
  );
}

/**
 * The item type with the schema's fields and bytes. An atomic becomes its integer. It throws `unsupported` for `bool`,
 * arrays and loose schemas, and where `d.size` or `d.align` moves a field or changes a struct's size.
 */
export function typeFromTgpu<S extends ItemSchema>(schema: S): TypeOfSchema<S> {
  const site = { name: 'typeFromTgpu' };
  if (!d.isData(schema)) {
    const fix = 'Pass a TypeGPU schema, such as d.f32 or d.struct({ … }).';
    throw new GridlaunchError(site, 'invalid-argument', `the schema is ${describe(schema)}.`, fix);
  }
  const type = convertSchema(site, 'schema', schema);
  checkBytes(site, 'the size of schema', roundUp(d.sizeOf(schema), d.alignmentOf(schema)), type.stride);
  return type as TypeOfSchema<S>;
}
