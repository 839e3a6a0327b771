// Segmented reductions. CUB gives each segment a workgroup, which suits neither many tiny ones nor one huge one. Here
// the work does not depend on the lengths:
//
// 1. A tree of totals is built over the whole input: of blocks of items, of blocks of those, and so on. Each dispatch
//    builds two levels.
// 2. One thread takes each segment. It needs less than two blocks from each level, as in a segment tree.
//
// Rows that are no longer than a tile need no tree, and take one dispatch. Either way the grouping depends only on the
// bounds, so floats give the same bits every time.
import { type CallOptions, type DataType, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { SCALARS, type Scalar, type Widened, widened } from '../common/types.ts';
import { argFold, type Extreme } from '../operators/extrema.wgsl.ts';
import type { TypedFold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { FOLD_OPTIONS, type FoldOptions, initialOf, type SumType } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import {
  EXTREMUM_OPTIONS,
  type ExtremumArguments,
  type ExtremumOptions,
  type Indexed,
  orderOf,
} from '../reduce/extrema.ts';
import { arrayResult, type OutFor, type ResultFor } from '../results/results.ts';
import { reduceSegments } from './reduce-plan.ts';
import { type PerSegment, readSegments, type Segments } from './segments.ts';

/** The options of a call that gives an item for each segment. */
export interface SegmentedOptions<Out> extends CallOptions {
  /** Receives the result. */
  readonly out?: Out | undefined;
}

/** The options of `segmentedReduce` of the input `I` in the segments `S`, whose results are of `Total`. */
export interface SegmentedReduceOptions<I, S, Total extends DataType>
  extends SegmentedOptions<NoInfer<OutFor<PerSegment<S, I>, Total>>>,
    FoldOptions<Total> {}

/** The options of `segmentedArgMin` and `segmentedArgMax` of the input `I` in the segments `S`. */
export interface SegmentedArgOptions<I extends Input, S>
  extends SegmentedOptions<OutFor<PerSegment<S, I>, Indexed<Widened<I['type']>>>>,
    ExtremumOptions<Widened<I['type']>> {}

function reduceEach(
  call: Call<SegmentedOptions<unknown>>,
  input: Input,
  items: Reader,
  segments: Segments,
  fold: TypedFold,
): never {
  const extent = readSegments(call, segments, items, true);
  const result = arrayResult(call, fold.type, call.options.out, {
    extent,
    inputs: { 'the input': input, ...extent.inputs },
  });
  reduceSegments(call, items, extent, fold, result.items);
  return result.finish(extent.count) as never;
}

/**
 * Each segment's items combined in order. An empty one gives `initial`, or else the identity. Segments may overlap.
 *
 * @example
 * const rowSums = segmentedReduce(matrix, { length: columns }, ops.sum);
 */
export function segmentedReduce<
  I extends Input,
  S extends Segments,
  Total extends SumType<I['type']> = Widened<I['type']>,
>(
  input: I,
  segments: S,
  operator: Operator<I['type']>,
  options?: SegmentedReduceOptions<I, S, Total>,
): ResultFor<PerSegment<S, I>, NoInfer<Total>> {
  return run([input, segments, operator], 'segmentedReduce', options, ['out', ...FOLD_OPTIONS], (call) => {
    const items = readInput(call, 'the input', input);
    return reduceEach(call, input, items, segments, foldOf(call, input.type, operator, 'totals'));
  });
}

type AnyArgOptions = SegmentedOptions<unknown> & ExtremumOptions<DataType>;

function argExtreme(name: string, which: Extreme, input: Input, segments: Segments, options?: AnyArgOptions): Input {
  return run([input, segments], name, options, EXTREMUM_OPTIONS, (call) => {
    const items = readInput(call, 'the input', input);
    const extremum = { ...orderOf(call, input.type, SCALARS), which, initial: initialOf(call, widened(input.type)) };
    return reduceEach(call, input, items, segments, argFold(extremum, wgsl`min(value.index, end) - begin`));
  });
}

/**
 * `argMin` of each segment. The index counts from the segment's beginning.
 *
 * @example
 * const nearest = segmentedArgMin(distances, { length: centres });
 */
export function segmentedArgMin<I extends Input, S extends Segments>(
  input: I,
  segments: S,
  ...options: ExtremumArguments<I['type'], Scalar, SegmentedArgOptions<I, S>>
): ResultFor<PerSegment<S, I>, Indexed<Widened<I['type']>>>;
export function segmentedArgMin(input: Input, segments: Segments, options?: AnyArgOptions): Input {
  return argExtreme('segmentedArgMin', 'min', input, segments, options);
}

/**
 * `argMax` of each segment. The index counts from the segment's beginning.
 *
 * @example
 * const likeliest = segmentedArgMax(scores, { length: classes });
 */
export function segmentedArgMax<I extends Input, S extends Segments>(
  input: I,
  segments: S,
  ...options: ExtremumArguments<I['type'], Scalar, SegmentedArgOptions<I, S>>
): ResultFor<PerSegment<S, I>, Indexed<Widened<I['type']>>>;
export function segmentedArgMax(input: Input, segments: Segments, options?: AnyArgOptions): Input {
  return argExtreme('segmentedArgMax', 'max', input, segments, options);
}
