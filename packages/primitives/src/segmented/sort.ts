// Segments are sorted all at once, by radix: by their keys, and then stably by the number of their segment or gap.
import { type DataType, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { arrayReader, indexedReader, type Reader, within } from '../collectives/reader.ts';
import { checkFlag, checkWhole } from '../common/checks.ts';
import { joined } from '../common/constants.ts';
import { sharedExtent } from '../common/extent.ts';
import { type Input, readInput, run } from '../common/input.ts';
import { launchEach } from '../common/launch.ts';
import { arrayResult, arrayResults, type OutFor, type ResultFor, type Target } from '../common/results.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { storeResult } from '../move/transform.ts';
import { orderCode } from '../operators/order.wgsl.ts';
import { sumFold } from '../operators/sums.ts';
import { scanInto } from '../scan/plan.ts';
import {
  type AnySortOptions,
  checkOrder,
  type PairsFor,
  type PairsOut,
  SORT_OPTIONS,
  type SortOptions,
} from '../sort/sort.ts';
import type { TopKOptions } from '../top-k/top-k.ts';
import { overwritten, storeOrKeep } from './gaps.ts';
import { marksOf, type PerSegment, readSegments, type SegmentReader, type Segments } from './segments.ts';
import { type Digits, digitsOfKeys, sortedOrder } from './sorted-order.ts';

interface Sorted {
  /** For each place, the index of the item that belongs there. */
  readonly order: Reader;
  /** Odd within a segment. */
  readonly groups: Reader;
}

function sortWithin(call: Call, keys: Reader, segments: SegmentReader, digits: readonly Digits[]): Sorted {
  const numbers = call.scratch(u32, keys.capacity);
  scanInto(call, { reader: marksOf(call, segments, keys), fold: sumFold(u32, u32), inclusive: true }, numbers, true);
  const groups = within(arrayReader(numbers), keys);
  const endBit = 32 - Math.clz32(Math.min(2 * Math.min(segments.capacity, keys.capacity), 2 ** 31));
  return { groups, order: sortedOrder(call, [...digits, { words: groups, beginBit: 0, endBit }]) };
}

function sortInto(
  call: Call<AnySortOptions>,
  keys: Reader,
  segments: SegmentReader,
  moves: readonly (readonly [Reader, Target])[],
): void {
  const { order, groups } = sortWithin(call, keys, segments, digitsOfKeys(keys, checkOrder(call, keys.type)));
  const stores = moves.map(([items, target]) => storeOrKeep(target, items, wgsl`isCovered`, items.item(wgsl`origin`)));
  const statements = wgsl`
    let isCovered = ${groups.item(wgsl`index`)} % 2 == 1;
    let origin = ${order.item(wgsl`index`)};
    ${joined(stores)}`;
  launchEach(call, 'orderSegments', keys, statements, {
    overwrites: overwritten(...moves.map(([, target]) => target)),
  });
}

/** `sort` of each segment. Gaps keep what `out` held, or without `out` the input's items. */
export function segmentedSort<Keys extends Input<Scalar>>(
  keys: Keys,
  segments: Segments,
  options?: SortOptions<Keys, OutFor<Keys, Keys['type']>>,
): ResultFor<Keys, Keys['type']> {
  return run(keys, 'segmentedSort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const bounds = readSegments(call, segments, extent);
    const result = arrayResult(call, keys.type, call.options.out, { extent, inputs: { keys, ...bounds.inputs } });
    sortInto(call, extent, bounds, [[extent, result]]);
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
  return run(keys, 'segmentedSortPairs', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const read = { keys: readInput(call, 'keys', keys, SCALARS), values: readInput(call, 'values', values) };
    const extent = within(read.keys, sharedExtent(call, read));
    const bounds = readSegments(call, segments, extent);
    const plan = { extent, inputs: { keys, values, ...bounds.inputs } };
    const { targets, finish } = arrayResults(call, { keys: keys.type, values: values.type }, call.options.out, plan);
    sortInto(call, extent, bounds, [
      [extent, targets.keys],
      [read.values, targets.values],
    ]);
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
  return run(keys, 'segmentedTopK', options as TopKOptions<unknown>, ['out', 'smallest'], (call) => {
    const items = readInput(call, 'keys', keys, SCALARS);
    const bounds = readSegments(call, segments, items);
    const smallest = checkFlag(call, 'smallest', call.options.smallest);
    const each = u32(checkWhole(call, 'k', k));
    const capacity = checkWhole(call, 'k times the number of segments', k * bounds.capacity);
    const { order } = sortWithin(
      call,
      items,
      bounds,
      digitsOfKeys(items, { descending: !smallest, beginBit: 0, endBit: 8 * keys.type.size }),
    );
    const code = wgsl`
      ${bounds.bounds(wgsl`index / ${each}`)}
      if (index % ${each} >= end - begin) { return ${worstOf(keys.type, smallest)}; }
      return ${items.item(order.item(wgsl`begin + index % ${each}`))};`;
    const best = deviceFn({ name: 'best', params: { index: u32 }, returns: keys.type, code });
    const extent = { capacity, count: wgsl`${bounds.count} * ${each}`, counted: bounds.counted };
    return storeResult(
      call,
      indexedReader(keys.type, extent, (index) => wgsl`${best}(${index})`),
      { keys, ...bounds.inputs },
    );
  });
}
