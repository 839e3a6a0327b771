// Scans, and the machinery that selections, runs and segmented scans share. A workgroup scans one tile, and must learn
// what the earlier tiles add up to. It does so by one of three routes:
//
// - Looking back, in a single pass (Merrill and Garland, 2016): a small dispatch clears a status for each tile, and in
//   the next each tile publishes its total there and reads its predecessors'. Each item is read once.
// - In two passes: the tiles' totals are computed and scanned first, which reads each item twice. The grouping is then
//   fixed, and no tile reads another's input, so this serves `deterministic` and work in place.
// - In turn: one workgroup takes all the tiles of a short input.
//
// Past one binding, each piece is scanned so, and a carry on the device joins them.
import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { Widened } from '../common/types.ts';
import { nearbyCode } from '../operators/exact-sums.wgsl.ts';
import { endsOf, type TypedFold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { FOLD_OPTIONS, type FoldOptions, NUMERIC, type Numeric, type SumType, sumOf } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import { arrayResult, type OutFor, type ResultFor, type Target } from '../results/results.ts';
import { exactScanner } from './exact.wgsl.ts';
import { scanInto } from './plan.ts';

/** The options of a scan of the input `I` whose results are of `Total`. */
export interface ScanOptions<I, Total extends DataType> extends FoldOptions<Total> {
  /** Receives the result. It may be the input itself. */
  readonly out?: NoInfer<OutFor<I, Total>> | undefined;
}

/** The options of a running sum, which are those of any scan. */
export type SumScanOptions<I, Total extends DataType> = ScanOptions<I, Total>;

export type AnyScanOptions = ScanOptions<Input, DataType>;

export const SCAN_OPTIONS = ['out', ...FOLD_OPTIONS] as const;

export function needsTwoPasses(call: Call<AnyScanOptions>, { inPlace }: Target): boolean {
  return inPlace || call.options.deterministic === true;
}

function scan(call: Call<AnyScanOptions>, input: Input, items: Reader, fold: TypedFold, inclusive: boolean): Input {
  const result = arrayResult(call, fold.type, call.options.out, {
    extent: items,
    inputs: { 'the input': input },
    overwritable: 'the input',
  });
  const [reader, results] = endsOf(fold, items, result.items);
  const scanner = fold.ownItems === nearbyCode ? exactScanner : undefined;
  scanInto(call, { reader, fold, inclusive, scanner }, results, !needsTwoPasses(call, result));
  return result.finish(items.count);
}

function scanWith(name: string, inclusive: boolean, input: Input, operator: unknown, options?: AnyScanOptions): never {
  return run([input, operator], name, options, SCAN_OPTIONS, (call) => {
    const items = readInput(call, 'the input', input);
    return scan(call, input, items, foldOf(call, input.type, operator, 'prefixes'), inclusive) as never;
  });
}

function scanSum(name: string, inclusive: boolean, input: Input, options?: AnyScanOptions): never {
  return run([input], name, options, SCAN_OPTIONS, (call) => {
    const items = readInput(call, 'the input', input, NUMERIC);
    return scan(call, input, items, sumOf(call, input.type, 'prefixes'), inclusive) as never;
  });
}

/**
 * Item `i` of the result combines the items up to and including `i`, in order, with an associative operator.
 *
 * @example
 * const highestSoFar = inclusiveScan(prices, ops.max);
 */
export function inclusiveScan<I extends Input, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return scanWith('inclusiveScan', true, input, operator, options as AnyScanOptions);
}

/**
 * Item `i` of the result combines the items before `i`, in order. The first is `initial`, or else the identity.
 *
 * @example
 * const highestBefore = exclusiveScan(prices, ops.max, { initial: 0 });
 */
export function exclusiveScan<I extends Input, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  operator: Operator<I['type']>,
  options?: ScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return scanWith('exclusiveScan', false, input, operator, options as AnyScanOptions);
}

/**
 * Item `i` of the result is the sum of the items up to and including `i`. One that does not fit raises `overflow`.
 *
 * @example
 * const balances = inclusiveSum(payments, { as: i64, initial: 10_000 });
 */
export function inclusiveSum<I extends Input<Numeric>, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  options?: SumScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return scanSum('inclusiveSum', true, input, options as AnyScanOptions);
}

/**
 * Item `i` of the result is the sum of the items before `i`. One that does not fit raises `overflow`.
 *
 * @example
 * const starts = exclusiveSum(lengths);
 */
export function exclusiveSum<I extends Input<Numeric>, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  options?: SumScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return scanSum('exclusiveSum', false, input, options as AnyScanOptions);
}
