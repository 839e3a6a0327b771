import type { DataType, DeviceScalar } from '@gridlaunch/launch-core';
import { foldOf, type Operator } from '../operators/ops.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { type ReduceOptions, reduceReader } from './plan.ts';

/**
 * Combines the items, in order, with an associative operator. No items give its identity. Floats give the same bits
 * on every run on one device.
 */
export function reduce<T extends DataType>(
  input: Input<T>,
  operator: Operator<NoInfer<T>>,
  options?: ReduceOptions<NoInfer<T>>,
): DeviceScalar<T> {
  return run([input, operator], 'reduce', options, ['out'], (call) => {
    const items = readInput(call, 'the input', input);
    return reduceReader(call, items, foldOf(call, input.type, operator), input.type);
  });
}
