// Scans that start afresh with each run of equal keys. They are plain scans of `{ marks, value }`, in which the edges
// of the runs are marked.
import { type DataType, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { headsOf, tailsOf } from '../collectives/neighbours.ts';
import { sharedExtent } from '../common/extent.ts';
import { type Widened, widened } from '../common/types.ts';
import { type EqualOption, equalOf } from '../operators/compare.ts';
import { endsOf, type TypedFold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { restarting } from '../operators/restarting.wgsl.ts';
import { NUMERIC, type Numeric, type SumType, sumOf } from '../operators/sums.ts';
import { type Either, type Input, readInput, run } from '../readers/input.ts';
import { within, zipReaders } from '../readers/reader.ts';
import { arrayResult, type ResultFor } from '../results/results.ts';
import { scanInto } from './plan.ts';
import { needsTwoPasses, SCAN_OPTIONS, type ScanOptions } from './scan.ts';

/** The options of a scan of `Values` by `Keys`, whose results are of `Total`. */
export interface ScanByKeyOptions<Keys extends Input, Values, Total extends DataType>
  extends ScanOptions<Either<Keys, Values>, Total>,
    EqualOption<Keys['type']> {}

type AnyOptions = ScanByKeyOptions<Input, Input, DataType>;

function scanRuns(call: Call<AnyOptions>, inclusive: boolean, keys: Input, values: Input, fold: TypedFold): never {
  const read = { keys: readInput(call, 'keys', keys), values: readInput(call, 'values', values) };
  const extent = sharedExtent(call, read);
  const result = arrayResult(call, fold.type, call.options.out, {
    extent,
    inputs: { keys, values },
    overwritable: 'values',
  });
  const [value, results] = endsOf(fold, read.values, result.items);
  const byKey = restarting(fold, widened(values.type));
  const marks = (inclusive ? headsOf : tailsOf)(
    within(read.keys, extent),
    equalOf(call, keys.type, call.options.equal),
  );
  // An exclusive scan never shows a run's last value, so the identity takes its place and starts the next run.
  const lastOfRun = wgsl`
    fn liftOrReset(x: Item, index: u32) -> Value {
      if (x.marks > 0) { return Value(1, ${byKey.inner.identity}()); }
      return Value(0, ${byKey.inner.lift}(x.value, index));
    }`;
  const job = {
    reader: zipReaders(extent, { marks, value }),
    fold: inclusive ? byKey : { ...byKey, lift: wgsl`${lastOfRun} liftOrReset(x, index)` },
    inclusive,
  };
  scanInto(call, job, results, !needsTwoPasses(call, result));
  return result.finish(extent.count) as never;
}

function scanWith(
  name: string,
  inclusive: boolean,
  keys: Input,
  values: Input,
  operator: unknown,
  options: unknown,
): never {
  return run([keys, values, operator], name, options as AnyOptions, [...SCAN_OPTIONS, 'equal'], (call) => {
    const { type } = readInput(call, 'values', values);
    return scanRuns(call, inclusive, keys, values, foldOf(call, type, operator, 'prefixes'));
  });
}

function scanSum(name: string, inclusive: boolean, keys: Input, values: Input, options: unknown): never {
  return run([keys, values], name, options as AnyOptions, [...SCAN_OPTIONS, 'equal'], (call) => {
    const { type } = readInput(call, 'values', values, NUMERIC);
    return scanRuns(call, inclusive, keys, values, sumOf(call, type, 'prefixes'));
  });
}

/**
 * `inclusiveScan` of the values, starting afresh with each run of equal keys.
 *
 * @example
 * const highestOfDay = inclusiveScanByKey(days, prices, ops.max);
 */
export function inclusiveScanByKey<
  Keys extends Input,
  Values extends Input,
  Total extends SumType<Values['type']> = Widened<Values['type']>,
>(
  keys: Keys,
  values: Values,
  operator: Operator<Values['type']>,
  options?: ScanByKeyOptions<NoInfer<Keys>, NoInfer<Values>, Total>,
): ResultFor<Either<Keys, Values>, NoInfer<Total>> {
  return scanWith('inclusiveScanByKey', true, keys, values, operator, options);
}

/**
 * `exclusiveScan` of the values, starting afresh with each run of equal keys.
 *
 * @example
 * const earlierFlags = exclusiveScanByKey(users, flags, ops.or);
 */
export function exclusiveScanByKey<
  Keys extends Input,
  Values extends Input,
  Total extends SumType<Values['type']> = Widened<Values['type']>,
>(
  keys: Keys,
  values: Values,
  operator: Operator<Values['type']>,
  options?: ScanByKeyOptions<NoInfer<Keys>, NoInfer<Values>, Total>,
): ResultFor<Either<Keys, Values>, NoInfer<Total>> {
  return scanWith('exclusiveScanByKey', false, keys, values, operator, options);
}

/**
 * `inclusiveSum` of the values, starting afresh with each run of equal keys.
 *
 * @example
 * const soldInHour = inclusiveSumByKey(seconds, sold, { equal: 'a / 3600 == b / 3600' });
 */
export function inclusiveSumByKey<
  Keys extends Input,
  Values extends Input<Numeric>,
  Total extends SumType<Values['type']> = Widened<Values['type']>,
>(
  keys: Keys,
  values: Values,
  options?: ScanByKeyOptions<NoInfer<Keys>, NoInfer<Values>, Total>,
): ResultFor<Either<Keys, Values>, NoInfer<Total>> {
  return scanSum('inclusiveSumByKey', true, keys, values, options);
}

/**
 * `exclusiveSum` of the values, starting afresh with each run of equal keys.
 *
 * @example
 * const columns = exclusiveSumByKey(lines, widths);
 */
export function exclusiveSumByKey<
  Keys extends Input,
  Values extends Input<Numeric>,
  Total extends SumType<Values['type']> = Widened<Values['type']>,
>(
  keys: Keys,
  values: Values,
  options?: ScanByKeyOptions<NoInfer<Keys>, NoInfer<Values>, Total>,
): ResultFor<Either<Keys, Values>, NoInfer<Total>> {
  return scanSum('exclusiveSumByKey', false, keys, values, options);
}
