// Keys of any type as unsigned numbers, by which they are to ascend.
import { bool, type DataType, type DeviceFn, u16, u32 } from '@gridlaunch/launch-core';
import { bareList } from '@gridlaunch/launch-core/abi';
import { deviceFn, wgsl } from '../common/bare.ts';
import { bitsType } from '../common/types.ts';
import { bitsReader, carriedOf, mapReader, type Reader } from '../readers/reader.ts';
import { rankStatements } from './ranks.wgsl.ts';

/** `beginBit` and `endBit` count the key's own bits. */
export interface Order {
  readonly descending: boolean;
  readonly beginBit: number;
  readonly endBit: number;
}

/**
 * Gives the type in which keys are ranked and moved. Floats become integers, since float operations may lose NaN,
 * infinity and subnormals.
 */
export function movedType(type: DataType): DataType {
  return type.name === 'f16' ? u16 : bitsType(type);
}

/** The items in their `movedType`, or in their carrier if they are made of several halves. */
export function movedReader(reader: Reader): Reader {
  const carried = carriedOf(reader);
  return carried.type.name === 'f16' ? mapReader(carried, u16, (x) => wgsl`f16ToBits(${x})`) : bitsReader(carried);
}

/** Gives the type of a key's rank. A rank of two words has its low one first. */
export function rankType({ size }: DataType): DataType {
  return size === 8 ? bareList('vec', u32, 2) : u32;
}

/** Gives the rank of a key in its `movedType`. A narrow key's bits are the high ones. */
export function rankFn(type: DataType, descending: boolean): DeviceFn {
  const code = rankStatements(type, descending);
  return deviceFn({ name: 'rank', params: { x: movedType(type) }, returns: rankType(type), code });
}

export function ranksOf(keys: Reader, descending: boolean): Reader {
  const rank = rankFn(keys.type, descending);
  return mapReader(movedReader(keys), rankType(keys.type), (x) => wgsl`${rank}(${x})`);
}

/** The bits of a rank that count. */
export function rankBits({ size }: DataType, { beginBit, endBit }: Order): [begin: number, end: number] {
  const unused = Math.max(0, 32 - 8 * size);
  return [unused + beginBit, unused + endBit];
}

/** Gives those bits of a key's rank, in their places. */
export function windowFn(type: DataType, order: Order): DeviceFn {
  const [begin, end] = rankBits(type, order);
  const bits = 2n ** BigInt(end) - 2n ** BigInt(begin);
  const [low, high] = [u32(Number(bits % 2n ** 32n)), u32(Number(bits >> 32n))];
  const mask = type.size < 8 ? low : wgsl`vec2(${low}, ${high})`;
  const code = wgsl`${rankFn(type, order.descending)}(x) & ${mask}`;
  return deviceFn({ name: 'window', params: { x: movedType(type) }, returns: rankType(type), code });
}

/** The same order as a comparison of keys in their `movedType`. */
export function rankLess(type: DataType, order: Order): DeviceFn {
  const rank = windowFn(type, order);
  const code = type.size < 8 ? wgsl`${rank}(a) < ${rank}(b)` : wgsl`u64Less(${rank}(a), ${rank}(b))`;
  return deviceFn({ name: 'less', params: { a: movedType(type), b: movedType(type) }, returns: bool, code });
}
