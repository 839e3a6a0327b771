// The algorithms as cases call them, so that the same case also runs as a graph.
import * as primitives from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { capturable } from '@gridlaunch/testing';

const { ops, binaryOp, ...algorithms } = primitives;

const each = (wrap) => Object.fromEntries(Object.entries(algorithms).map(([name, fn]) => [name, wrap(fn)]));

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
} = each((algorithm) => capturable(algorithm));

/** All of them under a tuning. The last argument of each call must be its options. */
export function tuned(gpu, tuning) {
  return each(
    (algorithm) =>
      (...args) =>
        withTuning(gpu, tuning, () => capturable(algorithm, args.length - 1)(...args)),
  );
}
