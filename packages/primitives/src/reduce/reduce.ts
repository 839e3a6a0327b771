import type { DataType, DeviceScalar } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { checkInput, type Input } from '../common/checks.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { type ReduceOptions, reduceInput } from './plan.ts';

/**
 * Combines the items, in order, with an associative operator. No items give its identity. Floats give the same bits
 * on every run on one device.
 */
export function reduce<T extends DataType>(
  input: Input<T>,
  operator: Operator<NoInfer<T>>,
  options?: ReduceOptions<NoInfer<T>>,
): DeviceScalar<T> {
  return runCall(input, 'reduce', options, ['out'], (call) => {
    checkInput(call, 'the input', input);
    return reduceInput(call, input, foldOf(call, input.type, operator), input.type);
  });
}
