import { type DeviceArray, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { sharedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { movedReader } from '../operators/ranks.ts';
import { launchEach } from '../passes/launch.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { type Reader, within } from '../readers/reader.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import { arrayResult, arrayResults, type OutFor, type ResultFor, type Target } from '../results/results.ts';
import { type AnySortOptions, checkOrder, SORT_OPTIONS, type SortOptions } from '../sort/sort.ts';
import { overwritten, storeOrKeep } from './gaps.ts';
import { readSegments, type Segments } from './segments.ts';
import { IN_GAP, inBits, sortSegments } from './sort-plan.ts';

/** Values move once, at the end, from their keys' origins. */
function moveValues(call: Call, values: Reader, origins: DeviceArray, target: Target): void {
  const [from, to] = values.type.kind === 'scalar' ? [movedReader(values), inBits(target)] : [values, target];
  const statements = wgsl`
    let origin = ${origins}[index];
    ${storeOrKeep(to, from, wgsl`origin != ${u32(IN_GAP)}`, from.item(wgsl`origin`))}`;
  launchEach(call, 'moveValues', values, statements, { overwrites: overwritten(target) });
}

/**
 * Sorts each segment as `sort` does. Gaps between segments keep what `out` held, or without `out` the input's items.
 *
 * @example
 * const sortedRows = segmentedSort(matrix, { length: 100 });
 */
export function segmentedSort<Keys extends Input<Scalar>>(
  keys: Keys,
  segments: Segments,
  options?: SortOptions<Keys, OutFor<Keys, Keys['type']>>,
): ResultFor<Keys, Keys['type']> {
  return run([keys, segments], 'segmentedSort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const bounds = readSegments(call, segments, extent);
    const plan = { extent, inputs: { keys, ...bounds.inputs }, overwritable: 'keys' };
    const result = arrayResult(call, keys.type, call.options.out, plan);
    sortSegments(call, { order: checkOrder(call, keys.type), keys: extent, segments: bounds, keysOut: result });
    return result.finish(extent.count) as never;
  });
}

/**
 * Sorts each segment as `sortPairs` does. Gaps between segments keep what `out` held, or without `out` the input's
 * items.
 *
 * @example
 * const { keys, values } = segmentedSortPairs(prices, ids, { length: 100 });
 */
export function segmentedSortPairs<Keys extends Input<Scalar>, Values extends Input>(
  keys: Keys,
  values: Values,
  segments: Segments,
  options?: SortOptions<Keys, NoInfer<PairsOut<Keys, Values>>>,
): PairsFor<Keys, Values> {
  return run([keys, values, segments], 'segmentedSortPairs', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const read = { keys: readInput(call, 'keys', keys, SCALARS), values: readInput(call, 'values', values) };
    const extent = within(read.keys, sharedExtent(call, read));
    const bounds = readSegments(call, segments, extent);
    const plan = { extent, inputs: { keys, values, ...bounds.inputs }, overwritable: { keys: 'keys' } };
    const { targets, finish } = arrayResults(call, { keys: keys.type, values: values.type }, call.options.out, plan);
    const [order, origins] = [checkOrder(call, keys.type), call.scratch(u32, extent.capacity)];
    sortSegments(call, { order, keys: extent, segments: bounds, keysOut: targets.keys, origins });
    moveValues(call, within(read.values, extent), origins, targets.values);
    return finish(extent.count) as never;
  });
}
