// Counts the items that are marked, and hands each item on with the count before it. Neighbouring threads take
// neighbouring items, so their stores are neighbours too. A row of threads takes a strip of items in each round. Their
// marks then change hands, for one thread to have each strip's as the bits of a word.
import { type Context, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { tileGridCode } from '../collectives/tile.wgsl.ts';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { constants, unrolled } from '../common/constants.ts';
import type { Fold } from '../operators/monoid.ts';
import { sumFold } from '../operators/sums.ts';
import type { TileShape } from '../tuning/policies.ts';
import { carryCode } from './carry.ts';
import { atEndCode, type Emitting } from './emit.wgsl.ts';
import { scanMainCode } from './scan.wgsl.ts';

/** The items of a strip, where there are as many threads. A thread can take no more than that. */
export const STRIP_LANES = 32;

/** `isMarked` is an expression of the item `x` and its `index`. */
export function marksFold(isMarked: Fragment): Fold {
  return { ...sumFold(u32, u32), lift: wgsl`u32(${isMarked})` };
}

/** The job's fold is a `marksFold`, and its `emit` gets no `after`. */
export function marksCode(
  gpu: Context,
  shape: TileShape,
  { reader, fold, emit, atEnd, carry }: Emitting,
  prefixes: Fragment,
): Fragment {
  const rounds = 4 * shape.quads;
  return wgsl`
    ${workgroupScanCode(gpu, shape.threads, fold.monoid)}
    ${tileGridCode(shape, reader)}
    ${prefixes}
    ${carryCode(carry)}
    ${scanMainCode()}
    ${constants({ STRIP: Math.min(STRIP_LANES, shape.threads), ROUNDS: rounds })}

    struct Strip { marks: u32, before: u32 }
    // For each thread, a bit for each round.
    var<workgroup> threadMarks: array<u32, THREADS>;
    var<workgroup> strips: array<Strip, THREADS>;
    var<private> items: array<Item, ROUNDS>;
    var<private> rowStart: u32;
    var<private> liveRounds: u32;
    var<private> ownMarks: u32;

    fn indexOf(round: u32) -> u32 { return rowStart + thread % STRIP + round * STRIP; }
    fn itemAt(index: u32) -> Item { return ${reader.item(wgsl`index`)}; }
    fn markOf(x: Item, index: u32) -> u32 { return ${fold.lift as Fragment}; }

    fn loadRound(round: u32) { items[round] = itemAt(indexOf(round)); }
    fn loadLiveRound(round: u32) { items[round] = itemAt(min(indexOf(round), itemCount() - 1)); }

    fn markRound(round: u32) {
      if (round < liveRounds) { ownMarks |= markOf(items[round], indexOf(round)) << round; }
    }

    fn emitRound(round: u32) {
      let strip = strips[thread % THREADS / STRIP * STRIP + round % ROUNDS];
      let bit = 1u << (thread % STRIP);
      let x = items[round];
      let index = indexOf(round);
      let isLive = round < liveRounds;
      let own = u32((strip.marks & bit) != 0);
      let before = strip.before + countOneBits(strip.marks & (bit - 1));
      ${emit}
    }

    fn foldOtherTile(tile: u32) -> u32 {
      var count = 0u;
      for (var index = 4 * TILE_QUADS * tile + thread; index < 4 * TILE_QUADS * (tile + 1); index += THREADS) {
        count += markOf(itemAt(index), index);
      }
      return workgroupScan(count).total;
    }

    fn scanTile(tile: u32) {
      let lane = thread % STRIP;
      let firstOfRow = thread % THREADS / STRIP * STRIP;
      rowStart = (tile * THREADS + firstOfRow) * ROUNDS;
      // The branch also keeps a compiler from spacing the loads out to save registers.
      if (rowStart + ROUNDS * STRIP <= itemCount()) {
        ${unrolled('loadRound', rounds)}
      } else {
        ${unrolled('loadLiveRound', rounds)}
      }
      liveRounds = (itemCount() - min(indexOf(0), itemCount()) + STRIP - 1) / STRIP;
      ownMarks = 0;
      ${unrolled('markRound', rounds)}
      threadMarks[firstOfRow + lane] = ownMarks;
      workgroupBarrier();

      var marks = 0u;
      for (var other = 0u; other < STRIP; other++) { marks = (marks >> 1) | ((threadMarks[firstOfRow + other] >> lane) << 31); }
      marks >>= 32 - STRIP;
      let scanned = workgroupScan(countOneBits(marks));
      announce(tile, scanned.total);
      let prefix = carriedPrefix(tile, scanned.total);
      strips[firstOfRow + lane] = Strip(marks, prefix + scanned.before);
      workgroupBarrier();

      ${unrolled('emitRound', rounds)}
      ${atEndCode(atEnd)}
    }`;
}
