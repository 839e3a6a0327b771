// The algorithms as cases call them, so that the same case also runs as a graph.
import * as primitives from '@gridlaunch/primitives';
import { capturable } from '@gridlaunch/testing';

const { ops, binaryOp, ...algorithms } = primitives;

export { binaryOp, ops };
export const {
  allOf,
  anyOf,
  argMax,
  argMin,
  argsort,
  countIf,
  exclusiveScan,
  exclusiveSum,
  inclusiveScan,
  inclusiveSum,
  innerProduct,
  max,
  min,
  minMax,
  reduce,
  sort,
  sortPairs,
  sum,
} = Object.fromEntries(Object.entries(algorithms).map(([name, algorithm]) => [name, capturable(algorithm)]));
