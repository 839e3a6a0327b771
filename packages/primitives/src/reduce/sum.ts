import type { DataType, DeviceScalar } from '@gridlaunch/launch-core';
import { checkSameType } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { NUMBERS, type Number32 } from '../common/types.ts';
import { productSumFold, SUMMABLE, type Summable, type SumType, sumFold, sumType } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { zipReaders } from '../readers/reader.ts';
import { type ReduceOptions, reduceReader } from './plan.ts';

export interface SumOptions<Total extends DataType> extends ReduceOptions<NoInfer<Total>> {
  /** A wider integer type to add in: `i64` for `i32`, and `u64` or `i64` for `u32`. */
  readonly as?: Total | undefined;
}

/** The sum of the items. Integers wrap, unless `as` names a wider type. Floats give the same bits on every run. */
export function sum<T extends Summable, Total extends SumType<T> | T = T>(
  input: Input<T>,
  options?: SumOptions<Total>,
): DeviceScalar<Total> {
  return run([input], 'sum', options, ['out', 'as'], (call) => {
    const items = readInput(call, 'the input', input, SUMMABLE);
    const total = sumType(call, input.type, call.options.as) as Total;
    return reduceReader(call, items, sumFold(input.type, total), total);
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
  return run([a, b], 'innerProduct', options, ['out', 'as'], (call) => {
    const factors = { a: readInput(call, 'a', a, NUMBERS), b: readInput(call, 'b', b) };
    checkSameType(call, factors);
    const total = sumType(call, a.type, call.options.as) as Total;
    return reduceReader(call, zipReaders(sharedExtent(call, factors), factors), productSumFold(a.type, total), total);
  });
}
