import { type DataType, type DeviceFn, deviceFn, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { widened } from './types.ts';

/**
 * A function `(position, index)` that fails the call with `outOfRange`. `index` is the bad value, and `position` is where
 * the caller's input holds it. The function returns to its caller, which must not use the index.
 */
export function outOfRange(indexType: DataType): DeviceFn {
  const params = { position: u32, index: widened(indexType) };
  const payload = struct(params);
  const code = wgsl`raise(outOfRange, ${payload}(position, index));`;
  return deviceFn({ name: 'checkIndex', params, errors: { outOfRange: payload }, code });
}
