// Each workgroup folds its share of the tiles into one result. The order depends only on the grid and the length,
// so a float reduction gives the same bits every time.
import { type Context, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type DeviceData } from '@gridlaunch/launch-core/abi';
import { inOrderCode } from '../collectives/in-order.wgsl.ts';
import { stripedLoader } from '../collectives/loaders.wgsl.ts';
import { type TileFoldCode, tileFoldCode } from '../collectives/tile.wgsl.ts';
import type { FittedTile } from '../collectives/tile-shape.ts';
import type { Declares } from '../common/declares.ts';
import type { Extent } from '../common/extent.ts';
import { type Fold, finishCode, residueCode, verifyStatements } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';

/** Threads meet only once, at the end. */
function shareInAnyOrder(tiles: TileFoldCode, { monoid, shortcut }: Fold): Declares<'foldShare'> {
  const loader = stripedLoader(tiles);
  const addAtOnce = shortcut && wgsl`${shortcut(loader)} addAtOnce(&folded)`;
  return wgsl`
    ${loader}
    ${residueCode(monoid)}

    fn valueAt(step: u32) -> Value { return lift(items[step], indexOf(step)); }

    fn foldQuad(first: u32) -> Value {
      return combine(combine(valueAt(first), valueAt(first + 1)), combine(valueAt(first + 2), valueAt(first + 3)));
    }

    fn foldShare(workgroup: u32, workgroups: u32) -> Value {
      var folded = identity();
      var lost = identity();
      for (var tile = workgroup; tile < tileCount(); tile += workgroups) {
        loadTile(tile);
        ${addAtOnce ? wgsl`if (tile < itemCount() / TILE && ${addAtOnce}) { continue; }` : wgsl``}
        var added = folded;
        if (ROUNDS_OFF) { added = lost; }
        for (var round = 0u; round < QUADS; round++) { added = combine(added, foldQuad(4 * round)); }
        if (ROUNDS_OFF) {
          lost = residue(folded, added);
          added = combine(folded, added);
        }
        folded = added;
      }
      return workgroupScan(folded).total;
    }` as Declares<'foldShare'>;
}

function shareInOrder(tiles: TileFoldCode, shape: FittedTile): Declares<'foldShare'> {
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
  shape: FittedTile,
  reader: Reader,
  fold: Fold,
  results: DeviceData,
  workgroups: Extent,
): Fragment {
  const tiles = tileFoldCode(gpu, shape, reader, fold);
  return wgsl`
    ${tiles}
    ${fold.monoid.commutative ? shareInAnyOrder(tiles, fold) : shareInOrder(tiles, shape)}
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
