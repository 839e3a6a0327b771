// One pass of OneSweep (Adinets and Merrill, 2022): a workgroup orders a tile by one digit in workgroup memory, looks
// back for where each digit's run goes, and writes the runs out.
import type { Context, Kernel } from '@gridlaunch/launch-core';
import { unconfined } from '@gridlaunch/launch-core/abi';
import { defineKernel, wgsl } from '../common/bare.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { SortPolicy } from '../tuning/policies.ts';
import { carefulScatterCode } from './careful-scatter.wgsl.ts';
import { digitLookBackCode } from './digit-look-back.wgsl.ts';
import { type PassItems, passParams } from './pass-items.wgsl.ts';
import { passTileCode } from './pass-tile.wgsl.ts';
import { rankingCode } from './ranking.wgsl.ts';
import { bareWriteOutCode, taggedWriteOutCode } from './write-out.wgsl.ts';

export function passKernel(gpu: Context, policy: SortPolicy, items: PassItems): Kernel {
  const passTile = passTileCode(gpu, policy, items);
  const lookBack = digitLookBackCode(passTile, policy, tuningOf(gpu).faults?.stall);
  const writeOut = items.areBare ? bareWriteOutCode(passTile, lookBack) : taggedWriteOutCode(passTile, lookBack, items);
  const code = wgsl`
    ${rankingCode(passTile, lookBack, writeOut, traitsOf(gpu).subgroups)}
    ${carefulScatterCode(passTile)}

    fn drawTicket() -> u32 {
      if (thread != 0) { return 0; }
      return atomicAdd(&state[recordOf(step)], 1);
    }

    fn drawNext(takesMore: bool) -> u32 {
      if (takesMore) { return drawTicket(); }
      return tileCount();
    }

    // Sorts the tile that is loaded. Returns the next ticket, which is past the last unless the workgroup takes more.
    fn sortTile(tile: u32, copies: bool, takesMore: bool) -> u32 {
      let live = min(TILE, keyCount() - tile * TILE);
      var entries: array<u32, KEYS>;
      var farthest = 0u;
      for (var round = 0u; round < KEYS; round++) {
        entries[round] = rankOfNumber(keyWord(loaded[round]));
        farthest = max(farthest, entries[round] - LOWEST);
      }
      var missed = false;
      if (live < TILE || farthest > ~LOWEST - LOWEST) {
        atomicStore(&isUnusual, 1);
        for (var round = 0u; round < KEYS; round++) {
          let key = numberOf(entries[round]);
          missed |= isLost(key);
          entries[round] = select(FILLER, rankOf(key), positionOf(tile, round) < live);
        }
      }
      for (var round = 0u; round < KEYS; round++) { entries[round] = entryOf(entries[round], positionOf(tile, round)); }
      let ticket = drawNext(takesMore);
      beginWalks(select(tile, 0, copies));
      var runs: Runs;
      if (copies) {
        for (var round = 0u; round < KEYS; round++) { atomicStore(&stage[positionOf(tile, round)], entries[round]); }
      } else {
        runs = rankTile(tile, entries);
      }
      if (thread == 0) { atomicStore(&stage[TILE], FILLER); }
      var next = tileCount();
      if (TAKES_TURNS) { next = workgroupBroadcast(ticket); }
      upcoming = next % ONE_DIGIT;
      missed |= writeTile(tile, live, runs, copies);
      if (workgroupMax(u32(missed)) == 0) { return next; }

      // The second scatter goes to the same places as the first, and must land after it.
      storageBarrier();
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) { atomicAdd(&digitOffsets[ownDigit(own)], runs[own].start); }
      }
      scatterCarefully(tile * TILE, live);
      workgroupBarrier();
      return next;
    }

    // The stand-in counts a tile's digits, and then scatters it carefully. It gives the next ticket, as sortTile does.
    fn sortTileSimply(tile: u32, takesMore: bool) -> u32 {
      let live = min(TILE, keyCount() - tile * TILE);
      countDigitsOf(tile * TILE, live);
      var runs: Runs;
      for (var own = 0u; own < OWN_DIGITS; own++) {
        if (!ownsDigits()) { continue; }
        runs[own].count = atomicExchange(&digitOffsets[ownDigit(own)], 0);
        publish(tile, ownDigit(own), OWN_TOTAL, runs[own].count);
      }
      beginWalks(tile);
      findDigitOffsets(tile, runs, false);
      scatterCarefully(tile * TILE, live);
      return workgroupBroadcast(drawNext(takesMore));
    }

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= tileCount()) { return; }
      var ticket = workgroupBroadcast(drawTicket());
      if (ticket % ONE_DIGIT >= tileCount()) { return; }
      upcoming = ticket % ONE_DIGIT;
      if (!IS_STAND_IN) { loadUpcoming(); }
      enterStep(step);
      loadDigitStarts();
      loop {
        let takesMore = TAKES_TURNS && t.workgroupCount.x < tileCount();
        if (IS_STAND_IN) {
          ticket = sortTileSimply(ticket % ONE_DIGIT, takesMore);
        } else {
          ticket = sortTile(ticket % ONE_DIGIT, ticket >= ONE_DIGIT, takesMore);
        }
        if (!TAKES_TURNS || ticket % ONE_DIGIT >= tileCount()) { break; }
        clearCounters();
        if (thread == 0) { atomicStore(&isUnusual, 0); }
        for (var digit = thread; digit < RADIX; digit += THREADS) { atomicStore(&digitOffsets[digit], 0); }
        workgroupBarrier();
      }
    }`;
  return defineKernel({ name: 'sortPass', params: passParams(items), code: unconfined(code) });
}
