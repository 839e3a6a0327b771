import { type DataType, type DeviceFn, deviceFn, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { raiseFn } from '@gridlaunch/launch-core/abi';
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
