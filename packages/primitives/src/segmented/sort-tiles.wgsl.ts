// Sorts each tile in workgroup memory, with a fence wherever a segment begins or ends.
import { type Context, type DeviceArray, type Fragment, wgsl } from '@gridlaunch/launch-core';
import type { FencesCode } from '../collectives/workgroup-sort.wgsl.ts';
import { sortTileCode, type TileJob } from '../merge/merge.wgsl.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { type Crossings, mergesOfCode } from './crossings.ts';
import { markAtCode } from './segments.ts';

/** The workgroup memory that the fences take, for each thread. */
export const FENCE_BYTES = 4;

/** As runs double, each thread learns the first and last fence of its run, and the last before its own items. */
function fencesCode(marks: DeviceArray): FencesCode {
  return wgsl`
    ${markAtCode(marks)}
    const OWN_WORDS = (ITEMS + 15) / 16;
    var<workgroup> threadWords: array<u32, THREADS>;
    var<private> ownMarks: array<u32, OWN_WORDS>;
    // These are slots of the tile. The last two are stored plus one, so that zero means no fence.
    var<private> firstFence: u32;
    var<private> lastFence: u32;
    var<private> fenceBefore: u32;
    // The slots between the fences on either side of where the two runs meet.
    var<private> meeting: vec2u;

    fn readFences(first: u32, live: u32) {
      firstFence = TILE;
      for (var step = 0u; step < ITEMS; step++) {
        let slot = thread * ITEMS + step;
        let mark = select(0, markAt(first + min(slot, live - 1)), slot < live);
        ownMarks[step / 16] |= mark << (step % 16 * 2);
        if (mark != 0) {
          firstFence = min(firstFence, slot);
          lastFence = slot + 1;
        }
      }
    }

    fn ownMark(step: u32) -> u32 { return (ownMarks[step / 16] >> (step % 16 * 2)) & 3; }
    fn hasFenceBefore(step: u32) -> bool { return ownMark(step) != 0; }
    fn mayPass(b: u32, a: u32) -> bool { return (a >= meeting.x) & (b < meeting.y); }

    fn meetRuns(threads: u32) -> bool {
      threadWords[thread] = (lastFence << 16) | firstFence;
      workgroupBarrier();
      let a = threadWords[thread & ~threads];
      let b = threadWords[thread | threads];
      meeting = vec2(max(a >> 16, 1) - 1, b & 0xffff);
      if ((thread & threads) != 0) { fenceBefore = max(fenceBefore, a >> 16); }
      firstFence = min(a & 0xffff, b & 0xffff);
      lastFence = max(a >> 16, b >> 16);
      return thread * ITEMS < meeting.y && (thread + 1) * ITEMS > meeting.x;
    }

    // Call this after the sort, and follow it with a barrier.
    fn shareCoverage(first: u32, isEntered: bool) {
      var isWithin = isEntered;
      if (fenceBefore > 0) { isWithin = (markAt(first + fenceBefore - 1) & BEGINS) != 0; }
      var covered = 0u;
      for (var step = 0u; step < ITEMS; step++) {
        if (hasFenceBefore(step)) { isWithin = (ownMark(step) & BEGINS) != 0; }
        covered |= u32(isWithin) << step;
      }
      threadWords[thread] = covered;
    }

    fn isCovered(slot: u32) -> bool { return ((threadWords[slot / ITEMS] >> (slot % ITEMS)) & 1) != 0; }` as FencesCode;
}

/** The job's `store` may ask if its slot `isCovered` by a segment, and if that `hasOddMerges(position)` still to come. */
export function sortSegmentTilesCode(
  gpu: Context,
  shape: ExchangeShape,
  job: TileJob,
  marks: DeviceArray,
  { tiles, ranges }: Crossings,
): Fragment {
  return wgsl`
    ${sortTileCode(gpu, shape, { ...job, fences: fencesCode(marks) })}
    ${mergesOfCode()}
    var<private> entering: vec2u;
    var<private> leaving: vec2u;

    fn hasOddMerges(position: u32) -> bool {
      let range = select(leaving, entering, position < entering.y);
      return range.x <= position && position < range.y && mergesOf(range) % 2 == 1;
    }

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= ${tiles.count}) { return; }
      let first = t.workgroup * TILE;
      let live = min(TILE, ${job.keys.count} - first);
      entering = ${ranges}[t.workgroup];
      if (t.workgroup + 1 < ${tiles.count}) { leaving = ${ranges}[t.workgroup + 1]; }
      readFences(first, live);
      sortTile(first, live);
      shareCoverage(first, entering.y > 0);
      storeTile(first, live);
    }`;
}
