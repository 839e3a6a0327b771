import type { CountedArray, DataType, DeviceArray } from '@gridlaunch/launch-core';
import {
  type Input,
  nonTrivialRuns,
  type Pairs,
  partition,
  partitionThreeWay,
  runLengthEncode,
  type SelectOptions,
  selectFlagged,
  selectIf,
  unique,
  uniqueByKey,
} from '@gridlaunch/primitives';
import { withFlag } from './with-flag.ts';

function uniqueItems<T extends DataType>(
  input: Input<T>,
  options?: NoInfer<SelectOptions<DeviceArray<T> | CountedArray<T>>>,
): CountedArray<T> {
  return unique(input, undefined, options);
}

function uniqueKeys<K extends DataType, V extends DataType>(
  keys: Input<K>,
  values: Input<V>,
  options?: NoInfer<
    SelectOptions<{ keys?: DeviceArray<K> | CountedArray<K>; values?: DeviceArray<V> | CountedArray<V> }>
  >,
): Pairs<CountedArray<K>, CountedArray<V>> {
  return uniqueByKey(keys, values, undefined, options);
}

export const DeviceSelect = {
  If: withFlag('DeviceSelect.If', selectIf),
  Flagged: withFlag('DeviceSelect.Flagged', selectFlagged),
  Unique: withFlag('DeviceSelect.Unique', uniqueItems),
  UniqueByKey: withFlag('DeviceSelect.UniqueByKey', uniqueKeys),
};

/** Each part is an array of its own, in order. `ThreeWayIf` is CUB's overload of `If` with two tests. */
export const DevicePartition = {
  If: withFlag('DevicePartition.If', partition),
  ThreeWayIf: withFlag('DevicePartition.ThreeWayIf', partitionThreeWay),
};

export const DeviceRunLengthEncode = {
  Encode: withFlag('DeviceRunLengthEncode.Encode', runLengthEncode),
  NonTrivialRuns: withFlag('DeviceRunLengthEncode.NonTrivialRuns', nonTrivialRuns),
};
