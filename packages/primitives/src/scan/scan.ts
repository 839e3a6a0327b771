import type { CallOptions, DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { checkFlag } from '../common/checks.ts';
import { endsOf, type Fold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { SUMMABLE, type Summable, type SumType, sumFold, sumType } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import { arrayResult, type OutFor, type ResultFor } from '../results/results.ts';
import { scanInto } from './plan.ts';

export interface ScanOptions<I, T extends DataType> extends CallOptions {
  /** Receives the result. It may be the input itself, but may not overlap it otherwise. */
  readonly out?: OutFor<I, T> | undefined;
  /** Makes floats give the same bits on every run on one device, at the cost of reading the input twice. */
  readonly deterministic?: boolean | undefined;
}

export interface SumScanOptions<I, Total extends DataType> extends ScanOptions<I, NoInfer<Total>> {
  /** A wider integer type to add in: `i64` for `i32`, and `u64` or `i64` for `u32`. */
  readonly as?: Total | undefined;
}

type AnyOptions = SumScanOptions<Input, DataType>;

function scan(
  call: Call<AnyOptions>,
  input: Input,
  items: Reader,
  fold: Fold,
  type: DataType,
  inclusive: boolean,
): Input {
  const deterministic = checkFlag(call, 'deterministic', call.options.deterministic);
  const result = arrayResult(call, type, call.options.out, {
    extent: items,
    inputs: { 'the input': input },
    overwritable: 'the input',
  });
  const [reader, results] = endsOf(fold, items, result.items);
  scanInto(call, { reader, fold, inclusive }, results, !deterministic && !result.inPlace);
  return result.finish(items.count);
}

function scanWith(name: string, inclusive: boolean, input: Input, operator: unknown, options?: AnyOptions): Input {
  return run([input, operator, inclusive], name, options, ['out', 'deterministic'], (call) => {
    const reader = readInput(call, 'the input', input);
    return scan(call, input, reader, foldOf(call, input.type, operator), input.type, inclusive);
  });
}

function scanSum(name: string, inclusive: boolean, input: Input, options?: AnyOptions): Input {
  return run([input, inclusive], name, options, ['out', 'deterministic', 'as'], (call) => {
    const reader = readInput(call, 'the input', input, SUMMABLE);
    const total = sumType(call, input.type, call.options.as);
    return scan(call, input, reader, sumFold(input.type, total), total, inclusive);
  });
}

/** Item `i` of the result combines the items up to and including `i`, in order, with an associative operator. */
export function inclusiveScan<I extends Input>(
  input: I,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, I['type']>,
): ResultFor<I, I['type']> {
  return scanWith('inclusiveScan', true, input, operator, options) as ResultFor<I, I['type']>;
}

/** Item `i` of the result combines the items before `i`, in order. The first is the operator's identity. */
export function exclusiveScan<I extends Input>(
  input: I,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, I['type']>,
): ResultFor<I, I['type']> {
  return scanWith('exclusiveScan', false, input, operator, options) as ResultFor<I, I['type']>;
}

/** Item `i` of the result is the sum of the items up to and including `i`. Integers wrap, unless `as` is wider. */
export function inclusiveSum<I extends Input<Summable>, Total extends SumType<I['type']> | I['type'] = I['type']>(
  input: I,
  options?: SumScanOptions<I, Total>,
): ResultFor<I, Total> {
  return scanSum('inclusiveSum', true, input, options) as ResultFor<I, Total>;
}

/** Item `i` of the result is the sum of the items before `i`. Integers wrap, unless `as` is wider. */
export function exclusiveSum<I extends Input<Summable>, Total extends SumType<I['type']> | I['type'] = I['type']>(
  input: I,
  options?: SumScanOptions<I, Total>,
): ResultFor<I, Total> {
  return scanSum('exclusiveSum', false, input, options) as ResultFor<I, Total>;
}
