// Stable merging and sorting by comparisons, with merge path (Green, McColl and Bader, 2012): a binary search tells
// each thread where in two runs its share of their merge begins. Only live items are ever compared.
import type { DeviceFn, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { ExchangeCode } from './exchange.wgsl.ts';

/**
 * Fences divide a tile into parts that are sorted apart.
 *
 * - `hasFenceBefore(step)` is about the thread's own items.
 * - All threads call `meetRuns(threads)` before runs of so many threads merge. It says if the thread's items can move.
 * - `mayPass(b, a)` then says that no fence is between a slot of the second run and one of the first.
 */
export type FencesCode = Declares<'hasFenceBefore' | 'meetRuns' | 'mayPass'>;

function noFencesCode(): FencesCode {
  return wgsl`
    fn hasFenceBefore(step: u32) -> bool { return false; }
    fn meetRuns(threads: u32) -> bool { return true; }
    fn mayPass(b: u32, a: u32) -> bool { return true; }` as FencesCode;
}

/**
 * Declares `mergeRuns(begin, middle, end, shorter)` and `sortItems(live)`. With `tracked`, the thread's `origins`
 * tell where its `items` came from.
 */
export function workgroupSortCode(
  exchange: ExchangeCode,
  less: DeviceFn,
  tracked: boolean,
  fences = noFencesCode(),
): Fragment {
  return wgsl`
    ${exchange}
    ${fences}
    ${constants({ TRACKED: tracked })}
    var<workgroup> tileOrigins: array<u32, ${tracked ? wgsl`TILE + 1` : wgsl`1`}>;
    var<private> origins: array<u32, ITEMS>;

    // The caller must follow this with a barrier.
    fn writeOrigins() {
      if (!TRACKED) { return; }
      for (var step = 0u; step < ITEMS; step++) { tileOrigins[thread % THREADS * ITEMS + step] = origins[step]; }
    }

    // How many of the merge's first outputs come from the first run, where the shorter run has at most so many items.
    // With a known number of steps, each takes half the instructions.
    fn takenInTile(begin: u32, middle: u32, end: u32, outputs: u32, most: u32) -> u32 {
      const STEPS = firstLeadingBit(TILE) + 1;
      var a = begin + outputs - min(outputs, end - middle);
      let last = min(begin + outputs, middle);
      for (var step = 0u; step < STEPS; step++) {
        let stride = 1u << (STEPS - 1 - step);
        if (stride > most) { continue; }
        let probe = a + stride - 1;
        let b = begin + middle + outputs - 1 - probe;
        var takes = probe < last;
        if (takes) { takes = !(mayPass(b, probe) && ${less}(tileItems[b], tileItems[probe])); }
        if (takes) { a = probe + 1; }
      }
      return a - begin;
    }

    // Gives the thread its share of the merge of two runs of tileItems. The origins are slots of those.
    fn mergeRuns(begin: u32, middle: u32, end: u32, shorter: u32) {
      let outputs = min(thread * ITEMS, end) - begin;
      let taken = takenInTile(begin, middle, end, outputs, shorter);
      var a = begin + taken;
      var b = middle + outputs - taken;
      var itemA = tileItems[a];
      var itemB = tileItems[b];
      for (var step = 0u; step < ITEMS; step++) {
        var takesB = b < end;
        if (takesB & (a < middle)) { takesB = mayPass(b, a) && ${less}(itemB, itemA); }
        let slot = min(select(a, b, takesB), TILE - 1);
        let next = tileItems[slot + 1];
        origins[step] = slot;
        if (takesB) {
          items[step] = itemB;
          itemB = next;
          b++;
        } else {
          items[step] = itemA;
          itemA = next;
          a++;
        }
      }
    }

    fn orderNeighbours(step: u32, live: u32) {
      let first = items[step];
      let second = items[step + 1];
      var swaps = (thread * ITEMS + step + 1 < live) & !hasFenceBefore(step + 1);
      if (swaps) { swaps = ${less}(second, first); }
      if (swaps) {
        items[step] = second;
        items[step + 1] = first;
        let origin = origins[step];
        origins[step] = origins[step + 1];
        origins[step + 1] = origin;
      }
    }

    // Sorts the first live items of all the threads. Each sorts its own by swapping neighbours, and then runs double.
    fn sortItems(live: u32) {
      for (var step = 0u; step < ITEMS; step++) { origins[step] = thread * ITEMS + step; }
      for (var sweep = 0u; sweep < (ITEMS + 1) / 2; sweep++) {
        for (var pair = 0u; pair < ITEMS / 2; pair++) { orderNeighbours(2 * pair, live); }
        for (var pair = 0u; pair < (ITEMS - 1) / 2; pair++) { orderNeighbours(2 * pair + 1, live); }
      }
      for (var threads = 1u; threads < THREADS; threads *= 2) {
        writeTile();
        if (TRACKED) {
          writeOrigins();
          workgroupBarrier();
        }
        if (meetRuns(threads)) {
          let begin = (thread & ~(2 * threads - 1)) * ITEMS;
          let width = threads * ITEMS;
          mergeRuns(min(begin, live), min(begin + width, live), min(begin + 2 * width, live), width);
          if (TRACKED) {
            for (var step = 0u; step < ITEMS; step++) { origins[step] = tileOrigins[origins[step]]; }
          }
        }
      }
    }`;
}
