import {
  argMax,
  argMin,
  histogramEven,
  histogramRange,
  type Input,
  max,
  min,
  type Numeric,
  type Operator,
  ops,
  type PerSegment,
  type ResultFor,
  reduce,
  reduceByKey,
  type SegmentedReduceOptions,
  type Segments,
  type SumType,
  segmentedArgMax,
  segmentedArgMin,
  segmentedReduce,
  sum,
  type Widened,
} from '@gridlaunch/primitives';
import { WRAPPING, withFlag } from './with-flag.ts';

/** Makes a `segmentedReduce` whose operator is fixed. */
/* @__NO_SIDE_EFFECTS__ */
function segmentedWith(name: 'sum' | 'min' | 'max') {
  return <I extends Input<Numeric>, S extends Segments, Total extends SumType<I['type']> = Widened<I['type']>>(
    input: I,
    segments: S,
    options?: SegmentedReduceOptions<I, S, Total>,
  ): ResultFor<PerSegment<S, I>, NoInfer<Total>> =>
    segmentedReduce(input, segments, ops[name] as Operator<I['type']>, options);
}

/** CUB's names for combining items into one value. */
export const DeviceReduce = {
  Reduce: withFlag('DeviceReduce.Reduce', reduce, WRAPPING),
  Sum: withFlag('DeviceReduce.Sum', sum, WRAPPING),
  Min: withFlag('DeviceReduce.Min', min),
  Max: withFlag('DeviceReduce.Max', max),
  ArgMin: withFlag('DeviceReduce.ArgMin', argMin),
  ArgMax: withFlag('DeviceReduce.ArgMax', argMax),
  ReduceByKey: withFlag('DeviceReduce.ReduceByKey', reduceByKey, WRAPPING),
};

/** CUB's names for combining the items of each segment. */
export const DeviceSegmentedReduce = {
  Reduce: withFlag('DeviceSegmentedReduce.Reduce', segmentedReduce, WRAPPING),
  Sum: withFlag('DeviceSegmentedReduce.Sum', segmentedWith('sum'), WRAPPING),
  Min: withFlag('DeviceSegmentedReduce.Min', segmentedWith('min')),
  Max: withFlag('DeviceSegmentedReduce.Max', segmentedWith('max')),
  ArgMin: withFlag('DeviceSegmentedReduce.ArgMin', segmentedArgMin),
  ArgMax: withFlag('DeviceSegmentedReduce.ArgMax', segmentedArgMax),
};

/**
 * CUB's names for counting samples in bins. The option `channels`, or items that are vectors, make any of these a
 * histogram of several channels.
 */
export const DeviceHistogram = {
  HistogramEven: withFlag('DeviceHistogram.HistogramEven', histogramEven, WRAPPING),
  HistogramRange: withFlag('DeviceHistogram.HistogramRange', histogramRange, WRAPPING),
  MultiHistogramEven: withFlag('DeviceHistogram.MultiHistogramEven', histogramEven, WRAPPING),
  MultiHistogramRange: withFlag('DeviceHistogram.MultiHistogramRange', histogramRange, WRAPPING),
};
