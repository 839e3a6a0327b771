import {
  argMax,
  argMin,
  histogramEven,
  histogramRange,
  type Input,
  max,
  min,
  type Operator,
  ops,
  reduce,
  reduceByKey,
  type Segments,
  segmentedArgMax,
  segmentedArgMin,
  segmentedReduce,
  sum,
} from '@gridlaunch/primitives';
import { withFlag } from './with-flag.ts';

type Summable = Parameters<typeof sum>[0]['type'];
type Comparable = Parameters<typeof min>[0]['type'];

function segmentedSum<T extends Summable, S extends Segments>(
  input: Input<T>,
  segments: S,
  options?: Parameters<typeof segmentedReduce<T, S>>[3],
): ReturnType<typeof segmentedReduce<T, S>> {
  return segmentedReduce(input, segments, ops.sum as Operator<T>, options);
}

function segmentedMin<T extends Comparable, S extends Segments>(
  input: Input<T>,
  segments: S,
  options?: Parameters<typeof segmentedReduce<T, S>>[3],
): ReturnType<typeof segmentedReduce<T, S>> {
  return segmentedReduce(input, segments, ops.min as Operator<T>, options);
}

function segmentedMax<T extends Comparable, S extends Segments>(
  input: Input<T>,
  segments: S,
  options?: Parameters<typeof segmentedReduce<T, S>>[3],
): ReturnType<typeof segmentedReduce<T, S>> {
  return segmentedReduce(input, segments, ops.max as Operator<T>, options);
}

export const DeviceReduce = {
  Reduce: withFlag('DeviceReduce.Reduce', reduce),
  Sum: withFlag('DeviceReduce.Sum', sum),
  Min: withFlag('DeviceReduce.Min', min),
  Max: withFlag('DeviceReduce.Max', max),
  ArgMin: withFlag('DeviceReduce.ArgMin', argMin),
  ArgMax: withFlag('DeviceReduce.ArgMax', argMax),
  ReduceByKey: withFlag('DeviceReduce.ReduceByKey', reduceByKey),
};

export const DeviceSegmentedReduce = {
  Reduce: withFlag('DeviceSegmentedReduce.Reduce', segmentedReduce),
  Sum: withFlag('DeviceSegmentedReduce.Sum', segmentedSum),
  Min: withFlag('DeviceSegmentedReduce.Min', segmentedMin),
  Max: withFlag('DeviceSegmentedReduce.Max', segmentedMax),
  ArgMin: withFlag('DeviceSegmentedReduce.ArgMin', segmentedArgMin),
  ArgMax: withFlag('DeviceSegmentedReduce.ArgMax', segmentedArgMax),
};

/** The option `channels`, or items that are vectors, make any of these a histogram of several channels. */
export const DeviceHistogram = {
  HistogramEven: withFlag('DeviceHistogram.HistogramEven', histogramEven),
  HistogramRange: withFlag('DeviceHistogram.HistogramRange', histogramRange),
  MultiHistogramEven: withFlag('DeviceHistogram.MultiHistogramEven', histogramEven),
  MultiHistogramRange: withFlag('DeviceHistogram.MultiHistogramRange', histogramRange),
};
