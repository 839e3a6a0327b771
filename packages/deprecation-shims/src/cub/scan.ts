import {
  exclusiveScan,
  exclusiveScanByKey,
  exclusiveSum,
  exclusiveSumByKey,
  type Input,
  inclusiveScan,
  inclusiveScanByKey,
  inclusiveSum,
  inclusiveSumByKey,
  type Numeric,
  type Operator,
  ops,
  type ResultFor,
  type ScanOptions,
  type Segments,
  type SumType,
  segmentedExclusiveScan,
  segmentedInclusiveScan,
  type Widened,
} from '@gridlaunch/primitives';
import { WRAPPING, withFlag } from './with-flag.ts';

function segmentedInclusiveSum<I extends Input<Numeric>, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  segments: Segments,
  options?: ScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return segmentedInclusiveScan(input, segments, ops.sum as Operator<I['type']>, options);
}

function segmentedExclusiveSum<I extends Input<Numeric>, Total extends SumType<I['type']> = Widened<I['type']>>(
  input: I,
  segments: Segments,
  options?: ScanOptions<I, Total>,
): ResultFor<I, NoInfer<Total>> {
  return segmentedExclusiveScan(input, segments, ops.sum as Operator<I['type']>, options);
}

/** CUB's names for running totals. */
export const DeviceScan = {
  InclusiveSum: withFlag('DeviceScan.InclusiveSum', inclusiveSum, WRAPPING),
  InclusiveScan: withFlag('DeviceScan.InclusiveScan', inclusiveScan, WRAPPING),
  ExclusiveSum: withFlag('DeviceScan.ExclusiveSum', exclusiveSum, WRAPPING),
  ExclusiveScan: withFlag('DeviceScan.ExclusiveScan', exclusiveScan, WRAPPING),
  InclusiveSumByKey: withFlag('DeviceScan.InclusiveSumByKey', inclusiveSumByKey, WRAPPING),
  InclusiveScanByKey: withFlag('DeviceScan.InclusiveScanByKey', inclusiveScanByKey, WRAPPING),
  ExclusiveSumByKey: withFlag('DeviceScan.ExclusiveSumByKey', exclusiveSumByKey, WRAPPING),
  ExclusiveScanByKey: withFlag('DeviceScan.ExclusiveScanByKey', exclusiveScanByKey, WRAPPING),
};

/** CUB's names for running totals within each segment. */
export const DeviceSegmentedScan = {
  InclusiveSegmentedSum: withFlag('DeviceSegmentedScan.InclusiveSegmentedSum', segmentedInclusiveSum, WRAPPING),
  InclusiveSegmentedScan: withFlag('DeviceSegmentedScan.InclusiveSegmentedScan', segmentedInclusiveScan, WRAPPING),
  ExclusiveSegmentedSum: withFlag('DeviceSegmentedScan.ExclusiveSegmentedSum', segmentedExclusiveSum, WRAPPING),
  ExclusiveSegmentedScan: withFlag('DeviceSegmentedScan.ExclusiveSegmentedScan', segmentedExclusiveScan, WRAPPING),
};
