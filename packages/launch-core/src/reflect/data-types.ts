// The data type that goes with a type written in WGSL.

import { compose, mat, struct, vec } from '../types/composite.ts';
import { type DataType, makeType, type Member as Part } from '../types/data-type.ts';
import { f16 } from '../types/half.ts';
import { f32, i32, u32 } from '../types/scalars.ts';
import type { Layout } from '../user-code/layout.ts';
import { deeper, spend } from '../wgsl/effort.ts';

const SCALARS: Partial<Record<string, DataType>> = { u32, i32, f32, f16 };

/** Types with fixed arrays, or with `@size` or `@align`, which no caller can build. They take plain values. */
const unnamed = new WeakSet<DataType>();

export function isNameable(type: DataType): boolean {
  return !unnamed.has(type);
}

function unnameable(name: string, { size, align }: Layout, parts: readonly Part[], isList: boolean): DataType {
  const type = makeType({ kind: 'struct', name, wgsl: '', size, align, ...compose(parts, isList) });
  unnamed.add(type);
  return type;
}

/** Arrays beyond this are taken as bytes, since a codec has an entry for each scalar. */
const MAX_CODEC_BYTES = 64 << 10;

/** Nothing for a type that has no fixed size, holds a bool, or is too large to pass as a value. */
export function dataTypeOf(layout: Layout): DataType | undefined {
  spend(layout.size > MAX_CODEC_BYTES ? 1 : layout.size / 4);
  return deeper(() => buildType(layout));
}

function buildType(layout: Layout): DataType | undefined {
  if (layout.kind === 'scalar') return SCALARS[layout.name];
  if (layout.size > MAX_CODEC_BYTES) return undefined;
  if (layout.kind === 'struct') {
    const parts = layout.members.map(({ name, layout: own, offset }) => ({
      key: name,
      type: dataTypeOf(own) as DataType,
      byteOffset: offset,
    }));
    if (parts.some(({ type }) => !type)) return undefined;
    const natural = struct(Object.fromEntries(parts.map(({ key, type }) => [key, type])));
    const isNatural =
      natural.size === layout.size &&
      parts.every(({ key, type, byteOffset }) => isNameable(type) && natural.offsets[key] === byteOffset);
    return isNatural ? natural : unnameable(`${natural.name} of ${layout.size} bytes`, layout, parts, false);
  }
  const element = dataTypeOf(layout.element);
  const { length, stride } = layout;
  if (!element || length === 0) return undefined;
  if (layout.kind === 'vec') return vec(element as typeof f32, length as 2);
  if (layout.kind === 'mat') {
    const column = element as ReturnType<typeof vec<typeof f32, 2>>;
    return mat(column.element, length as 2, column.components);
  }
  const parts = Array.from({ length }, (_, key) => ({ key, type: element, byteOffset: key * stride }));
  return unnameable(`array<${element.name}, ${length}>`, layout, parts, true);
}
