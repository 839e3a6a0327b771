// Doubles the sorted runs of the segments that cross tiles. A segment that needs n merges takes part in the last n
// passes, so that in each pass all of them move between the same two arrays.
import { type Context, type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { type MergeStep, mergeTileCode } from '../merge/merge.wgsl.ts';
import { mergePathCode } from '../merge/path.wgsl.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { type Crossings, mergesOfCode } from './crossings.ts';

export interface SegmentPass extends MergeStep {
  readonly crossings: Crossings;
  /** How many passes are left, counting this one. */
  readonly left: number;
  /** For each joint, how many items its merge has by then taken from the first run. */
  readonly splits: DeviceArray;
}

/** Declares `takesPart(range)`, and `runsAt(range, tile)`: the begin, middle and end of the runs that merge there. */
function runsCode({ left }: SegmentPass, tile?: number): Fragment {
  const passesLeft = u32(left);
  return wgsl`
    ${mergesOfCode(tile)}
    fn takesPart(range: vec2u) -> bool { return range.y > 0 && mergesOf(range) >= ${passesLeft}; }

    fn runsAt(range: vec2u, tile: u32) -> vec3u {
      let width = 1u << (mergesOf(range) - ${passesLeft});
      let tiles = tile - (tile - range.x / TILE) % (2 * width) + vec3(0, width, 2 * width);
      return select(max(tiles * TILE, vec3(range.x)), vec3(range.y), tiles > vec3((range.y - 1) / TILE));
    }`;
}

/** Statements for the joint before the tile `index`. */
export function splitSegmentsStatements({ threads, items }: ExchangeShape, pass: SegmentPass): Fragment {
  return wgsl`
    ${runsCode(pass, threads * items)}
    ${mergePathCode(pass.less, pass.keys.item)}
    let range = ${pass.crossings.ranges}[index];
    if (takesPart(range)) {
      let runs = runsAt(range, index);
      ${bindArray(pass.splits, 'output')}[index] = takenFromFirst(runs.x, runs.y, runs.z, index * TILE - runs.x);
    }`;
}

/** Most passes have nothing to do, so the grid is small, and each workgroup takes several joints. */
export function mergeSegmentsCode(gpu: Context, shape: ExchangeShape, pass: SegmentPass): Fragment {
  const { crossings, splits, left } = pass;
  return wgsl`
    ${mergeTileCode(gpu, shape, pass)}
    ${runsCode(pass)}

    fn mergeTile(range: vec2u, tile: u32) {
      let runs = runsAt(range, tile);
      let first = max(tile * TILE, range.x);
      let live = min(TILE - first % TILE, range.y - first);
      var takenByEnd = runs.y - runs.x;
      if (first + live < runs.z) { takenByEnd = ${splits}[tile + 1]; }
      let part = partOf(first, live, runs, select(0, ${splits}[tile], first > runs.x), takenByEnd);
      fetchPart(part);
      stagePart(part);
      mergePart(part);
    }

    fn main(t: Thread) {
      enter(t);
      if (${crossings.mostMerges}[0] < ${u32(left)}) { return; }
      for (var joint = t.workgroup; joint < ${crossings.tiles.count}; joint += t.workgroupCount.x) {
        let range = ${crossings.ranges}[joint];
        if (!takesPart(range)) { continue; }
        // The workgroup at a segment's first joint also merges the part of it in the tile before.
        for (var tile = joint - u32(range.x / TILE + 1 == joint); tile <= joint; tile++) { mergeTile(range, tile); }
      }
    }`;
}
