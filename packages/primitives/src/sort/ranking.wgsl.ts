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
 * Atomics on one counter wait for each other, so the keys of a skewed tile's commonest digit are counted by ballots. These
 * statements give `slots` to all the `entries` of such a tile, if each row is one whole subgroup.
 */
function skewedStatements(): Fragment {
  return wgsl`
    let isWhole = misplacedThreads() == 0 && LANES == ROW_LANES && laneCount() == LANES;
    let skew = workgroupBroadcast(select(0, atomicLoad(&commonest), isWhole));
    if (skew > 0) {
      var next = atomicLoad(&stage[thread / ROW_LANES * RADIX + skew % RADIX]);
      for (var round = 0u; round < KEYS; round++) {
        let isCommon = digitIn(entries[round]) == skew % RADIX;
        let lanes = subgroupBallot(isCommon).x << (32 - LANES);
        slots[round] = next + countOneBits(lanes & ((1u << (32 - LANES + laneId())) - 1));
        next += countOneBits(lanes);
        if (!isCommon) { slots[round] = advanceCounter(entries[round], one); }
      }
      return slots;
    }`;
}

/**
 * Declares `rankTile(tile, entries)`, which needs the counters at zero, and `clearCounters()`. The write-out says what
 * an entry is, and the look-back publishes the counts.
 */
export function rankingCode(
  passTile: PassTileCode,
  lookBack: DigitLookBackCode,
  writeOut: WriteOutCode,
  hasBallots: boolean,
): Fragment {
  return wgsl`
    ${passTile}
    ${lookBack}
    ${writeOut}
    ${constants({ SEEKS_SKEW: hasBallots })}
    alias Entries = array<u32, KEYS>;
    // If a digit has much of the tile, this is its count times RADIX, plus the digit.
    var<workgroup> commonest: atomic<u32>;

    fn advanceCounter(entry: u32, step: u32) -> u32 {
      return atomicAdd(&stage[thread % THREADS / ROW_LANES * RADIX + digitIn(entry) % RADIX], step);
    }

    fn clearCounters() {
      const ROUNDS = (ROWS * RADIX + THREADS - 1) / THREADS;
      for (var round = 0u; round < ROUNDS; round++) { atomicStore(&stage[round * THREADS + thread % THREADS], 0); }
      if (SEEKS_SKEW && thread == 0) { atomicStore(&commonest, 0); }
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
          if (SEEKS_SKEW && runs[own].count > TILE / 8) { atomicMax(&commonest, runs[own].count * RADIX + ownDigit(own)); }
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

    fn takeSlots(entries: Entries) -> Entries {
      var slots: Entries;
      // Given a constant step, NVIDIA's compiler first asks at each key whether all lanes have the same counter, and then
      // makes one atomic of them. That pays only in a skewed tile, so the step is hidden from it where ballots rank those.
      let one = u32(!SEEKS_SKEW || thread < keyCount() + THREADS);
      ${hasBallots ? skewedStatements() : wgsl`workgroupBarrier();`}
      for (var round = 0u; round < KEYS; round++) { slots[round] = advanceCounter(entries[round], one); }
      return slots;
    }

    fn rankTile(tile: u32, entries: Entries) -> Runs {
      for (var round = 0u; round < KEYS; round++) { _ = advanceCounter(entries[round], 1); }
      workgroupBarrier();
      let runs = layOutRuns(tile);
      let slots = takeSlots(entries);
      pollAhead();
      workgroupBarrier();
      for (var round = 0u; round < KEYS; round++) { atomicStore(&stage[slots[round]], entries[round]); }
      return runs;
    }`;
}
