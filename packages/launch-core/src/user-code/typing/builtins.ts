// The types of what WGSL itself declares.
import { SUFFIXES } from '../layout.ts';
import { isList, scalarOf, structOf, type Type, unify } from './types.ts';

/** A texture stands for its texels. `text` has its sampled type or its format. */
export function texelType(text: string): Type {
  return { of: /u32|uint/.test(text) ? 'u32' : /i32|sint/.test(text) ? 'i32' : 'f32', size: 4 };
}

/** The type that `name<inner>` is. A vector, matrix or array that names no element has none. */
export function builtinType(name: string, inner: Type): Type {
  const [, columns, rows, suffix = ''] = /^(?:vec|mat(\d)x)(\d)([fhiu])?$/.exec(name) ?? [];
  const vector = { of: SUFFIXES[suffix] ?? inner, size: Number(rows) };
  if (rows) return columns ? { of: vector, size: Number(columns) } : vector;
  if (name === 'array') return { of: inner };
  if (name === 'Thread') {
    const triple = { of: 'u32', size: 3 };
    const ids = {
      globalId: triple,
      localId: triple,
      workgroupId: triple,
      workgroupCount: triple,
      workgroupSize: triple,
    };
    return structOf({ index: 'u32', local: 'u32', workgroup: 'u32', threadCount: 'u32', inRange: 'bool', ...ids });
  }
  return /^(bool|[fiu]32|f16)$/.test(name) ? name : inner;
}

/** The type that the function `name` gives for arguments of these types. */
export function resultType(name: string, args: readonly Type[]): Type {
  const [first, second] = args;
  const common = args.reduce(unify, first);
  const integer = /I8/.test(name) ? 'i32' : 'u32';
  const results: [RegExp, Type][] = [
    [/^(all|any|hasRaised|subgroup(All|Any|Elect))$/, 'bool'],
    [/^(pack|lane|arrayLength|textureNum)/, 'u32'],
    [/^dot4/, integer],
    [/^unpack/, { of: /[IU]8/.test(name) ? integer : 'f32', size: Number(name[6]) }],
    [/^(textureDimensions|subgroupBallot)/, { of: 'u32', size: 4 }],
    [/^texture/, args.find(isList)],
    [/^(dot|length|distance|determinant)$/, scalarOf(common)],
    [/^select$/, unify(first, second)],
    [/^(ldexp|extractBits|atomic[^C]|subgroup|quad|workgroup)/, first],
    [
      /^(frexp|modf|atomic)/,
      structOf({ fract: first, whole: first, exp: unify('i32', first), old_value: first, exchanged: 'bool' }),
    ],
  ];
  const found = results.find(([pattern]) => pattern.test(name));
  return found ? found[1] : common;
}
