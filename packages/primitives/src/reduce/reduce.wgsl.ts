// Each workgroup folds its share of the tiles into one result. The order depends only on the grid and the length,
// so a float reduction gives the same bits every time.
import { type Context, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type DeviceData } from '@gridlaunch/launch-core/abi';
import { tileCode } from '../collectives/tile.wgsl.ts';
import { workgroupScanCode } from '../collectives/workgroup-scan.wgsl.ts';
import type { Extent } from '../common/extent.ts';
import { type Fold, finishCode } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';

export function reduceCode(
  gpu: Context,
  shape: TileShape,
  reader: Reader,
  fold: Fold,
  results: DeviceData,
  workgroups: Extent,
): Fragment {
  return wgsl`
    ${workgroupScanCode(gpu, shape.threads, fold.monoid)}
    ${tileCode(shape, reader, fold.lift)}
    ${finishCode(results.type, fold.finish)}

    // Threads meet only once, at the end.
    fn foldInAnyOrder(workgroup: u32, workgroups: u32) -> Value {
      var folded = identity();
      for (var tile = workgroup; tile < tileCount(); tile += workgroups) {
        for (var round = 0u; round < QUADS; round++) { folded = combine(folded, foldQuad(loadQuad(tile, round))); }
      }
      return workgroupScan(folded).total;
    }

    fn foldInOrder(workgroup: u32, workgroups: u32) -> Value {
      let share = (tileCount() + workgroups - 1) / workgroups;
      var folded = identity();
      for (var tile = workgroup * share; tile < min(tileCount(), (workgroup + 1) * share); tile++) {
        folded = combine(folded, foldTile(tile));
      }
      return folded;
    }

    fn main(t: Thread) {
      enter(t);
      let workgroups = ${workgroups.count};
      if (t.workgroup >= workgroups) { return; }
      let total = ${fold.monoid.commutative ? wgsl`foldInAnyOrder` : wgsl`foldInOrder`}(t.workgroup, workgroups);
      if (thread == 0) { ${bindArray(results, 'output')}[t.workgroup] = finish(total); }
    }`;
}
