import type { DataType, DeviceScalar } from '@gridlaunch/launch-core';
import { checkSameType } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar, type Widened } from '../common/types.ts';
import { innerProductFold } from '../operators/products.wgsl.ts';
import {
  arithmeticOf,
  FOLD_OPTIONS,
  type FoldOptions,
  NUMERIC,
  type Numeric,
  type SumType,
  sumOf,
} from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { zipReaders } from '../readers/reader.ts';
import { type ReduceOptions, reduceBy } from './plan.ts';
import { inAnyOrder } from './policy.ts';

/** The options of `sum` and `reduce`. */
export interface SumOptions<Total extends DataType> extends ReduceOptions<NoInfer<Total>>, FoldOptions<Total> {}

/** The options of `innerProduct`. */
export interface InnerProductOptions<Total extends DataType> extends Omit<SumOptions<Total>, 'deterministic'> {}

/**
 * The sum of the items. One that does not fit its type raises `overflow`. Floats give the same bits on every run.
 *
 * @example
 * const total = sum(cents, { as: i64 });
 */
export function sum<T extends Numeric, Total extends SumType<T> = Widened<T>>(
  input: Input<T>,
  options?: SumOptions<Total>,
): DeviceScalar<NoInfer<Total>> {
  return run([input], 'sum', options, ['out', ...FOLD_OPTIONS], (call) => {
    const items = readInput(call, 'the input', input, NUMERIC);
    const fold = sumOf(call, input.type, 'totals');
    return reduceBy(inAnyOrder, call, items, fold, fold.type as Total);
  });
}

/**
 * The sum of `a[i] * b[i]`. Only that sum must fit its type, and not the products. Counted inputs must have one
 * capacity, and the smaller count applies.
 *
 * @example
 * const revenue = innerProduct(cents, quantities, { as: i64 });
 */
export function innerProduct<T extends Scalar, Total extends SumType<T> = Widened<T>>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  options?: InnerProductOptions<Total>,
): DeviceScalar<NoInfer<Total>> {
  return run([a, b], 'innerProduct', options, ['out', 'as', 'wrap', 'initial'], (call) => {
    const factors = { a: readInput(call, 'a', a, SCALARS), b: readInput(call, 'b', b) };
    checkSameType(call, factors);
    const fold = innerProductFold(arithmeticOf(call, 'sum', a.type));
    return reduceBy(inAnyOrder, call, zipReaders(sharedExtent(call, factors), factors), fold, fold.type as Total);
  });
}
