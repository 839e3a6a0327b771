// Reductions, as in CUB's DeviceReduce. They take two passes:
//
// 1. A fixed number of workgroups each fold a share of the tiles into one partial total.
// 2. One workgroup folds the partial totals and finishes the result. That is where an integer sum is tested.
//
// A short input needs only the second. One dispatch for a long input would need an order between workgroups' writes that
// WGSL does not promise, and the fixed grid groups floats alike in every run. Past one binding, each piece is reduced so,
// and then the pieces' totals are.
import type { DataType, DeviceScalar } from '@gridlaunch/launch-core';
import type { Widened } from '../common/types.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { FOLD_OPTIONS, type SumType } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { reduceReader } from './plan.ts';
import type { SumOptions } from './sum.ts';

/**
 * Combines the items, in order, with an associative operator. No items give `initial`, or else the identity. Floats give
 * the same bits on every run on one device.
 *
 * @example
 * const factorial = reduce(counting(gpu, 20, { start: 1 }), ops.product, { as: u64 });
 */
export function reduce<T extends DataType, Total extends SumType<T> = Widened<T>>(
  input: Input<T>,
  operator: Operator<NoInfer<T>>,
  options?: SumOptions<Total>,
): DeviceScalar<NoInfer<Total>> {
  return run([input, operator], 'reduce', options, ['out', ...FOLD_OPTIONS], (call) => {
    const items = readInput(call, 'the input', input);
    const fold = foldOf(call, input.type, operator, 'totals');
    return reduceReader(call, items, fold, fold.type as Total);
  });
}
