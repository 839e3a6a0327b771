// The sort's look-back: 256 chains side by side, one for each digit, each walked by the thread that owns the digit.
// As in the scan's, a tile that stays silent has its keys counted again by those who need it.

import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { isChosen } from '../tuning/faults.wgsl.ts';
import type { TileChoice } from '../tuning/overrides.ts';
import type { LookBackPolicy } from '../tuning/policies.ts';
import type { PassTileCode } from './pass-tile.wgsl.ts';

/** `loadDigitStarts()` runs once. Each tile then calls `beginWalks`, perhaps `pollAhead`, and `findDigitOffsets`. */
export type DigitLookBackCode = Declares<
  'publish' | 'countDigitsOf' | 'loadDigitStarts' | 'beginWalks' | 'pollAhead' | 'findDigitOffsets'
>;

export function digitLookBackCode(
  passTile: PassTileCode,
  { window, spins }: LookBackPolicy,
  stall: TileChoice | undefined,
): DigitLookBackCode {
  return wgsl`
    ${passTile}
    ${constants({ MAX_WINDOW: window, SPINS: spins })}
    const WINDOW = select(MAX_WINDOW, 1, IS_STAND_IN);
    // A status is a 2-bit flag over a count. Passes alternate between two flags for a running total, so what the
    // last pass left reads as silence, and the statuses are cleared only once.
    const COUNT_MASK = (1u << 30) - 1;
    const OWN_TOTAL = 3u;
    fn runningTotal() -> u32 { return 1 + turn % 2; }

    fn statusIndex(tile: u32, digit: u32) -> u32 { return STATUSES_AT + tile * RADIX + digit; }

    fn publish(tile: u32, digit: u32, flag: u32, count: u32) {
      if (${isChosen(stall)}) { return; }
      atomicStore(&state[statusIndex(tile, digit)], (flag << 30) | count);
    }

    // A walk has counted the keys of its digit in the tiles from end on.
    struct Walk { count: u32, end: u32 }

    // The thread has a walk for each of its digits, and the statuses that it has last asked for.
    var<private> walks: array<Walk, OWN_DIGITS>;
    var<private> polled: array<array<u32, WINDOW>, OWN_DIGITS>;

    // A tile that only copies has nothing to count, so it starts at 0.
    fn beginWalks(tile: u32) {
      for (var own = 0u; own < OWN_DIGITS; own++) {
        walks[own] = Walk(0, select(0, tile, ownsDigits()));
        polled[own] = array<u32, WINDOW>();
      }
    }

    fn poll(own: u32) {
      for (var step = 0u; step < WINDOW; step++) {
        polled[own][step] = atomicLoad(&state[statusIndex(max(walks[own].end, step + 1) - step - 1, ownDigit(own))]);
      }
    }

    // The ranking calls it, so that the first statuses arrive while the tile is being scattered.
    fn pollAhead() {
      for (var own = 0u; own < OWN_DIGITS; own++) {
        if (walks[own].end > 0) { poll(own); }
      }
    }

    // Walks back over the statuses that were polled, and gives 1 if it stops at a silent tile.
    fn walkOverPolled(own: u32) -> u32 {
      for (var step = 0u; step < WINDOW; step++) {
        let flag = polled[own][step] >> 30;
        if (flag != OWN_TOTAL && flag != runningTotal()) { return 1; }
        walks[own] = Walk(walks[own].count + (polled[own][step] & COUNT_MASK), select(0, walks[own].end - 1, flag == OWN_TOTAL));
        if (walks[own].end == 0) { break; }
      }
      return 0;
    }

    // Walks back until it is done, with end at 0, or has given up on the tile before end. Later tiles are waiting, so
    // it publishes at once. A tile that only copies must publish too, or the next pass would take what the last one left.
    fn walkBack(tile: u32, own: u32, count: u32) {
      var spins = 0u;
      while (walks[own].end > 0 && spins < SPINS) {
        poll(own);
        spins += walkOverPolled(own);
      }
      if (ownsDigits() && walks[own].end == 0) { publish(tile, ownDigit(own), runningTotal(), walks[own].count + count); }
    }

    // Adds the digits of so many keys to digitOffsets, and ends with a barrier.
    fn countDigitsOf(first: u32, live: u32) {
      for (var index = first + thread; index < first + live; index += THREADS) { atomicAdd(&digitOffsets[digitAt(index)], 1); }
      workgroupBarrier();
    }

    // Ends the walks, each with how many keys of earlier tiles have its digit. Needs digitOffsets at zero, and leaves
    // them so.
    fn countEarlierKeys(tile: u32, runs: Runs) {
      for (var own = 0u; own < OWN_DIGITS; own++) {
        if (walks[own].end > 0) { _ = walkOverPolled(own); }
      }
      loop {
        var stuckAt = 0u;
        for (var own = 0u; own < OWN_DIGITS; own++) {
          walkBack(tile, own, runs[own].count);
          stuckAt = max(stuckAt, walks[own].end);
        }
        let end = workgroupMax(stuckAt);
        if (end == 0) { break; }

        countDigitsOf((end - 1) * TILE, TILE);
        for (var own = 0u; own < OWN_DIGITS; own++) {
          if (!ownsDigits()) { continue; }
          let count = atomicExchange(&digitOffsets[ownDigit(own)], 0);
          if (walks[own].end == end) { walks[own] = Walk(walks[own].count + count, end - 1); }
        }
      }
    }

    // Where the thread's digits start in the output.
    var<private> digitStarts: array<u32, OWN_DIGITS>;

    fn loadDigitStarts() {
      for (var own = 0u; own < OWN_DIGITS; own++) {
        digitStarts[own] = atomicLoad(&state[COUNTS_AT + place * RADIX + ownDigit(own) % RADIX]);
      }
    }

    // This function ends with a barrier.
    fn findDigitOffsets(tile: u32, runs: Runs, copies: bool) {
      countEarlierKeys(tile, runs);
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) {
          let offset = digitStarts[own] + walks[own].count - runs[own].start;
          atomicStore(&digitOffsets[ownDigit(own)], select(offset, tile * TILE, copies));
        }
      }
      workgroupBarrier();
    }` as DigitLookBackCode;
}
