import { type DataType, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { headsOf, tailsOf } from '../collectives/neighbours.ts';
import { checkFlag } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { equalOf } from '../operators/compare.ts';
import { endsOf, type Fold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { restarting } from '../operators/restarting.ts';
import { SUMMABLE, type Summable, type SumType, sumFold, sumType } from '../operators/sums.ts';
import { type Either, type Input, readInput, run } from '../readers/input.ts';
import { within, zipReaders } from '../readers/reader.ts';
import { arrayResult, type ResultFor } from '../results/results.ts';
import { scanInto } from './plan.ts';
import type { ScanOptions, SumScanOptions } from './scan.ts';

type AnyOptions = SumScanOptions<Input, DataType>;

function scanRuns(
  call: Call<AnyOptions>,
  inclusive: boolean,
  keys: Input,
  values: Input,
  fold: Fold,
  type: DataType,
): Input {
  const deterministic = checkFlag(call, 'deterministic', call.options.deterministic);
  const read = { keys: readInput(call, 'keys', keys), values: readInput(call, 'values', values) };
  const extent = sharedExtent(call, read);
  const result = arrayResult(call, type, call.options.out, {
    extent,
    inputs: { keys, values },
    overwritable: 'values',
  });
  const [value, results] = endsOf(fold, read.values, result.items);
  const { monoid, identity, lift, finish } = restarting(fold, value.type, results.type);
  // An exclusive scan never shows a run's last value, so the identity takes its place and starts the next run.
  const marks = (inclusive ? headsOf : tailsOf)(within(read.keys, extent), equalOf(call, keys.type));
  const lastOfRun = wgsl`
    fn liftOrReset(x: Item) -> Value {
      if (x.marks > 0) { return Value(1, ${identity}()); }
      return Value(0, ${lift}(x.value));
    }`;
  const byKey = {
    monoid,
    lift: inclusive ? wgsl`Value(x.marks, ${lift}(x.value))` : wgsl`${lastOfRun} liftOrReset(x)`,
    finish: wgsl`${finish}(value.value)`,
  };
  scanInto(
    call,
    { reader: zipReaders(extent, { marks, value }), fold: byKey, inclusive },
    results,
    !deterministic && !result.inPlace,
  );
  return result.finish(extent.count);
}

function scanWith(
  name: string,
  inclusive: boolean,
  keys: Input,
  values: Input,
  operator: unknown,
  options?: AnyOptions,
): never {
  return run([keys, values, operator, inclusive], name, options, ['out', 'deterministic'], (call) => {
    const { type } = readInput(call, 'values', values);
    return scanRuns(call, inclusive, keys, values, foldOf(call, type, operator), type) as never;
  });
}

function scanSum(name: string, inclusive: boolean, keys: Input, values: Input, options?: AnyOptions): never {
  return run([keys, values, inclusive], name, options, ['out', 'deterministic', 'as'], (call) => {
    const { type } = readInput(call, 'values', values, SUMMABLE);
    const total = sumType(call, type, call.options.as);
    return scanRuns(call, inclusive, keys, values, sumFold(type, total), total) as never;
  });
}

/** `inclusiveScan` of the values, starting afresh with each run of equal keys. */
export function inclusiveScanByKey<Keys extends Input, Values extends Input>(
  keys: Keys,
  values: Values,
  operator: Operator<Values['type']>,
  options?: NoInfer<ScanOptions<Either<Keys, Values>, Values['type']>>,
): ResultFor<Either<Keys, Values>, Values['type']> {
  return scanWith('inclusiveScanByKey', true, keys, values, operator, options);
}

/** `exclusiveScan` of the values, starting afresh with each run of equal keys. */
export function exclusiveScanByKey<Keys extends Input, Values extends Input>(
  keys: Keys,
  values: Values,
  operator: Operator<Values['type']>,
  options?: NoInfer<ScanOptions<Either<Keys, Values>, Values['type']>>,
): ResultFor<Either<Keys, Values>, Values['type']> {
  return scanWith('exclusiveScanByKey', false, keys, values, operator, options);
}

/** `inclusiveSum` of the values, starting afresh with each run of equal keys. */
export function inclusiveSumByKey<
  Keys extends Input,
  Values extends Input<Summable>,
  Total extends SumType<Values['type']> | Values['type'] = Values['type'],
>(
  keys: Keys,
  values: Values,
  options?: SumScanOptions<NoInfer<Either<Keys, Values>>, Total>,
): ResultFor<Either<Keys, Values>, Total> {
  return scanSum('inclusiveSumByKey', true, keys, values, options);
}

/** `exclusiveSum` of the values, starting afresh with each run of equal keys. */
export function exclusiveSumByKey<
  Keys extends Input,
  Values extends Input<Summable>,
  Total extends SumType<Values['type']> | Values['type'] = Values['type'],
>(
  keys: Keys,
  values: Values,
  options?: SumScanOptions<NoInfer<Either<Keys, Values>>, Total>,
): ResultFor<Either<Keys, Values>, Total> {
  return scanSum('exclusiveSumByKey', false, keys, values, options);
}
