// Keys of any type as unsigned numbers, by which they are to ascend.
import { bool, type DataType, type DeviceFn, deviceFn, type Fragment, u32, u64, wgsl } from '@gridlaunch/launch-core';
import { bitsType } from '../common/types.ts';
import { orderCode, orderType } from '../operators/order.wgsl.ts';
import { bitsReader, mapReader, type Reader } from '../readers/reader.ts';

/** `beginBit` and `endBit` count the key's own bits. */
export interface Order {
  readonly descending: boolean;
  readonly beginBit: number;
  readonly endBit: number;
}

/** Gives a u32 or u64 for a key in its `bitsType`. A narrow key's bits are the high ones. */
function rankFn(type: DataType, descending: boolean): DeviceFn {
  const flip = u32(descending ? 2 ** 32 - 1 : 0);
  return deviceFn({
    name: 'rank',
    params: { x: bitsType(type) },
    returns: orderType(type),
    code: wgsl`${orderCode(type)} return select(orderOf(x) ^ Order(${flip}), ~Order(), isNan(x));`,
  });
}

export function ranksOf(keys: Reader, descending: boolean): Reader {
  const rank = rankFn(keys.type, descending);
  return mapReader(bitsReader(keys), orderType(keys.type), (x) => wgsl`${rank}(${x})`);
}

/** The bits of a rank that count. */
function rankBits({ size }: DataType, { beginBit, endBit }: Order): [begin: number, end: number] {
  const unused = Math.max(0, 32 - 8 * size);
  return [unused + beginBit, unused + endBit];
}

/** Some bits of one word of a key's rank. */
export interface RankWord {
  /** The key is in its `bitsType`. */
  wordOf(key: Fragment): Fragment;
  readonly beginBit: number;
  readonly endBit: number;
}

/** Lowest word first. */
export function rankWords(type: DataType, order: Order): RankWord[] {
  const rank = rankFn(type, order.descending);
  const [beginBit, endBit] = rankBits(type, order);
  if (type.size < 8) return [{ wordOf: (key) => wgsl`${rank}(${key})`, beginBit, endBit }];
  // The word's number is a run-time value, so that both share their pipelines.
  const words = [0, 1].map((word) => ({
    wordOf: (key: Fragment) => wgsl`${rank}(${key})[${u32(word)}]`,
    beginBit: Math.max(0, beginBit - 32 * word),
    endBit: Math.min(32, endBit - 32 * word),
  }));
  return endBit <= 32 ? words.slice(0, 1) : words.slice(beginBit < 32 ? 0 : 1);
}

/** The same order as a comparison of keys in their `bitsType`. */
export function rankLess(type: DataType, order: Order): DeviceFn {
  const rank = rankFn(type, order.descending);
  const [begin, end] = rankBits(type, order);
  const bits = 2n ** BigInt(end) - 2n ** BigInt(begin);
  const mask = type.size < 8 ? u32(Number(bits)) : u64(bits);
  const code = wgsl`${orderCode(type)} return isBelow(${rank}(a) & ${mask}, ${rank}(b) & ${mask});`;
  return deviceFn({ name: 'less', params: { a: bitsType(type), b: bitsType(type) }, returns: bool, code });
}
