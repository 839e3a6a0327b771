// Which segment lies across each joint between two tiles. It is found from the marks, so the work is the same however
// long segments are.
import { type DeviceArray, type Fragment, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import { type Extent, groupsOf } from '../common/extent.ts';
import { monoid } from '../operators/monoid.ts';
import { launchEach } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { arrayReader, within } from '../readers/reader.ts';
import { scanInto } from '../scan/plan.ts';
import { markAtCode } from './segments.ts';

const Range = /* @__PURE__ */ vec(u32, 2);

export interface Crossings {
  readonly tiles: Extent;
  /** For each tile, the begin and end of the segment that enters it from the one before, or zeros. */
  readonly ranges: DeviceArray;
  /** A single word, which holds the most merges that any segment needs. */
  readonly mostMerges: DeviceArray;
}

/** Declares `mergesOf(range)`: how often a segment's runs must double. Needs `TILE`, unless it is given. */
export function mergesOfCode(tile?: number): Fragment {
  return wgsl`
    ${constants(tile ? { TILE: tile } : {})}
    fn mergesOf(range: vec2u) -> u32 { return 32 - countLeadingZeros((range.y - 1) / TILE - range.x / TILE); }`;
}

/** Declares `lastMarkIn(begin, end)`, which adds one and gives 0 for none, and `firstMarkIn`, which gives ~0 for none. */
function findMarksCode(marks: DeviceArray): Fragment {
  return wgsl`
    fn marksWithin(word: u32, begin: u32, end: u32) -> u32 {
      let skipped = 2 * (max(begin, 16 * word) - 16 * word);
      return ${marks}[word] & (~0u << skipped) & (~0u >> (32 - 2 * min(end - 16 * word, 16)));
    }

    fn firstMarkIn(begin: u32, end: u32) -> u32 {
      for (var word = begin / 16; word <= (end - 1) / 16; word++) {
        let found = marksWithin(word, begin, end);
        if (found != 0) { return 16 * word + firstTrailingBit(found) / 2; }
      }
      return ~0u;
    }

    fn lastMarkIn(begin: u32, end: u32) -> u32 {
      for (var after = (end - 1) / 16 + 1; after > begin / 16; after--) {
        let found = marksWithin(after - 1, begin, end);
        if (found != 0) { return 16 * (after - 1) + firstLeadingBit(found) / 2 + 1; }
      }
      return 0;
    }`;
}

/**
 * One scan runs both ways. An item's `x` is the last mark up to the end of its tile. Its `y` is the complement of the
 * first mark from the start of the tile that is as far from the end.
 */
function nearestMarks(call: Call, marks: DeviceArray, items: Extent, tile: number): DeviceArray {
  const tiles = groupsOf(items, tile);
  const nearest = call.scratch(Range, tiles.capacity);
  const statements = wgsl`
    ${constants({ TILE: tile })}
    ${findMarksCode(marks)}
    let first = index * TILE;
    let mirrored = (${tiles.count} - 1 - index) * TILE;
    let ends = vec2(first, mirrored) + min(vec2(TILE), ${items.count} - vec2(first, mirrored));
    ${bindArray(nearest, 'output')}[index] = vec2(lastMarkIn(first, ends.x), ~firstMarkIn(mirrored, ends.y));`;
  launchEach(call, 'findMarks', tiles, statements);
  const fold = { monoid: monoid(Range, wgsl`Value()`, wgsl`max(a, b)`) };
  scanInto(call, { reader: within(arrayReader(nearest), tiles), fold, inclusive: true }, nearest, false);
  return nearest;
}

export function findCrossings(call: Call, marks: DeviceArray, items: Extent, tile: number): Crossings {
  const tiles = groupsOf(items, tile);
  const nearest = nearestMarks(call, marks, items, tile);
  const [ranges, mostMerges] = [call.scratch(Range, tiles.capacity), zeroedScratch(call, 1)];
  const statements = wgsl`
    ${markAtCode(marks)}
    ${mergesOfCode(tile)}
    let afterBegin = select(0, ${nearest}[max(index, 1) - 1].x, index > 0);
    let end = min(~${nearest}[${tiles.count} - 1 - index].y, ${items.count});
    var range = vec2u();
    if (afterBegin > 0 && end > index * TILE && (markAt(afterBegin - 1) & BEGINS) != 0) {
      range = vec2(afterBegin - 1, end);
      atomicMax(&${bindArray(mostMerges, 'atomic')}[0], mergesOf(range));
    }
    ${bindArray(ranges, 'output')}[index] = range;`;
  launchEach(call, 'findCrossings', tiles, statements);
  return { tiles, ranges, mostMerges };
}
