import { type CallOptions, type DataType, struct, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { UNPACKED, type Unpacked } from '../common/types.ts';
import { argFold, type Extreme } from '../operators/extrema.ts';
import type { Fold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import type { Indexed } from '../reduce/extrema.ts';
import { arrayResult, type OutFor, type ResultFor } from '../results/results.ts';
import { type PerSegment, readSegments, type Segments } from './segments.ts';
import { reduceSegments } from './tree.ts';

export interface SegmentedOptions<Out> extends CallOptions {
  /** Receives the result. It may start where an input does, but may not overlap one otherwise. */
  readonly out?: Out | undefined;
}

type Options<S, T extends DataType> = NoInfer<SegmentedOptions<OutFor<PerSegment<S>, T>>>;

function reduceEach(
  call: Call<SegmentedOptions<unknown>>,
  input: Input,
  items: Reader,
  segments: Segments,
  fold: Fold,
  type: DataType,
): never {
  const extent = readSegments(call, segments, items, true);
  const result = arrayResult(call, type, call.options.out, {
    extent,
    inputs: { 'the input': input, ...extent.inputs },
  });
  reduceSegments(call, items, extent, fold, result.items);
  return result.finish(extent.count) as never;
}

/** Each segment's items combined in order. An empty one gives the identity. Segments may overlap. */
export function segmentedReduce<T extends DataType, S extends Segments>(
  input: Input<T>,
  segments: S,
  operator: Operator<NoInfer<T>>,
  options?: Options<S, T>,
): ResultFor<PerSegment<S>, T> {
  return run([input, segments, operator], 'segmentedReduce', options as SegmentedOptions<unknown>, ['out'], (call) => {
    const items = readInput(call, 'the input', input);
    return reduceEach(call, input, items, segments, foldOf(call, input.type, operator), input.type);
  });
}

function argExtreme(
  name: string,
  which: Extreme,
  input: Input,
  segments: Segments,
  options?: SegmentedOptions<unknown>,
): never {
  return run([input, segments, which], name, options, ['out'], (call) => {
    const items = readInput(call, 'the input', input, UNPACKED);
    const fold = argFold(input.type, which, wgsl`min(value.index, end) - begin`);
    return reduceEach(call, input, items, segments, fold, struct({ index: u32, value: input.type }));
  });
}

/** `argMin` of each segment. The index counts from the segment's beginning. */
export function segmentedArgMin<T extends Unpacked, S extends Segments>(
  input: Input<T>,
  segments: S,
  options?: Options<S, Indexed<T>>,
): ResultFor<PerSegment<S>, Indexed<T>> {
  return argExtreme('segmentedArgMin', 'min', input, segments, options);
}

/** `argMax` of each segment. The index counts from the segment's beginning. */
export function segmentedArgMax<T extends Unpacked, S extends Segments>(
  input: Input<T>,
  segments: S,
  options?: Options<S, Indexed<T>>,
): ResultFor<PerSegment<S>, Indexed<T>> {
  return argExtreme('segmentedArgMax', 'max', input, segments, options);
}
