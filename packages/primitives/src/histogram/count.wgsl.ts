// Each workgroup counts its share of the tiles in bins of its own, and adds those to the result at the end. Bins that
// do not fit in workgroup memory are counted in the result itself: there are then so many that threads seldom meet.
import { type Context, type DeviceArray, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { atomicAddStatements, workgroupBinsCode } from '../collectives/bins.wgsl.ts';
import { tileGridCode } from '../collectives/tile.wgsl.ts';
import { workgroupCode } from '../collectives/workgroup.wgsl.ts';
import { constants } from '../common/constants.ts';
import type { Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';

export interface Counting {
  readonly reader: Reader;
  /** Declares `prepare()`, which each thread calls once, and `binOf(x, index)`, which is the largest u32 to drop an item. */
  readonly binning: Fragment;
  /** An expression of `x`. */
  readonly weight: Fragment;
  /** Of `u32` or `f32`, and all zero. */
  readonly counts: DeviceArray;
}

/** `position` is an expression for where the item `index` is in the whole input. */
export function countCode(
  gpu: Context,
  shape: TileShape,
  ownBins: number,
  { reader, binning, weight, counts }: Counting,
  position: Fragment,
): Fragment {
  const totals = bindArray(counts, 'atomic');
  return wgsl`
    ${workgroupCode(gpu, shape.threads)}
    ${tileGridCode(shape, reader)}
    ${workgroupBinsCode(Math.max(1, ownBins), counts.type)}
    ${binning}
    ${constants({ HAS_OWN_BINS: ownBins > 0 })}

    fn addToTotal(bin: u32, amount: ${counts.type}) { ${atomicAddStatements(counts.type, wgsl`&${totals}[bin]`)} }

    fn count(x: Item, index: u32) {
      let bin = binOf(x, ${position});
      assert(bin < countOf(${totals}) || bin == ~0u, "item %u is in bin %u of %u", index, bin, countOf(${totals}));
      if (bin < countOf(${totals})) {
        if (HAS_OWN_BINS) { addToBin(bin, ${weight}); } else { addToTotal(bin, ${weight}); }
      }
    }

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= tileCount()) { return; }
      prepare();
      let whole = itemCount() / (4 * TILE_QUADS);
      for (var tile = t.workgroup; tile < whole; tile += t.workgroupCount.x) {
        var quads: array<Items, QUADS>;
        for (var round = 0u; round < QUADS; round++) { quads[round] = loadItems(tile, round); }
        for (var round = 0u; round < QUADS; round++) {
          for (var item = 0u; item < 4; item++) { count(quads[round][item], 4 * quadIndex(tile, round) + item); }
        }
      }
      if (t.workgroup == whole % t.workgroupCount.x) {
        for (var index = whole * 4 * TILE_QUADS + thread; index < itemCount(); index += THREADS) {
          count(${reader.item(wgsl`index`)}, index);
        }
      }
      if (!HAS_OWN_BINS) { return; }
      workgroupBarrier();
      for (var bin = thread; bin < countOf(${totals}); bin += THREADS) {
        let amount = takeBin(bin);
        if (bitcast<u32>(amount) != 0) { addToTotal(bin, amount); }
      }
    }`;
}
