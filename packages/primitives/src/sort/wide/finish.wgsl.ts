// Finishes keys that are sorted into small buckets. Each key looks both ways until it is out of its bucket, and moves
// back past the higher keys before it and on past the lower keys after it. Equal keys so keep their order.
//
// The sample may have missed a large bucket, whose cost would grow with its square. So the keys that look past their
// tile share a budget, and if that runs out the fallback sorts by all digits.
import type { DeviceFn, Fragment } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../../common/bare.ts';
import { constants } from '../../common/constants.ts';
import type { ExchangeShape } from '../../tuning/policies.ts';
import type { Columns } from '../passes.ts';
import { placesCode } from './range.wgsl.ts';
import { recordsCode, type Schedule } from './schedule.wgsl.ts';

/** How far a key can look in workgroup memory. A tile has so many keys of its neighbours at each end. */
export const MARGIN = 32;

export interface Finish extends Pick<Schedule, 'range' | 'state' | 'bucketMask'> {
  readonly rank: DeviceFn;
  readonly count: Fragment;
  readonly from: Columns;
  /** Where the items go. It has no keys if nothing will read them. */
  readonly to: Partial<Columns>;
}

export function finishBucketsCode({ threads, items }: ExchangeShape, job: Finish): Fragment {
  const { rank, count, from, to, bucketMask } = job;
  const state = bindArray(job.state, 'atomic');
  const loadValues = from.values
    ? wgsl`
      var values: array<${from.values.type}, ITEMS>;
      for (var round = 0u; round < ITEMS; round++) { values[round] = ${from.values}[nearest(first + round * THREADS + t.local - MARGIN)]; }`
    : wgsl``;
  const storeKey = to.keys ? wgsl`${bindArray(to.keys, 'output')}[to] = keys[round];` : wgsl``;
  const storeValue = to.values ? wgsl`${bindArray(to.values, 'output')}[to] = values[round];` : wgsl``;
  return wgsl`
    ${recordsCode()}
    ${placesCode(job.range)}
    ${constants({ THREADS: threads, ITEMS: items, MARGIN })}
    // A key checks whether it has left its bucket after each this many looks.
    const STRIDE = 4u;
    const TILE = THREADS * ITEMS - 2 * MARGIN;
    // How far a key may look at all.
    const REACH = 8192u;
    // The word after the records counts the budget that is spent, in units of so many looks.
    const SPENT = 8 * ALL_STEPS;
    const LOOKS = 64u;

    var<workgroup> tile: array<vec2u, TILE + 2 * MARGIN>;

    // An index before the first key has wrapped around.
    fn nearest(index: u32) -> u32 { return u32(clamp(i32(index), 0, i32(${count}) - 1)); }

    // The keys before the first count as lowest, and those after the last as highest.
    fn distanceAt(index: u32, key: vec2u) -> vec2u {
      return select(distanceOf(${rank}(key)), vec2(select(~0u, 0u, i32(index) < 0)), index >= ${count});
    }

    fn moveBy(before: vec2u, own: vec2u, after: vec2u) -> u32 { return u32(u64Less(after, own)) - u32(u64Less(own, before)); }
    fn shareBucket(a: vec2u, b: vec2u) -> bool { return all(((a ^ b) & ${bucketMask}[0]) == vec2u()); }

    fn moveFar(index: u32, own: vec2u) -> u32 {
      var moves = 0u;
      for (var look = MARGIN + 1; look < REACH; look++) {
        let before = distanceAt(index - look, ${from.keys}[nearest(index - look)]);
        let after = distanceAt(index + look, ${from.keys}[nearest(index + look)]);
        moves += moveBy(before, own, after);
        if (!((look < index) & shareBucket(own, before)) & !((index + look < ${count}) & shareBucket(own, after))) { return moves; }
        if (look % LOOKS == 0 && atomicAdd(&${state}[SPENT], 1) > ${count} / 4) { break; }
      }
      if (atomicExchange(&${state}[SPENT + 1], 1) == 0) {
        for (var step = FALLBACK; step < ALL_STEPS; step++) { atomicAnd(&${state}[recordOf(step)], ~STANDING_BY); }
      }
      return moves;
    }

    fn moveOf(index: u32, given: u32) -> u32 {
      let slot = MARGIN + min(given - MARGIN, TILE - 1);
      let own = tile[slot];
      var moves = 0u;
      for (var looked = 0u; looked < MARGIN / STRIDE; looked++) {
        for (var step = 0u; step < STRIDE; step++) {
          let look = STRIDE * looked + step + 1;
          moves += moveBy(tile[slot - look], own, tile[slot + look]);
        }
        let look = STRIDE * looked + STRIDE;
        if (!(shareBucket(own, tile[slot - look]) | shareBucket(own, tile[slot + look]))) { return moves; }
      }
      return moves + moveFar(index, own);
    }

    fn loadKeys(first: u32, thread: u32) -> array<${from.keys.type}, ITEMS> {
      var keys: array<${from.keys.type}, ITEMS>;
      for (var round = 0u; round < ITEMS; round++) { keys[round] = ${from.keys}[nearest(first + round * THREADS + thread - MARGIN)]; }
      return keys;
    }

    fn main(t: Thread) {
      if (all(${bucketMask}[0] == vec2u())) { return; }
      let stride = t.threadCount / THREADS * TILE;
      var upcoming = loadKeys(t.workgroup * TILE, t.local);
      for (var first = t.workgroup * TILE; first < ${count}; first += stride) {
        let keys = upcoming;
        ${loadValues}
        for (var round = 0u; round < ITEMS; round++) {
          let slot = round * THREADS + t.local % THREADS;
          tile[slot] = distanceAt(first + slot - MARGIN, keys[round]);
        }
        if (first + stride < ${count}) { upcoming = loadKeys(first + stride, t.local); }
        workgroupBarrier();
        for (var round = 0u; round < ITEMS; round++) {
          let slot = round * THREADS + t.local;
          let index = first + slot - MARGIN;
          if (slot - MARGIN >= TILE || index >= ${count}) { continue; }
          let to = index + moveOf(index, slot);
          ${storeKey}
          ${storeValue}
        }
        workgroupBarrier();
      }
    }`;
}
