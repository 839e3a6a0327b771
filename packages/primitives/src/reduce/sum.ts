import type { DataType, DeviceScalar } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { pairReader } from '../collectives/reader.ts';
import { checkInput, checkSameLength, type Input, invalid, NUMBERS, type Number32 } from '../common/checks.ts';
import { productSumFold, SUMMABLE, type Summable, type SumType, sumFold, sumType } from '../operators/sums.ts';
import { type ReduceOptions, reduceInput, reduceReader } from './plan.ts';

export interface SumOptions<Total extends DataType> extends ReduceOptions<NoInfer<Total>> {
  /** A wider integer type to add in: `i64` for `i32`, and `u64` or `i64` for `u32`. */
  readonly as?: Total | undefined;
}

/** The sum of the items. Integers wrap, unless `as` names a wider type. Floats give the same bits on every run. */
export function sum<T extends Summable, Total extends SumType<T> | T = T>(
  input: Input<T>,
  options?: SumOptions<Total>,
): DeviceScalar<Total> {
  return runCall(input, 'sum', options, ['out', 'as'], (call) => {
    checkInput(call, 'the input', input, SUMMABLE);
    const total = sumType(call, input.type, call.options.as) as Total;
    return reduceInput(call, input, sumFold(input.type, total), total);
  });
}

/**
 * The sum of `a[i] * b[i]`. Integers wrap, unless `as` names a wider type, which then holds the products too.
 * Counted inputs must have one capacity, and the smaller count applies.
 */
export function innerProduct<T extends Number32, Total extends SumType<T> | T = T>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  options?: SumOptions<Total>,
): DeviceScalar<Total> {
  return runCall(a, 'innerProduct', options, ['out', 'as'], (call) => {
    checkInput(call, 'a', a, NUMBERS);
    checkInput(call, 'b', b);
    if (a.type.name !== b.type.name)
      invalid(call, `a is of ${a.type.name}, but b is of ${b.type.name}.`, 'Pass arrays of one type.');
    checkSameLength(call, { a, b });
    const total = sumType(call, a.type, call.options.as) as Total;
    return reduceReader(call, pairReader(a, b), productSumFold(a.type, total), total);
  });
}
