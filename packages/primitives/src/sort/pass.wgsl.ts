// One pass of OneSweep (Adinets and Merrill, 2022): a workgroup orders a tile by one digit in workgroup memory, looks
// back for where each digit's run goes, and writes the runs out.
import { type Context, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { constants } from '../common/constants.ts';
import { countingFold } from '../operators/monoid.ts';
import { isChosen } from '../tuning/faults.wgsl.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { SortPolicy } from '../tuning/policies.ts';
import { carefulScatterCode } from './careful-scatter.wgsl.ts';
import { digitLookBackCode } from './digit-look-back.wgsl.ts';
import { stateLayoutCode } from './digits.wgsl.ts';
import { rankingCode } from './ranking.wgsl.ts';

/** Needs the code of `onesweepKernel`, which says what the keys and values are. */
export function passCode(gpu: Context, policy: SortPolicy, writeOut: Fragment): Fragment {
  const { stall, missRanks } = tuningOf(gpu).faults ?? {};
  return wgsl`
    ${workgroupScanCode(gpu, policy.threads, countingFold(u32).monoid)}
    ${stateLayoutCode()}
    ${rankingCode()}
    ${digitLookBackCode(policy, stall)}
    ${writeOut}
    ${carefulScatterCode()}
    ${constants({ KEYS: policy.keys, ROW_LANES: policy.rowLanes, TAKES_TURNS: policy.maxWorkgroups !== undefined })}
    const TILE = THREADS * KEYS;
    const OWN_DIGITS = max(1, RADIX / THREADS);
    // The highest rank. It fills the last tile, so that all are ranked alike.
    const FILLER = ~0u;

    // First each row's digit counters, then the tile in rank order, and a filler after it.
    var<workgroup> stage: array<atomic<u32>, max(TILE + 1, max(ROWS, MASK_ROWS) * RADIX)>;
    // For each digit, what turns a slot of the ordered tile into an index of the output.
    var<workgroup> digitOffsets: array<atomic<u32>, RADIX>;
    // The tile is short, or has a NaN. Others are spared asking about each key.
    var<workgroup> isUnusual: atomic<u32>;
    // Where the thread's digits start in the output.
    var<private> digitStarts: array<u32, OWN_DIGITS>;
    // Of the tile to load next.
    var<private> upcoming: u32;
    var<private> loaded: array<u32, KEYS>;

    fn tileCount() -> u32 { return (keyCount() + TILE - 1) / TILE; }
    fn digitAt(index: u32) -> u32 { return digitOf(rankOf(keyAt(index))); }
    fn ownsDigits() -> bool { return thread * OWN_DIGITS < RADIX; }
    fn ownDigit(own: u32) -> u32 { return thread * OWN_DIGITS + own; }

    // A row takes a run of the tile, one key for each lane in each round.
    fn positionOf(tile: u32, round: u32) -> u32 {
      let lane = select(thread, ~thread, ${isChosen(missRanks)}) % ROW_LANES;
      return thread / ROW_LANES * ROW_LANES * KEYS + lane + round * ROW_LANES;
    }

    // Of the thread's slot in a round of the write-out.
    fn destination(entry: u32, round: u32) -> u32 {
      return atomicLoad(&digitOffsets[digitIn(entry) % RADIX]) + thread + round * THREADS;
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
    }

    fn drawTicket() -> u32 {
      if (thread != 0) { return 0; }
      return atomicAdd(&state[4 * place], 1);
    }

    fn loadKeys(tile: u32) {
      let first = tile * TILE + positionOf(tile, 0);
      for (var round = 0u; round < KEYS; round++) { loaded[round] = keyAt(min(first + round * ROW_LANES, keyCount() - 1)); }
    }

    // The write-out calls it after the look-back, whose polls would queue behind these loads.
    fn loadAhead() {
      if (TAKES_TURNS) { loadKeys(upcoming); }
    }

    // Sorts the tile that is loaded. Returns the next ticket, which is past the last unless the workgroup takes more.
    fn sortTile(tile: u32, copies: bool, takesMore: bool) -> u32 {
      let live = min(TILE, keyCount() - tile * TILE);
      var entries: array<u32, KEYS>;
      var farthest = 0u;
      for (var round = 0u; round < KEYS; round++) {
        entries[round] = rankOfNumber(loaded[round]);
        farthest = max(farthest, entries[round] - LOWEST);
      }
      var missed = false;
      if (live < TILE || farthest > HIGHEST - LOWEST) {
        atomicStore(&isUnusual, 1);
        for (var round = 0u; round < KEYS; round++) {
          let key = numberOf(entries[round]);
          missed |= isLost(key);
          entries[round] = select(FILLER, rankOf(key), positionOf(tile, round) < live);
        }
      }
      for (var round = 0u; round < KEYS; round++) { entries[round] = entryOf(entries[round], positionOf(tile, round)); }
      var ticket = tileCount();
      if (takesMore) { ticket = drawTicket(); }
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

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= tileCount()) { return; }
      var ticket = workgroupBroadcast(drawTicket());
      if (ticket % ONE_DIGIT >= tileCount()) { return; }
      loadKeys(ticket % ONE_DIGIT);
      for (var own = 0u; own < OWN_DIGITS; own++) {
        digitStarts[own] = atomicLoad(&state[COUNTS_AT + place * RADIX + ownDigit(own) % RADIX]);
      }
      loop {
        ticket = sortTile(ticket % ONE_DIGIT, ticket >= ONE_DIGIT, TAKES_TURNS && t.workgroupCount.x < tileCount());
        if (!TAKES_TURNS || ticket % ONE_DIGIT >= tileCount()) { break; }
        clearCounters();
        if (thread == 0) { atomicStore(&isUnusual, 0); }
        for (var digit = thread; digit < RADIX; digit += THREADS) { atomicStore(&digitOffsets[digit], 0); }
        workgroupBarrier();
      }
    }`;
}
