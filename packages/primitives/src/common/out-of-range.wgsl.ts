import { type DataType, type DeviceFn, deviceFn, type Fragment, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { raiseFn } from '@gridlaunch/launch-core/abi';
import type { Extent } from './extent.ts';
import { widened } from './types.ts';

/**
 * A function `(position, index)` that fails the call with `outOfRange`. `index` is the bad value, and `position` is where
 * the caller's input holds it. The function returns to its caller, which must not use the index.
 */
export function outOfRange(
  indexType: DataType,
  fix: string,
  problem = 'the index at position {position} is {index}, which is out of range.',
): DeviceFn {
  const params = { position: u32, index: widened(indexType) };
  const payload = struct(params);
  const code = wgsl`${raiseFn('outOfRange', payload, problem, fix)}(${payload}(position, index));`;
  return deviceFn({ name: 'checkIndex', params, code });
}

/** Whether an integer, signed or not, is the index of a live item. */
export function isInRange(index: Fragment, { capacity, count }: Extent): Fragment {
  // As a u32, a negative index is past the end of any array but the very longest.
  return capacity > 2 ** 31 ? wgsl`${index} >= 0 && u32(${index}) < ${count}` : wgsl`u32(${index}) < ${count}`;
}
