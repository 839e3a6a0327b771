import { type CallOptions, type CountedArray, type DeviceScalar, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole, valueCode } from '../common/checks.ts';
import { type Extent, fixedExtent, shorter } from '../common/extent.ts';
import type { Scalar } from '../common/types.ts';
import { type Columns, type Either, type Input, run } from '../readers/input.ts';
import { type Reader, within } from '../readers/reader.ts';
import { gatherEach, readMovable } from '../results/columns.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import { type ExtentOf, type Movable, type Moved, type MovedOut, resultsOf } from '../results/results.ts';
import { criteriaOf, isOneNumber, type SortKeys, sortRows } from '../sort/several-keys.ts';
import { bestIndices } from './plan.ts';

/** The options of a top-k. */
export interface TopKOptions<Out, Keys = Input<Scalar>> extends CallOptions {
  /**
   * The smallest keys are the best. By default the largest are. NaN is the worst either way. Several keys, or the members
   * of a struct or a vector, may each have their own flag.
   */
  readonly smallest?: boolean | (Keys extends Input<Scalar> ? never : readonly boolean[]) | undefined;
  /** Receives the result. It may overlap any input. */
  readonly out?: Out | undefined;
}

/** How many keys are wanted. */
export type TopKCount = number | DeviceScalar<U32>;

/** A result is counted if its input is, or if `k` is on the device. */
export type LimitedBy<I, K> = K extends number ? I : CountedArray;

function wantedOf(call: Call, keys: Extent, k: TopKCount): Extent {
  if (!kindOf(k))
    return shorter(keys, fixedExtent(Math.min(checkWhole(call, 'k', k, 0, Number.MAX_SAFE_INTEGER), keys.capacity)));
  return shorter(keys, {
    capacity: keys.capacity,
    count: wgsl`min(${valueCode(call, 'k', k)}, ${keys.count})`,
    counted: true,
  });
}

/** Gives the best keys, or with `values` the pairs. Keys of several parts are sorted in full. */
function bestItems(call: Call<TopKOptions<unknown>>, keys: SortKeys, k: TopKCount, values?: readonly [Movable]): never {
  const read = readMovable(call, 'keys', keys);
  const moved = values && readMovable(call, 'values', values[0], { keys: read });
  const live = within(read.readers[0] as Reader, moved ?? read);
  const extent = wantedOf(call, live, k);
  const shape = moved ? { keys: read.shape, values: moved.shape } : read.shape;
  const { all, finish } = resultsOf(call, shape, call.options.out, { extent, inputs: {} });
  const { smallest } = call.options;
  const rows = isOneNumber(read)
    ? bestIndices(call, live, extent, checkFlag(call, 'smallest', smallest))
    : sortRows(call, criteriaOf(call, read, live, 'smallest', smallest, false), call.scratch(u32, live.capacity));
  gatherEach([...read.readers, ...(moved?.readers ?? [])], within(rows, extent), all);
  return finish(extent.count);
}

/**
 * The `k` best keys, or all if there are fewer, best first. Of equal keys the earlier is better.
 *
 * @example
 * const worst = topK(delay, 10);
 */
export function topK<const Keys extends SortKeys, K extends TopKCount>(
  keys: Keys,
  k: K,
  options?: NoInfer<TopKOptions<MovedOut<LimitedBy<ExtentOf<Keys>, K>, Keys>, Keys>>,
): Moved<LimitedBy<ExtentOf<Keys>, K>, Keys> {
  return run([keys, k], 'topK', options as TopKOptions<unknown>, ['out', 'smallest'], (call) =>
    bestItems(call, keys, k),
  );
}

/**
 * The keys that `topK` gives, each with its value or its row of some columns. With `counting(gpu, n)` for values, those
 * are the indices.
 *
 * @example
 * const { values: worst } = topKPairs(delay, { airline, origin }, 10);
 */
export function topKPairs<const Keys extends SortKeys, Values extends Input | Columns, K extends TopKCount>(
  keys: Keys,
  values: Values,
  k: K,
  options?: NoInfer<TopKOptions<PairsOut<Keys, Values, LimitedBy<Either<ExtentOf<Keys>, ExtentOf<Values>>, K>>, Keys>>,
): PairsFor<Keys, Values, LimitedBy<Either<ExtentOf<Keys>, ExtentOf<Values>>, K>> {
  return run([keys, values, k], 'topKPairs', options as TopKOptions<unknown>, ['out', 'smallest'], (call) =>
    bestItems(call, keys, k, [values]),
  );
}
