// A device need not keep the NaNs, infinities and subnormals of an f16 that it holds, so merges move halves as bits.
import { bool, type DataType, type DeviceArray, type DeviceFn, deviceFn, u16, wgsl } from '@gridlaunch/launch-core';
import type { Site } from '@gridlaunch/launch-core/abi';
import { lessOf } from '../operators/compare.ts';
import { movedReader, rankLess } from '../operators/ranks.ts';
import type { Reader } from '../readers/reader.ts';

export function mergedItems(items: Reader): Reader {
  return items.type.name === 'f16' ? movedReader(items) : items;
}

export function mergedArray(array: DeviceArray): DeviceArray {
  return array.type.name === 'f16' ? array.reinterpret<DataType>(u16) : array;
}

/** The caller's comparison, or the default one, for `mergedItems` of `type`. */
export function mergedLess(site: Site, type: DataType, less: unknown): DeviceFn {
  if (type.name !== 'f16') return lessOf(site, type, less);
  if (less === undefined) return rankLess(type, { descending: false, beginBit: 0, endBit: 16 });
  const code = wgsl`${lessOf(site, type, less)}(f16FromBits(a), f16FromBits(b))`;
  return deviceFn({ name: 'less', params: { a: u16, b: u16 }, returns: bool, code });
}
