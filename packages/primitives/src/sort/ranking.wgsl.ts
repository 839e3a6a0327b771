// Orders a tile's entries by their digits, in workgroup memory.
//
// A key's slot comes from one atomic on its row's counter for its digit. That is stable only if a row's atomics take
// effect in lane order, which WGSL does not promise. So the write-out checks the order, and a tile that fails is
// scattered again carefully. The counts hold either way, so no other tile is affected.

import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { DigitLookBackCode } from './digit-look-back.wgsl.ts';
import type { PassTileCode } from './pass-tile.wgsl.ts';
import type { WriteOutCode } from './write-out.wgsl.ts';

/**
 * Declares `rankTile(tile, entries)`, which needs the counters at zero, and `clearCounters()`. The write-out says what
 * an entry is, and the look-back publishes the counts. `expectsRuns` adds a quicker way for tiles in which
 * equal keys lie together, as they do after the first few of many passes.
 */
export function rankingCode(
  passTile: PassTileCode,
  lookBack: DigitLookBackCode,
  writeOut: WriteOutCode,
  expectsRuns: boolean,
): Fragment {
  return wgsl`
    ${passTile}
    ${lookBack}
    ${writeOut}
    ${constants({ EXPECTS_RUNS: expectsRuns })}
    // This is set if one digit has much of the tile.
    var<workgroup> isSkewed: atomic<u32>;

    fn advanceCounter(entry: u32, step: u32) -> u32 {
      return atomicAdd(&stage[thread % THREADS / ROW_LANES * RADIX + digitIn(entry) % RADIX], step);
    }

    fn clearCounters() {
      const ROUNDS = (ROWS * RADIX + THREADS - 1) / THREADS;
      for (var round = 0u; round < ROUNDS; round++) { atomicStore(&stage[round * THREADS + thread % THREADS], 0); }
      if (EXPECTS_RUNS && thread == 0) { atomicStore(&isSkewed, 0); }
    }

    // Publishes the tile's counts, and turns each row's counter into the slot of the row's first key of that digit.
    fn layOutRuns(tile: u32) -> Runs {
      let firstDigit = ownDigit(0) % RADIX;
      var runs: Runs;
      var total = 0u;
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) {
          for (var row = 0u; row < ROWS; row++) { runs[own].count += atomicLoad(&stage[row * RADIX + firstDigit + own]); }
          publish(tile, ownDigit(own), OWN_TOTAL, runs[own].count);
          total += runs[own].count;
          if (EXPECTS_RUNS && runs[own].count > TILE / 8) { atomicStore(&isSkewed, 1); }
        }
      }
      var slot = workgroupScan(total).before;
      assert(slot + total <= TILE, "ranked %u keys in a tile of %u", slot + total, TILE);
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) {
          runs[own].start = slot;
          for (var row = 0u; row < ROWS; row++) {
            let inRow = atomicLoad(&stage[row * RADIX + firstDigit + own]);
            atomicStore(&stage[row * RADIX + firstDigit + own], slot);
            slot += inRow;
          }
        }
      }
      return runs;
    }

    fn rankTile(tile: u32, entries: array<u32, KEYS>) -> Runs {
      for (var round = 0u; round < KEYS; round++) { _ = advanceCounter(entries[round], 1); }
      workgroupBarrier();
      let runs = layOutRuns(tile);
      workgroupBarrier();
      // Given a constant step, NVIDIA's compiler first asks at each key whether all lanes have the same counter, and then
      // makes one atomic of them. That pays only in a skewed tile, so the others hide their step from it.
      var slots: array<u32, KEYS>;
      if (EXPECTS_RUNS && atomicLoad(&isSkewed) != 0) {
        for (var round = 0u; round < KEYS; round++) { slots[round] = advanceCounter(entries[round], 1); }
      } else {
        let one = u32(thread < keyCount() + THREADS);
        for (var round = 0u; round < KEYS; round++) { slots[round] = advanceCounter(entries[round], one); }
      }
      pollAhead();
      workgroupBarrier();
      for (var round = 0u; round < KEYS; round++) { atomicStore(&stage[slots[round]], entries[round]); }
      return runs;
    }`;
}
