// The calls of this folder are each one pass over the items. Most make a reader, and store it with `writeItems`, in which
// a thread takes four items by one wide load and one wide store. Those that write elsewhere are in scatter.ts.
import { type DataType, type DeviceFn, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { withPrevious } from '../collectives/neighbours.ts';
import { checkType, unsupported, withOptional } from '../common/checks.ts';
import { type Code, type ItemCode, toDeviceFn, toItemFn } from '../common/device-function.ts';
import { type Computable, isPacked, type Packed, type Stored } from '../common/types.ts';
import type { Optionally } from '../operators/compare.ts';
import { NUMERIC, type Numeric } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import type { ResultFor } from '../results/results.ts';
import { type AnyMoveOptions, type MoveOptions, storeResult } from '../results/store-result.ts';
import { applied } from '../views/applied.wgsl.ts';

/**
 * Converts each item `x` to an item of `type`. The code also sees the item's `index`. For several inputs, pass
 * `zipped({ … })`.
 *
 * @example
 * const gross = transform(net, f32, 'x * 1.19');
 */
export function transform<I extends Input, T extends DataType>(
  input: I,
  type: T & Computable<T>,
  fn: ItemCode<I['type'], NoInfer<T>>,
  options?: NoInfer<MoveOptions<I, T>>,
): ResultFor<I, T> {
  return run([input, type, fn], 'transform', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    checkType(call, 'the type', type);
    return storeResult(call, applied(reader, type, toItemFn(call, fn, input.type, type)), { input }, 'input');
  });
}

function differenceOf(call: Call, type: DataType, operator: unknown): DeviceFn {
  if (operator === undefined && (!NUMERIC.includes(type.name) || isPacked(type))) {
    unsupported(call, `items of ${type.name} have no difference of their own.`, 'Pass an expression of a and b.');
  }
  return toDeviceFn(call, 'operator', operator ?? 'a - b', { a: type, b: type }, type);
}

/**
 * Gives the first item, and then what the operator makes of each item `a` and the one before it, `b`.
 *
 * @example
 * const growth = adjacentDifference(prices, 'a / b');
 */
export function adjacentDifference<I extends Input>(
  input: I,
  operator: Code<I['type'], I['type']>,
  options?: NoInfer<MoveOptions<I, I['type']>>,
): ResultFor<I, I['type']>;
/**
 * Gives the first item, and then each item less the one before it.
 *
 * @example
 * const waits = adjacentDifference(times);
 */
export function adjacentDifference<I extends Input<Exclude<Numeric, Packed>>>(
  input: I,
  ...rest: Optionally<undefined, NoInfer<MoveOptions<I, I['type']>>>
): ResultFor<I, I['type']>;
export function adjacentDifference(input: Input, optional?: unknown, last?: AnyMoveOptions): Stored {
  const [operator, options] = withOptional(optional, last);
  return run([input, operator], 'adjacentDifference', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    const difference = differenceOf(call, input.type, operator);
    return storeResult(call, withPrevious(reader, input.type, wgsl`${difference}(b, a)`, wgsl`b`));
  });
}
