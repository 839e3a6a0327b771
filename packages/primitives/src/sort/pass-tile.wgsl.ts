// What every part of a pass builds on: the tile's shape, its workgroup memory, and which thread owns which digit.

import { type Context, u32 } from '@gridlaunch/launch-core';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { isStandIn } from '../common/stand-in.wgsl.ts';
import { countingFold } from '../operators/monoid.ts';
import { isChosen } from '../tuning/faults.wgsl.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { SortPolicy } from '../tuning/policies.ts';
import { type PassItems, passItemsCode } from './pass-items.wgsl.ts';
import { stateCode } from './state.wgsl.ts';

export type PassTileCode = Declares<
  'stage' | 'digitOffsets' | 'Runs' | 'loaded' | 'positionOf' | 'destination' | 'digitAt' | 'moveItem'
>;

export function passTileCode(gpu: Context, policy: SortPolicy, items: PassItems): PassTileCode {
  return wgsl`
    ${workgroupScanCode(gpu, policy.threads, countingFold(u32).monoid, isStandIn())}
    ${stateCode()}
    ${passItemsCode(items)}
    ${constants({ KEYS: policy.keys, ROW_LANES: policy.rowLanes, TAKES_TURNS: policy.maxWorkgroups !== undefined })}
    const TILE = THREADS * KEYS;
    const OWN_DIGITS = max(1, RADIX / THREADS);
    const ROWS = THREADS / ROW_LANES;
    // The careful scatter has a row of bit masks for every 32 threads.
    const MASK_ROWS = (THREADS + 31) / 32;
    // The highest rank. It fills the last tile, so that all are ranked alike.
    const FILLER = ~0u;

    // The slots of the ordered tile that one digit takes.
    struct Run { start: u32, count: u32 }
    alias Runs = array<Run, OWN_DIGITS>;

    // First each row's digit counters, then the tile in rank order, and a filler after it.
    var<workgroup> stage: array<atomic<u32>, max(TILE + 1, max(ROWS, MASK_ROWS) * RADIX)>;
    // For each digit, what turns a slot of the ordered tile into an index of the output.
    var<workgroup> digitOffsets: array<atomic<u32>, RADIX>;
    // This is set if the tile is short or has a NaN. Other tiles can then skip the test of each key.
    var<workgroup> isUnusual: atomic<u32>;
    // The tile that this workgroup will sort next, and the thread's keys of it.
    var<private> upcoming: u32;
    var<private> loaded: array<${items.keys.type}, KEYS>;

    fn tileCount() -> u32 { return (keyCount() + TILE - 1) / TILE; }
    fn ownsDigits() -> bool { return thread * OWN_DIGITS < RADIX; }
    fn ownDigit(own: u32) -> u32 { return thread * OWN_DIGITS + own; }

    // A row takes a run of the tile, one key for each lane in each round.
    fn positionOf(tile: u32, round: u32) -> u32 {
      let lane = select(thread, ~thread, ${isChosen(tuningOf(gpu).faults?.missRanks)}) % ROW_LANES;
      return thread / ROW_LANES * ROW_LANES * KEYS + lane + round * ROW_LANES;
    }

    // Where the item goes that has the thread's slot in a round of the write-out.
    fn destination(digit: u32, round: u32) -> u32 {
      return atomicLoad(&digitOffsets[digit % RADIX]) + thread + round * THREADS;
    }

    fn loadUpcoming() {
      let first = upcoming * TILE + positionOf(upcoming, 0);
      for (var round = 0u; round < KEYS; round++) { loaded[round] = keyAt(min(first + round * ROW_LANES, keyCount() - 1)); }
    }

    // The write-out calls it after the look-back, whose polls would queue behind these loads.
    fn loadAhead() {
      if (TAKES_TURNS) { loadUpcoming(); }
    }` as PassTileCode;
}
