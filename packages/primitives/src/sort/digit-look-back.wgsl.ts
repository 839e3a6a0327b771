// The sort's look-back: 256 chains side by side, one for each digit, each walked by the thread that owns the digit.
// As in the scan's, a tile that stays silent has its keys counted again by those who need it.

import { wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { isChosen } from '../tuning/faults.wgsl.ts';
import type { TileChoice } from '../tuning/overrides.ts';
import type { LookBackPolicy } from '../tuning/policies.ts';
import type { PassTileCode } from './pass-tile.wgsl.ts';

/** `loadDigitStarts()` must run once before `findDigitOffsets(tile, runs, copies)`. */
export type DigitLookBackCode = Declares<'publish' | 'loadDigitStarts' | 'findDigitOffsets'>;

export function digitLookBackCode(
  passTile: PassTileCode,
  { window, spins }: LookBackPolicy,
  stall: TileChoice | undefined,
): DigitLookBackCode {
  return wgsl`
    ${passTile}
    ${constants({ WINDOW: window, SPINS: spins })}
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

    // The keys counted so far, in the tiles from end on.
    struct Walk { count: u32, end: u32 }

    // Walks back until it is done, with end at 0, or has given up on the tile before end.
    fn walkBack(start: Walk, digit: u32) -> Walk {
      var walk = start;
      var spins = 0u;
      while (walk.end > 0 && spins < SPINS) {
        var statuses: array<u32, WINDOW>;
        for (var step = 0u; step < WINDOW; step++) {
          statuses[step] = atomicLoad(&state[statusIndex(max(walk.end, step + 1) - step - 1, digit)]);
        }
        for (var step = 0u; step < WINDOW; step++) {
          let flag = statuses[step] >> 30;
          if (flag != OWN_TOTAL && flag != runningTotal()) {
            spins++;
            break;
          }
          walk = Walk(walk.count + (statuses[step] & COUNT_MASK), select(0, walk.end - 1, flag == OWN_TOTAL));
          if (walk.end == 0) { break; }
        }
      }
      return walk;
    }

    // For each of the thread's digits, how many keys of earlier tiles have it. Needs digitOffsets at zero, and
    // leaves them so.
    fn countEarlierKeys(tile: u32) -> array<Walk, OWN_DIGITS> {
      var walks: array<Walk, OWN_DIGITS>;
      for (var own = 0u; own < OWN_DIGITS; own++) { walks[own].end = select(0, tile, ownsDigits()); }
      loop {
        var stuckAt = 0u;
        for (var own = 0u; own < OWN_DIGITS; own++) {
          walks[own] = walkBack(walks[own], ownDigit(own));
          stuckAt = max(stuckAt, walks[own].end);
        }
        let end = workgroupMax(stuckAt);
        if (end == 0) { break; }

        for (var index = (end - 1) * TILE + thread; index < end * TILE; index += THREADS) {
          atomicAdd(&digitOffsets[digitAt(index)], 1);
        }
        workgroupBarrier();
        for (var own = 0u; own < OWN_DIGITS; own++) {
          if (!ownsDigits()) { continue; }
          let count = atomicExchange(&digitOffsets[ownDigit(own)], 0);
          if (walks[own].end == end) { walks[own] = Walk(walks[own].count + count, end - 1); }
        }
      }
      return walks;
    }

    // Where the thread's digits start in the output.
    var<private> digitStarts: array<u32, OWN_DIGITS>;

    fn loadDigitStarts() {
      for (var own = 0u; own < OWN_DIGITS; own++) {
        digitStarts[own] = atomicLoad(&state[COUNTS_AT + place * RADIX + ownDigit(own) % RADIX]);
      }
    }

    // Ends with a barrier. A tile that only copies still publishes, or the next pass would take what the last one left.
    fn findDigitOffsets(tile: u32, runs: Runs, copies: bool) {
      let earlier = countEarlierKeys(select(tile, 0, copies));
      if (ownsDigits()) {
        for (var own = 0u; own < OWN_DIGITS; own++) {
          publish(tile, ownDigit(own), runningTotal(), earlier[own].count + runs[own].count);
          let offset = digitStarts[own] + earlier[own].count - runs[own].start;
          atomicStore(&digitOffsets[ownDigit(own)], select(offset, tile * TILE, copies));
        }
      }
      workgroupBarrier();
    }` as DigitLookBackCode;
}
