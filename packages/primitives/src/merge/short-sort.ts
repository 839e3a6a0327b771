// A stable sort by one workgroup, in one dispatch. It sorts each tile into scratch, and a key's place is then its place
// in its tile, plus what a search finds before it in each other tile. All is read before any is written, so it can work
// in place.
import type { Fragment } from '@gridlaunch/launch-core';
import { type BoundParam, bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { widened } from '../common/types.ts';
import { launch } from '../passes/launch.ts';
import { longestBound } from '../readers/pieces.ts';
import type { Reader } from '../readers/reader.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { maxShortLength } from '../tuning/short.ts';
import { type MergeStep, sortTileCode } from './merge.wgsl.ts';
import { detailsOf } from './plan.ts';
import { shortSortPolicy } from './policy.ts';

function shortSortCode(
  call: Call,
  shape: ExchangeShape,
  { less, keys, values, keysOut, valuesOut }: MergeStep,
): Fragment {
  const keptOf = ({ type }: Reader): BoundParam => bindArray(call.scratch(widened(type), keys.capacity), 'inout');
  const [keptKeys, keptValues] = [keptOf(keys), values && keptOf(values)];
  const keepValue =
    values && keptValues
      ? wgsl`let origin = first + tileOrigins[slot]; ${keptValues}[first + slot] = ${values.item(wgsl`origin`)};`
      : wgsl``;
  const store = wgsl`${keptKeys}[first + slot] = x; ${keepValue}`;
  return wgsl`
    ${sortTileCode(call.context, shape, { less, keys, tracked: values !== undefined, store })}

    fn liveFrom(first: u32) -> u32 { return min(TILE, ${keys.count} - first); }
    fn sortedKey(first: u32, round: u32) -> Item { return ${keptKeys}[first + min(round * THREADS + thread, liveFrom(first) - 1)]; }

    // How many of tileItems go before the key. Equal ones do if their tile is the earlier.
    fn countBefore(key: Item, live: u32, isEarlier: bool) -> u32 {
      var count = 0u;
      for (var step = 1u << firstLeadingBit(TILE); step > 0; step /= 2) {
        let other = tileItems[min(count + step, live) - 1];
        if (count + step <= live && select(${less}(other, key), !${less}(key, other), isEarlier)) { count += step; }
      }
      return count;
    }

    fn placeTile(first: u32) {
      var places: array<u32, ITEMS>;
      for (var round = 0u; round < ITEMS; round++) { items[round] = sortedKey(first, round); }
      for (var other = 0u; other < ${keys.count}; other += TILE) {
        if (other == first) { continue; }
        workgroupBarrier();
        for (var round = 0u; round < ITEMS; round++) { tileItems[round * THREADS + thread] = sortedKey(other, round); }
        workgroupBarrier();
        for (var round = 0u; round < ITEMS; round++) { places[round] += countBefore(items[round], liveFrom(other), other < first); }
      }
      for (var round = 0u; round < ITEMS; round++) {
        let slot = round * THREADS + thread;
        if (slot < liveFrom(first)) {
          ${keysOut ? wgsl`${bindArray(keysOut, 'output')}[places[round] + slot] = items[round];` : wgsl``}
          ${valuesOut && keptValues ? wgsl`${bindArray(valuesOut, 'output')}[places[round] + slot] = ${keptValues}[first + slot];` : wgsl``}
        }
      }
    }

    fn main(t: Thread) {
      enter(t);
      for (var first = 0u; first < ${keys.count}; first += TILE) {
        sortTile(first, liveFrom(first));
        storeTile(first, liveFrom(first));
        workgroupBarrier();
      }
      storageBarrier();
      for (var first = 0u; first < ${keys.count}; first += TILE) { placeTile(first); }
    }`;
}

/** Whether one workgroup should sort these, and its scratch can be bound. */
export function isShort({ context }: Call, keys: Reader, values?: Reader): boolean {
  const itemBytes = Math.max(4, keys.type.stride, values?.type.stride ?? 0);
  return keys.capacity <= Math.min(maxShortLength(context), longestBound(context, itemBytes));
}

/**
 * Sorts in one workgroup. The time grows with the square of the number of tiles. `less` must be a strict weak order.
 */
export function sortShort(call: Call, step: MergeStep): void {
  const { keys, values } = step;
  const shape = shortSortPolicy(call, keys.type, values !== undefined);
  launch(
    call,
    'sortShort',
    { workgroups: Math.min(1, keys.capacity), workgroupSize: shape.threads },
    shortSortCode(call, shape, step),
    detailsOf(shape, step),
  );
}
