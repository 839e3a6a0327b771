import { type DataType, deviceFn, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { isPacked } from '../common/types.ts';
import { mapReader, type Reader } from '../readers/reader.ts';

/** WGSL has no 8- or 16-bit integers. Its rules for wider ones apply: integers keep their low bits, and floats saturate. */
function narrowing(from: DataType, to: DataType): string {
  const [bits, isSigned] = [8 * to.size, to.name.startsWith('i')];
  if (!from.name.startsWith('f')) return `extractBits(${isSigned ? 'i32' : 'u32'}(x), 0, ${bits})`;
  return isSigned ? `clamp(i32(x), ${-(2 ** (bits - 1))}, ${2 ** (bits - 1) - 1})` : `min(u32(x), ${2 ** bits - 1})`;
}

function conversion(from: DataType, to: DataType): Fragment {
  if (isPacked(to)) return wgsl.raw(narrowing(from, to));
  if (to.kind === 'vec') return wgsl`${to}(x)`;
  // Halves and 64-bit numbers convert to each other by way of f32.
  const isFar = [from, to].some(({ name }) => name === 'f16') && from.size + to.size === 10;
  return wgsl.raw(`${to.name}(${isFar ? 'f32(x)' : 'x'})`);
}

/** Scalars as other scalars, or vectors as others of as many components. */
export function castReader(reader: Reader, type: DataType): Reader {
  if (reader.type.name === type.name) return reader;
  const convert = deviceFn({
    name: 'cast',
    params: { x: reader.type },
    returns: type,
    code: conversion(reader.type, type),
  });
  return mapReader(reader, type, (x) => wgsl`${convert}(${x})`);
}
