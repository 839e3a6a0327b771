// CUB's device-wide algorithms by CUB's names. The arguments and results are gridlaunch's.
import './index.ts';

export { DeviceFind } from './cub/find.ts';
export { DeviceMerge, DeviceMergeSort } from './cub/merge.ts';
export { DeviceAdjacentDifference, DeviceCopy, DeviceFor, DeviceMemcpy, DeviceTransform } from './cub/move.ts';
export { DeviceHistogram, DeviceReduce, DeviceSegmentedReduce } from './cub/reduce.ts';
export { DeviceScan, DeviceSegmentedScan } from './cub/scan.ts';
export { DevicePartition, DeviceRunLengthEncode, DeviceSelect } from './cub/select.ts';
export {
  DeviceRadixSort,
  DeviceSegmentedRadixSort,
  DeviceSegmentedSort,
  DeviceTopK,
} from './cub/sort.ts';
