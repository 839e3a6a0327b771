// A key's words. In them, −0 is +0 and all NaN are one value, which comes after every number.
import {
  type ArrayType,
  type DataType,
  deviceFn,
  type Fragment,
  f16,
  f32,
  i32,
  type StructType,
  u32,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { memberName } from '@gridlaunch/launch-core/abi';
import { bitsType, widened } from '../common/types.ts';
import { asBits, orderCode } from '../operators/order.wgsl.ts';

/** A number, and an expression for it in its `bitsType`. */
type Part = readonly [type: DataType, bits: Fragment];

function partsOf(type: DataType, x: Fragment): Part[] {
  const select = (path: string): Fragment => wgsl`${x}${wgsl.raw(path)}`;
  if (type.kind === 'scalar') return [[type, asBits(type, x)]];
  if (type.kind === 'struct') {
    const fields = Object.entries((type as StructType).fields);
    return fields.flatMap(([name, field]) => partsOf(field, select(`.${memberName(name)}`)));
  }
  if (type.kind === 'array') {
    const { element, length } = type as ArrayType;
    return Array.from({ length }, (_, index) => partsOf(element, select(`[${index}]`))).flat();
  }
  const components: Record<string, DataType> = { u32, i32, f32, f16 };
  return type.leaves.flatMap(({ name, path }) => partsOf(components[name] as DataType, select(path)));
}

function numbersOf(type: DataType, bits: Fragment): Part[] {
  if (type.kind !== 'scalar') return partsOf(type, bits);
  return [[widened(type), type.size < 4 && type.name !== 'f16' ? wgsl`u32(${bits})` : bits]];
}

function ranked([type, bits]: Part): Fragment[] {
  const rank = deviceFn({
    name: 'rankKey',
    params: { x: bitsType(type) },
    returns: type.size === 8 ? vec(u32, 2) : u32,
    code: wgsl`${orderCode(type)} return select(withOneZero(orderOf(x)), ~Order(), isNan(x));`,
  });
  return type.size === 8 ? [wgsl`${rank}(${bits}).y`, wgsl`${rank}(${bits}).x`] : [wgsl`${rank}(${bits})`];
}

/** Expressions for words that order as the keys do, the most significant first. `bits` is a key in its `bitsType`. */
export function orderWords(type: DataType, bits: Fragment): Fragment[] {
  return numbersOf(type, bits).flatMap(ranked);
}

/** Gives words that are equal exactly if the keys are. A 32-bit integer is its own word. */
export function equalityWords(type: DataType, bits: Fragment): Fragment[] {
  return numbersOf(type, bits).flatMap((part) => (/^[iu]32$/.test(part[0].name) ? [part[1]] : ranked(part)));
}
