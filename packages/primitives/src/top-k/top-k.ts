import { type CallOptions, type CountedArray, type DeviceScalar, type U32, wgsl } from '@gridlaunch/launch-core';
import { type Call, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole, valueCode } from '../common/checks.ts';
import { type Extent, fixedExtent, sharedExtent, shorter } from '../common/extent.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Either, type Input, readInput, run } from '../readers/input.ts';
import { gatherReader, within } from '../readers/reader.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import { arrayResult, arrayResults, type OutFor, type ResultFor } from '../results/results.ts';
import { bestIndices } from './plan.ts';

export interface TopKOptions<Out> extends CallOptions {
  /** The smallest keys are the best. By default the largest are. NaN is the worst either way. */
  readonly smallest?: boolean | undefined;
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

/** The `k` best keys, or all if there are fewer, best first. Of equal keys the earlier is better. */
export function topK<Keys extends Input<Scalar>, K extends TopKCount>(
  keys: Keys,
  k: K,
  options?: NoInfer<TopKOptions<OutFor<LimitedBy<Keys, K>, Keys['type']>>>,
): ResultFor<LimitedBy<Keys, K>, Keys['type']> {
  return run([keys, k], 'topK', options as TopKOptions<unknown>, ['out', 'smallest'], (call) => {
    const reader = readInput(call, 'keys', keys, SCALARS);
    const extent = wantedOf(call, reader, k);
    const result = arrayResult(call, keys.type, call.options.out, { extent, inputs: { keys } });
    const indices = bestIndices(call, reader, extent, checkFlag(call, 'smallest', call.options.smallest));
    writeItems(call, gatherReader(reader, indices), result.items);
    return result.finish(extent.count) as never;
  });
}

/** The keys that `topK` gives, each with its value. With `counting(gpu, n)` for values, those are the indices. */
export function topKPairs<Keys extends Input<Scalar>, Values extends Input, K extends TopKCount>(
  keys: Keys,
  values: Values,
  k: K,
  options?: NoInfer<TopKOptions<PairsOut<Keys, Values, LimitedBy<Either<Keys, Values>, K>>>>,
): PairsFor<Keys, Values, LimitedBy<Either<Keys, Values>, K>> {
  return run([keys, values, k], 'topKPairs', options as TopKOptions<unknown>, ['out', 'smallest'], (call) => {
    const read = { keys: readInput(call, 'keys', keys, SCALARS), values: readInput(call, 'values', values) };
    const live = within(read.keys, sharedExtent(call, read));
    const extent = wantedOf(call, live, k);
    const types = { keys: keys.type, values: values.type };
    const { targets, finish } = arrayResults(call, types, call.options.out, { extent, inputs: { keys, values } });
    const indices = bestIndices(call, live, extent, checkFlag(call, 'smallest', call.options.smallest));
    writeItems(call, gatherReader(read.keys, indices), targets.keys.items);
    writeItems(call, gatherReader(read.values, indices), targets.values.items);
    return finish(extent.count) as never;
  });
}
