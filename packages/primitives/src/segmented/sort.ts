import { type DataType, type DeviceArray, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { orderCode } from '../operators/order.wgsl.ts';
import { launchEach } from '../passes/launch.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { indexedReader, type Reader, within } from '../readers/reader.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import { arrayResult, arrayResults, type OutFor, type ResultFor, type Target } from '../results/results.ts';
import { storeResult } from '../results/store-result.ts';
import { type AnySortOptions, checkOrder, SORT_OPTIONS, type SortOptions } from '../sort/sort.ts';
import type { TopKOptions } from '../top-k/top-k.ts';
import { overwritten, storeOrKeep } from './gaps.ts';
import { type PerSegment, readSegments, type Segments } from './segments.ts';
import { IN_GAP, sortSegments } from './sort-plan.ts';

/** Values move once, at the end, from their keys' origins. */
function moveValues(call: Call, values: Reader, origins: DeviceArray, target: Target): void {
  const statements = wgsl`
    let origin = ${origins}[index];
    ${storeOrKeep(target, values, wgsl`origin != ${u32(IN_GAP)}`, values.item(wgsl`origin`))}`;
  launchEach(call, 'moveValues', values, statements, { overwrites: overwritten(target) });
}

/** `sort` of each segment. Gaps keep what `out` held, or without `out` the input's items. */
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

/** `sortPairs` of each segment. Gaps keep what `out` held, or without `out` the input's items. */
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

/** An expression for the value that `min` or `max` gives for no items. WGSL has no constant for infinity. */
function worstOf(type: DataType, smallest: boolean): Fragment {
  const code = wgsl`${orderCode(type)} return bitcast<${type}>(bitsOf(select(LOWEST, HIGHEST, smallest > 0)));`;
  return wgsl`${deviceFn({ name: 'worst', params: { smallest: u32 }, returns: type, code })}(${u32(Number(smallest))})`;
}

/**
 * `k` items for each segment: what `topK` gives for it. A shorter segment's are padded with the worst value of the
 * type, which for floats is an infinity.
 */
export function segmentedTopK<T extends Scalar, S extends Segments>(
  keys: Input<T>,
  segments: S,
  k: number,
  options?: NoInfer<TopKOptions<OutFor<PerSegment<S>, T>>>,
): ResultFor<PerSegment<S>, T> {
  return run([keys, segments, k], 'segmentedTopK', options as TopKOptions<unknown>, ['out', 'smallest'], (call) => {
    const items = readInput(call, 'keys', keys, SCALARS);
    const bounds = readSegments(call, segments, items);
    const smallest = checkFlag(call, 'smallest', call.options.smallest);
    const each = u32(checkWhole(call, 'k', k));
    const capacity = checkWhole(call, 'k times the number of segments', k * bounds.capacity);
    const order = { descending: !smallest, beginBit: 0, endBit: 8 * keys.type.size };
    const sorted = call.scratch(keys.type, items.capacity);
    sortSegments(call, {
      order,
      keys: items,
      segments: bounds,
      keysOut: { items: sorted, given: undefined, held: undefined },
    });
    const code = wgsl`
      ${bounds.bounds(wgsl`index / ${each}`)}
      if (index % ${each} >= end - begin) { return ${worstOf(keys.type, smallest)}; }
      return ${sorted}[begin + index % ${each}];`;
    const best = deviceFn({ name: 'best', params: { index: u32 }, returns: keys.type, code });
    const extent = { capacity, count: wgsl`${bounds.count} * ${each}`, counted: bounds.counted };
    return storeResult(
      call,
      indexedReader(keys.type, extent, (index) => wgsl`${best}(${index})`),
      { keys, ...bounds.inputs },
    );
  });
}
