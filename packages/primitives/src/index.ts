export {
  atomicAddFloat,
  type Collective,
  type TileOptions,
  type WorkgroupFoldOptions,
  type WorkgroupHistogramOptions,
  type WorkgroupOptions,
  type WorkgroupSortOptions,
  workgroupHistogram,
  workgroupLoad,
  workgroupReduce,
  workgroupScan,
  workgroupSort,
  workgroupStore,
} from './collectives/for-kernels.ts';
export type { Code, ItemCode } from './common/device-function.ts';
export type { Computable, Integer, Number32, Packed, Scalar, Stored, Unpacked, Widened } from './common/types.ts';
export { type Expanded, type ExpandOptions, expand } from './expand/expand.ts';
export {
  type Bound,
  type Channels,
  type ChannelsOf,
  type EvenOptions,
  type Histogram,
  type HistogramOptions,
  histogramEven,
  histogramRange,
  type PerChannel,
  type SampleOf,
} from './histogram/histogram.ts';
export { type Histogram2dOptions, histogram2d } from './histogram/two-dimensions.ts';
export { type MergeOptions, merge, mergePairs, mergeSort, mergeSortPairs } from './merge/merge.ts';
export { type SetArguments, setDifference, setIntersection, setSymmetricDifference, setUnion } from './merge/sets.ts';
export { copy, fill } from './move/copy.ts';
export { forEach } from './move/for-each.ts';
export { type GatherColumnsOptions, type GatherOptions, gather } from './move/gather.ts';
export { batchedCopy, type ColumnDestinations, type CopyRanges, type ScatterOptions, scatter } from './move/scatter.ts';
export { type ShuffleOptions, shuffle } from './move/shuffle.ts';
export { adjacentDifference, transform } from './move/transform.ts';
export type { Comparison, EqualOption, Optionally, Ordered } from './operators/compare.ts';
export {
  type BinaryOp,
  type BinaryOpDefinition,
  type BuiltinName,
  type BuiltinOp,
  binaryOp,
  type Operator,
  ops,
} from './operators/ops.ts';
export type { ArithmeticOptions, FoldOptions, Initial, Numeric, SumType } from './operators/sums.ts';
export { type Philox, philox } from './random/philox.wgsl.ts';
export { type RandomOptions, type RandomType, random } from './random/random.ts';
export { type PerDraw, type SampleOptions, sample } from './random/sample.ts';
export type { Seed } from './random/seed.ts';
export type { Columns, Counted, CountedView, Destination, Either, Input, View, ViewBase } from './readers/input.ts';
export {
  argMax,
  argMin,
  type ExtremumArguments,
  type ExtremumOptions,
  type ExtremumReduceOptions,
  type Indexed,
  type MinMax,
  max,
  min,
  minMax,
} from './reduce/extrema.ts';
export type { ReduceOptions } from './reduce/plan.ts';
export { allOf, anyOf, countIf, type Predicate } from './reduce/predicates.ts';
export { reduce } from './reduce/reduce.ts';
export { type InnerProductOptions, innerProduct, type SumOptions, sum } from './reduce/sum.ts';
export type {
  Compound,
  ExtentOf,
  Movable,
  Moved,
  MovedOut,
  OutFor,
  Outs,
  Pairs,
  PairsFor,
  PairsOut,
  ResultFor,
} from './results/results.ts';
export type { ColumnsOptions, MoveOptions } from './results/store-result.ts';
export { type DecodeOptions, runLengthDecode } from './runs/decode.ts';
export {
  type EncodedRuns,
  type EncodeOptions,
  nonTrivialRuns,
  type ReduceByKeyOptions,
  reduceByKey,
  runLengthEncode,
} from './runs/runs.ts';
export {
  exclusiveScanByKey,
  exclusiveSumByKey,
  inclusiveScanByKey,
  inclusiveSumByKey,
  type ScanByKeyOptions,
} from './scan/by-key.ts';
export {
  exclusiveScan,
  exclusiveSum,
  inclusiveScan,
  inclusiveSum,
  type ScanOptions,
  type SumScanOptions,
} from './scan/scan.ts';
export { keyOffsets, type OffsetsOptions, offsetsOf } from './search/offsets.ts';
export {
  binarySearch,
  equal,
  findIf,
  isSorted,
  isSortedUntil,
  lowerBound,
  mismatch,
  upperBound,
} from './search/search.ts';
export {
  type SegmentedArgOptions,
  type SegmentedOptions,
  type SegmentedReduceOptions,
  segmentedArgMax,
  segmentedArgMin,
  segmentedReduce,
} from './segmented/reduce.ts';
export { segmentedExclusiveScan, segmentedInclusiveScan } from './segmented/scan.ts';
export type { Offsets, PerSegment, Rows, Segments } from './segmented/segments.ts';
export { segmentedSort, segmentedSortPairs } from './segmented/sort.ts';
export { segmentedTopK, segmentedTopKPairs } from './segmented/top-k.ts';
export { type Partition, type PartitionOptions, partition, partitionThreeWay } from './select/partition.ts';
export {
  type CountedPairs,
  type CountedPairsOptions,
  type SelectColumnsOptions,
  type SelectItemsOptions,
  type SelectOptions,
  selectFlagged,
  selectIf,
  unique,
  uniqueByKey,
} from './select/select.ts';
export type { Where } from './select/where.ts';
export type { SortKey, SortKeys } from './sort/several-keys.ts';
export { argsort, type BitFor, type SortOptions, sort, sortPairs } from './sort/sort.ts';
export {
  type Aggregate,
  type AggregateName,
  type AggregateOptions,
  type AggregateReduceOptions,
  type AggregateSumOptions,
  type Aggregates,
  aggregate,
  type DdofOption,
  type GroupSum,
} from './tables/aggregate.ts';
export {
  type AggregateType,
  distinct,
  type Grouped,
  type GroupedOut,
  type GroupOptions,
  groupBy,
  type KeyOf,
  type NamedAggregates,
} from './tables/group-by.ts';
export { type HashIndex, hashIndex, lookup } from './tables/hash-index.ts';
export { type Joined, type JoinKind, type JoinOptions, join } from './tables/join.ts';
export type { KeyShape, Keys } from './tables/keys.ts';
export { quantiles } from './tables/quantiles.ts';
export { mean, type VarianceOptions, variance } from './tables/statistics.ts';
export { type LimitedBy, type TopKCount, type TopKOptions, topK, topKPairs } from './top-k/top-k.ts';
export {
  mapped,
  type PermutedOptions,
  permuted,
  type RowOf,
  reversed,
  type StridedOptions,
  strided,
  type ValueFor,
  type ZippedView,
  zipped,
} from './views/adapters.ts';
export { type CastOf, cast } from './views/cast.ts';
export { type CountingOptions, constant, counting } from './views/generated.ts';
export { type TexelsOptions, texels } from './views/texels.ts';
export type { IsWritable, ViewFor } from './views/view.ts';
