// The mean and the variance of a whole input are those of one group that has every row.
import { type DeviceArray, type DeviceScalar, type F64, f64, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { fixedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { launchOneThread } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { constantReader, indexedReader, type Reader } from '../readers/reader.ts';
import type { ReduceOptions } from '../reduce/plan.ts';
import { scalarResult } from '../results/results.ts';
import type { Grouping } from './accumulate.ts';
import type { DdofOption } from './aggregate.ts';
import { ddofOf, withinBindings } from './read-aggregate.ts';
import { meansInto, variancesInto } from './totals.ts';

/** The options of `variance`. */
export interface VarianceOptions extends ReduceOptions<F64>, DdofOption {}

function statistic(
  call: Call<ReduceOptions<F64>>,
  input: Input,
  fill: (grouping: Grouping, items: Reader, results: DeviceArray) => void,
): DeviceScalar<F64> {
  const items = withinBindings(call, readInput(call, 'the input', input, SCALARS));
  const result = scalarResult(call, f64, call.options.out);
  const groups = fixedExtent(1);
  const sizes = stored(
    call,
    indexedReader(u32, groups, () => items.count),
  ).array as DeviceArray;
  const value = call.scratch(f64, 1);
  fill({ groupOfRow: constantReader(items, u32(0)), groups, sizes: { array: sizes, isCounted: true } }, items, value);
  launchOneThread(call, 'storeResult', wgsl`${bindArray(result, 'output')}[0] = ${value}[0];`, {
    overwrites: [result],
  });
  return result;
}

/**
 * The mean of the items, with the same bits on every GPU. It is NaN if there are none.
 *
 * @example
 * const usual = mean(delays);
 */
export function mean(input: Input<Scalar>, options?: ReduceOptions<F64>): DeviceScalar<F64> {
  return run([input], 'mean', options, ['out'], (call) =>
    statistic(call, input, (...rest) => meansInto(call, ...rest)),
  );
}

/**
 * The sum of the squared deviations from the mean, over the number of items less `ddof`, which is 1 unless it is given.
 * It is NaN if there are no more items than that.
 *
 * @example
 * const spread = variance(delays, { ddof: 0 });
 */
export function variance(input: Input<Scalar>, options?: VarianceOptions): DeviceScalar<F64> {
  return run([input], 'variance', options, ['out', 'ddof'], (call) => {
    const ddof = ddofOf(call, call.options.ddof);
    return statistic(call, input, (grouping, items, results) => variancesInto(call, grouping, items, ddof, results));
  });
}
