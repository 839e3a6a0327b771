// Counts the digits of every pass in one reading of the keys, and turns the counts into where each digit starts.
import { type Context, type DeviceArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import { countingFold } from '../operators/monoid.ts';
import { quadOf, type Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';
import { RADIX, stateCode } from './state.wgsl.ts';

export interface DigitCount {
  readonly ranks: Reader;
  /** An expression for how many places count. */
  readonly places: Fragment;
  /** An expression of `rank` and `place`, whose lowest 8 bits are the digit. */
  readonly digit: Fragment;
}

export function countDigitsCode(shape: TileShape, { ranks, places, digit }: DigitCount, state: DeviceArray): Fragment {
  return wgsl`
    ${stateCode()}
    ${constants({ THREADS: shape.threads, QUADS: shape.quads, MAX_PLACES: ranks.type.size })}
    const TILE = 4 * QUADS * THREADS;
    var<workgroup> counts: array<atomic<u32>, MAX_PLACES * RADIX>;

    fn count(rank: ${ranks.type}, place: u32) { atomicAdd(&counts[place % MAX_PLACES * RADIX + ${digit} % RADIX], 1); }

    fn main(t: Thread) {
      let thread = t.local;
      let places = ${places};
      let whole = ${ranks.count} / TILE;
      for (var tile = t.workgroup; tile < whole; tile += t.workgroupCount.x) {
        var ranks: array<${ranks.type}, 4 * QUADS>;
        for (var round = 0u; round < QUADS; round++) {
          // Going backwards leaves the first keys in the cache, where the first pass will look for them.
          let quad = ((whole - 1 - tile) * QUADS + round) * THREADS + thread;
          let items = ${quadOf(ranks)};
          for (var item = 0u; item < 4; item++) { ranks[4 * round + item] = items[item]; }
        }
        for (var place = 0u; place < MAX_PLACES; place++) {
          if (place >= places) { break; }
          for (var round = 0u; round < QUADS; round++) {
            for (var item = 0u; item < 4; item++) { count(ranks[4 * round + item], place); }
          }
        }
      }
      for (var index = whole * TILE + t.index; index < ${ranks.count}; index += t.threadCount) {
        let rank = ${ranks.item(wgsl`index`)};
        for (var place = 0u; place < places; place++) { count(rank, place); }
      }
      workgroupBarrier();
      for (var bin = thread; bin < places * RADIX; bin += THREADS) {
        let found = atomicLoad(&counts[bin]);
        if (found > 0) { atomicAdd(&${bindArray(state, 'atomic')}[COUNTS_AT + bin], found); }
      }
    }`;
}

export const OFFSET_THREADS = RADIX / 4;

/** One workgroup takes one place. If all keys have the same digit there, it marks the step of that number. */
export function offsetDigitsCode(gpu: Context, array: DeviceArray): Fragment {
  const state = bindArray(array, 'inout');
  return wgsl`
    ${workgroupScanCode(gpu, OFFSET_THREADS, countingFold(u32).monoid)}
    ${stateCode()}

    fn main(t: Thread) {
      enter(t);
      let quad = (COUNTS_AT + t.workgroup * RADIX) / 4 + thread;
      let counts = load4(${state}, quad);
      let within = vec4(0, counts.x, counts.x + counts.y, counts.x + counts.y + counts.z);
      let scanned = workgroupScan(within.w + counts.w);
      store4(${state}, quad, scanned.before + within);
      if (scanned.total > 0 && any(counts == vec4(scanned.total))) { store4(${state}, recordOf(t.workgroup) / 4, vec4(ONE_DIGIT)); }
    }`;
}
