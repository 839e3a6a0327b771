export type { Input } from './common/checks.ts';
export { type BinaryOp, type BinaryOpDefinition, binaryOp, type Operator, ops } from './operators/ops.ts';
export { argMax, argMin, type Indexed, type MinMax, max, min, minMax } from './reduce/extrema.ts';
export type { ReduceOptions } from './reduce/plan.ts';
export { allOf, anyOf, countIf, type Predicate } from './reduce/predicates.ts';
export { reduce } from './reduce/reduce.ts';
export { innerProduct, type SumOptions, sum } from './reduce/sum.ts';
export {
  exclusiveScan,
  exclusiveSum,
  inclusiveScan,
  inclusiveSum,
  type ScanOptions,
  type SumScanOptions,
} from './scan/scan.ts';
export { argsort, type Pairs, type SortOptions, sort, sortPairs } from './sort/sort.ts';
