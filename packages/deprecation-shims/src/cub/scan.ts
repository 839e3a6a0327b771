import {
  exclusiveScan,
  exclusiveScanByKey,
  exclusiveSum,
  exclusiveSumByKey,
  inclusiveScan,
  inclusiveScanByKey,
  inclusiveSum,
  inclusiveSumByKey,
  type Operator,
  ops,
  type ResultFor,
  type ScanOptions,
  type Segments,
  segmentedExclusiveScan,
  segmentedInclusiveScan,
  type sum,
} from '@gridlaunch/primitives';
import { withFlag } from './with-flag.ts';

function segmentedInclusiveSum<I extends Parameters<typeof sum>[0]>(
  input: I,
  segments: Segments,
  options?: ScanOptions<I, I['type']>,
): ResultFor<I, I['type']> {
  return segmentedInclusiveScan(input, segments, ops.sum as Operator<I['type']>, options);
}

function segmentedExclusiveSum<I extends Parameters<typeof sum>[0]>(
  input: I,
  segments: Segments,
  options?: ScanOptions<I, I['type']>,
): ResultFor<I, I['type']> {
  return segmentedExclusiveScan(input, segments, ops.sum as Operator<I['type']>, options);
}

export const DeviceScan = {
  InclusiveSum: withFlag('DeviceScan.InclusiveSum', inclusiveSum),
  InclusiveScan: withFlag('DeviceScan.InclusiveScan', inclusiveScan),
  ExclusiveSum: withFlag('DeviceScan.ExclusiveSum', exclusiveSum),
  ExclusiveScan: withFlag('DeviceScan.ExclusiveScan', exclusiveScan),
  InclusiveSumByKey: withFlag('DeviceScan.InclusiveSumByKey', inclusiveSumByKey),
  InclusiveScanByKey: withFlag('DeviceScan.InclusiveScanByKey', inclusiveScanByKey),
  ExclusiveSumByKey: withFlag('DeviceScan.ExclusiveSumByKey', exclusiveSumByKey),
  ExclusiveScanByKey: withFlag('DeviceScan.ExclusiveScanByKey', exclusiveScanByKey),
};

export const DeviceSegmentedScan = {
  InclusiveSegmentedSum: withFlag('DeviceSegmentedScan.InclusiveSegmentedSum', segmentedInclusiveSum),
  InclusiveSegmentedScan: withFlag('DeviceSegmentedScan.InclusiveSegmentedScan', segmentedInclusiveScan),
  ExclusiveSegmentedSum: withFlag('DeviceSegmentedScan.ExclusiveSegmentedSum', segmentedExclusiveSum),
  ExclusiveSegmentedScan: withFlag('DeviceSegmentedScan.ExclusiveSegmentedScan', segmentedExclusiveScan),
};
