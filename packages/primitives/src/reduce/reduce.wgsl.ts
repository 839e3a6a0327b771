// Each workgroup folds its share of the tiles into one result. The order depends only on the grid and the length,
// so a float reduction gives the same bits every time.
import type { Context, Fragment } from '@gridlaunch/launch-core';
import { bindArray, type DeviceData } from '@gridlaunch/launch-core/abi';
import { inOrderCode } from '../collectives/in-order.wgsl.ts';
import { stripedLoader } from '../collectives/loaders.wgsl.ts';
import { liftedTilesCode, tileFoldCode, tileGridCode } from '../collectives/tile.wgsl.ts';
import type { FittedTile } from '../collectives/tile-shape.ts';
import { type ThreadCode, threadCode } from '../collectives/workgroup.wgsl.ts';
import { wgsl } from '../common/bare.ts';
import type { Declares } from '../common/declares.ts';
import type { Extent } from '../common/extent.ts';
import { type Fold, finishCode, type OwnItems, residueCode, verifyStatements } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';

/** Thread 0 gets the total from `foldShare(workgroup, workgroups)`. */
type ShareCode = ThreadCode & Declares<'foldShare'>;

/** How a workgroup folds its share of the tiles. */
export type Share = (gpu: Context, shape: FittedTile, reader: Reader, fold: Fold) => ShareCode;

/** Takes a quad at a time, whose items it combines in pairs. */
const ownQuads: OwnItems = (loader) =>
  wgsl`
  ${loader}
  fn pairAt(step: u32) -> Value { return combine(lift(items[step], indexOf(step)), lift(items[step + 1], indexOf(step + 1))); }

  fn plusOwnItems(first: Value) -> Value {
    var total = first;
    for (var round = 0u; round < QUADS; round++) { total = combine(total, combine(pairAt(4 * round), pairAt(4 * round + 2))); }
    return total;
  }` as Declares<'plusOwnItems'>;

/** Threads meet only at the end, where at each level a quarter of them take the totals of the others. */
export function shareInAnyOrder(gpu: Context, shape: FittedTile, reader: Reader, fold: Fold): ShareCode {
  const loader = stripedLoader(liftedTilesCode(tileGridCode(threadCode(gpu, shape.threads), shape, reader), fold));
  return wgsl`
    ${(fold.ownItems ?? ownQuads)(loader, 4 * shape.quads)}
    ${residueCode(fold.monoid)}
    const LEVELS = (firstLeadingBit(THREADS) + 1) / 2;
    var<workgroup> totals: array<Value, THREADS>;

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
      for (var level = 0u; level < LEVELS; level++) {
        let takers = 1u << (2 * (LEVELS - 1 - level));
        if (thread < 4 * takers) { totals[thread % THREADS] = folded; }
        workgroupBarrier();
        if (thread < takers) {
          for (var part = 1u; part < 4; part++) {
            if (part * takers < THREADS) { folded = combine(folded, totals[(part * takers + thread) % THREADS]); }
          }
        }
      }
      return folded;
    }` as ShareCode;
}

export function shareInOrder(gpu: Context, shape: FittedTile, reader: Reader, fold: Fold): ShareCode {
  return wgsl`
    ${inOrderCode(tileFoldCode(gpu, shape, reader, fold), shape)}

    fn foldShare(workgroup: u32, workgroups: u32) -> Value {
      let share = (tileCount() + workgroups - 1) / workgroups;
      var folded = identity();
      for (var tile = workgroup * share; tile < min(tileCount(), (workgroup + 1) * share); tile++) {
        loadTile(tile);
        folded = combine(folded, workgroupScan(foldOwnItems()).total);
      }
      return folded;
    }` as ShareCode;
}

export function reduceCode(
  gpu: Context,
  shape: FittedTile & { readonly share: Share },
  reader: Reader,
  fold: Fold,
  results: DeviceData,
  workgroups: Extent,
): Fragment {
  return wgsl`
    ${shape.share(gpu, shape, reader, fold)}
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
