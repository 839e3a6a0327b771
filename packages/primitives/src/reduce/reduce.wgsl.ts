// Each workgroup folds its share of the tiles into one result. The order depends only on the grid and the length,
// so a float reduction gives the same bits every time.
import type { Context, Fragment } from '@gridlaunch/launch-core';
import { bindArray, type DeviceData } from '@gridlaunch/launch-core/abi';
import { inOrderCode } from '../collectives/in-order.wgsl.ts';
import { stripedLoader } from '../collectives/loaders.wgsl.ts';
import { ownQuadsCode, shortcutCode } from '../collectives/own-items.wgsl.ts';
import { type TileFoldCode, tileFoldCode } from '../collectives/tile.wgsl.ts';
import type { FittedTile } from '../collectives/tile-shape.ts';
import { wgsl } from '../common/bare.ts';
import type { Declares } from '../common/declares.ts';
import type { Extent } from '../common/extent.ts';
import { type Fold, finishCode, residueCode, verifyStatements } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';

/** How a workgroup folds its share of the tiles. */
export type Share = (tiles: TileFoldCode, shape: FittedTile, fold: Fold) => Declares<'foldShare'>;

/** Threads meet only once, at the end. */
export function shareInAnyOrder(
  tiles: TileFoldCode,
  shape: FittedTile,
  { monoid, shortcut }: Fold,
): Declares<'foldShare'> {
  const loader = stripedLoader(tiles);
  return wgsl`
    ${shortcut ? shortcutCode(tiles, shape, loader, shortcut) : ownQuadsCode(tiles, loader)}
    ${residueCode(monoid)}

    fn foldShare(workgroup: u32, workgroups: u32) -> Value {
      var folded = identity();
      var lost = identity();
      for (var tile = workgroup; tile < tileCount(); tile += workgroups) {
        loadTile(tile);
        var added = folded;
        if (ROUNDS_OFF) { added = lost; }
        added = plusOwnItems(added);
        if (ROUNDS_OFF) {
          lost = residue(folded, added);
          added = combine(folded, added);
        }
        folded = added;
      }
      return workgroupScan(folded).total;
    }` as Declares<'foldShare'>;
}

export function shareInOrder(tiles: TileFoldCode, shape: FittedTile): Declares<'foldShare'> {
  return wgsl`
    ${inOrderCode(tiles, shape)}

    fn foldShare(workgroup: u32, workgroups: u32) -> Value {
      let share = (tileCount() + workgroups - 1) / workgroups;
      var folded = identity();
      for (var tile = workgroup * share; tile < min(tileCount(), (workgroup + 1) * share); tile++) {
        loadTile(tile);
        folded = combine(folded, workgroupScan(foldOwnItems()).total);
      }
      return folded;
    }` as Declares<'foldShare'>;
}

export function reduceCode(
  gpu: Context,
  shape: FittedTile & { readonly share: Share },
  reader: Reader,
  fold: Fold,
  results: DeviceData,
  workgroups: Extent,
): Fragment {
  const tiles = tileFoldCode(gpu, shape, reader, fold);
  return wgsl`
    ${tiles}
    ${shape.share(tiles, shape, fold)}
    ${finishCode(fold, results.type)}

    fn main(t: Thread) {
      enter(t);
      let workgroups = ${workgroups.count};
      if (t.workgroup >= workgroups) { return; }
      let total = foldShare(t.workgroup, workgroups);
      ${verifyStatements(fold, wgsl`thread == 0`)}
      if (thread == 0) { ${bindArray(results, 'output')}[t.workgroup] = finish(total); }
    }`;
}
