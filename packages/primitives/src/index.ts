export {
  atomicAddFloat,
  type Collective,
  type TileOptions,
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
export { type EvenOptions, type HistogramOptions, histogramEven, histogramRange } from './histogram/histogram.ts';
export { type MergeOptions, merge, mergePairs, mergeSort, mergeSortPairs } from './merge/merge.ts';
export { setDifference, setIntersection, setSymmetricDifference, setUnion } from './merge/sets.ts';
export { batchedCopy, type CopyRanges, gather, type ShuffleOptions, scatter, shuffle } from './move/permute.ts';
export { adjacentDifference, copy, fill, forEach, type MoveOptions, transform } from './move/transform.ts';
export type { Comparison } from './operators/compare.ts';
export {
  type BinaryOp,
  type BinaryOpDefinition,
  type BuiltinOp,
  binaryOp,
  type Operator,
  ops,
} from './operators/ops.ts';
export type { CountedView, Either, Input, View } from './readers/input.ts';
export { argMax, argMin, type Indexed, type MinMax, max, min, minMax } from './reduce/extrema.ts';
export type { ReduceOptions } from './reduce/plan.ts';
export { allOf, anyOf, countIf, type Predicate } from './reduce/predicates.ts';
export { reduce } from './reduce/reduce.ts';
export { innerProduct, type SumOptions, sum } from './reduce/sum.ts';
export type { OutFor, Pairs, PairsFor, PairsOut, ResultFor } from './results/results.ts';
export { type DecodeOptions, runLengthDecode } from './runs/decode.ts';
export { nonTrivialRuns, reduceByKey, runLengthEncode } from './runs/runs.ts';
export { exclusiveScanByKey, exclusiveSumByKey, inclusiveScanByKey, inclusiveSumByKey } from './scan/by-key.ts';
export {
  exclusiveScan,
  exclusiveSum,
  inclusiveScan,
  inclusiveSum,
  type ScanOptions,
  type SumScanOptions,
} from './scan/scan.ts';
export { equal, findIf, isSorted, lowerBound, mismatch, upperBound } from './search/search.ts';
export { type SegmentedOptions, segmentedArgMax, segmentedArgMin, segmentedReduce } from './segmented/reduce.ts';
export { segmentedExclusiveScan, segmentedInclusiveScan } from './segmented/scan.ts';
export type { Segments } from './segmented/segments.ts';
export { segmentedSort, segmentedSortPairs, segmentedTopK } from './segmented/sort.ts';
export { partition, partitionThreeWay } from './select/partition.ts';
export { type SelectOptions, selectFlagged, selectIf, unique, uniqueByKey } from './select/select.ts';
export { argsort, type SortOptions, sort, sortPairs } from './sort/sort.ts';
export { type TopKOptions, topK, topKPairs } from './top-k/top-k.ts';
export { mapped, permuted, reversed, type StridedOptions, strided, zipped } from './views/adapters.ts';
export { type CountingOptions, constant, counting } from './views/generated.ts';
export { type TexelsOptions, texels } from './views/texels.ts';
