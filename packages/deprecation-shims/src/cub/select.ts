import type { CountedArray, DataType, DeviceArray } from '@gridlaunch/launch-core';
import {
  type Destination,
  type Input,
  type Integer,
  nonTrivialRuns,
  type Pairs,
  type Partition,
  type PartitionOptions,
  type Predicate,
  partition,
  partitionThreeWay,
  runLengthEncode,
  type SelectItemsOptions,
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

// `selectIf` has a second overload for columns, and `withFlag` keeps a function generic only if it has one signature.
// These wrappers have one each.
function selectItems<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: SelectItemsOptions<T>,
): CountedArray<T> {
  return selectIf(input, test, options);
}

function flaggedItems<T extends DataType>(
  input: Input<T>,
  flags: Input<Integer>,
  options?: SelectItemsOptions<T>,
): CountedArray<T> {
  return selectFlagged(input, flags, options);
}

function twoParts<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: PartitionOptions<'selected' | 'rejected', Destination<T>>,
): Partition<'selected' | 'rejected', CountedArray<T>> {
  return partition(input, test, options);
}

function threeParts<T extends DataType>(
  input: Input<T>,
  firstTest: Predicate<NoInfer<T>>,
  secondTest: Predicate<NoInfer<T>>,
  options?: PartitionOptions<'first' | 'second' | 'rejected', Destination<T>>,
): Partition<'first' | 'second' | 'rejected', CountedArray<T>> {
  return partitionThreeWay(input, firstTest, secondTest, options);
}

/** CUB's names for keeping some of the items. */
export const DeviceSelect = {
  If: withFlag('DeviceSelect.If', selectItems),
  Flagged: withFlag('DeviceSelect.Flagged', flaggedItems),
  Unique: withFlag('DeviceSelect.Unique', uniqueItems),
  UniqueByKey: withFlag('DeviceSelect.UniqueByKey', uniqueKeys),
};

/**
 * CUB's names for splitting items into parts. Each part is an array of its own, in order. `ThreeWayIf` is CUB's
 * overload of `If` with two tests.
 */
export const DevicePartition = {
  If: withFlag('DevicePartition.If', twoParts),
  ThreeWayIf: withFlag('DevicePartition.ThreeWayIf', threeParts),
};

/** CUB's names for measuring runs of equal items. */
export const DeviceRunLengthEncode = {
  Encode: withFlag('DeviceRunLengthEncode.Encode', runLengthEncode),
  NonTrivialRuns: withFlag('DeviceRunLengthEncode.NonTrivialRuns', nonTrivialRuns),
};
