// The kernels that build a tree of totals, and that reduce segments from it.
import { type Context, type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { type BoundParam, bindArray } from '@gridlaunch/launch-core/abi';
import { inOrderCode } from '../collectives/in-order.wgsl.ts';
import { blockedLoader } from '../collectives/loaders.wgsl.ts';
import { type TileFoldCode, tileFoldCode } from '../collectives/tile.wgsl.ts';
import type { FittedTile } from '../collectives/tile-shape.ts';
import { constants, joined } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { Fold } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';

/**
 * Statements that add up the threads' `total` in so many `blocks`, and store those sums from `at` on. A thread leaves its
 * total in the first of the places that it last read, which no other thread reads, so one barrier serves each level.
 */
function levelAboveStatements(results: BoundParam, blocks: number, at: number): Fragment {
  return wgsl`{
    ${constants({ BLOCKS: blocks })}
    const SPACING = THREADS / BLOCKS / ITEMS;
    if (thread < BLOCKS * ITEMS) { threadValues[thread * SPACING] = total; }
    workgroupBarrier();
    let above = t.workgroup * BLOCKS + thread;
    if (thread < BLOCKS && above < itemCount() / (TILE / BLOCKS)) {
      total = identity();
      for (var step = 0u; step < ITEMS; step++) {
        // If the order is free, threads start at different items, which keeps them clear of each other's banks.
        let item = select(step, (step + thread) % ITEMS, COMMUTES);
        total = combine(total, threadValues[(thread * ITEMS + item) * SPACING]);
      }
      ${results}[${u32(at)} + above] = total;
    }
  }`;
}

/** Declares `loadTile`, and `foldOwnItems()`, which gives the total of the thread's block. */
function ownBlockCode(tiles: TileFoldCode, shape: FittedTile, { ownItems }: Fold): Fragment {
  if (!ownItems) return inOrderCode(tiles, shape);
  return wgsl`
    ${ownItems(blockedLoader(tiles, shape), 4 * shape.quads)}
    fn foldOwnItems() -> Value { return plusOwnItems(identity()); }`;
}

/**
 * Writes the totals of the blocks, each of which is one thread's share of a tile, to the start of `totals`. It also writes
 * a level above for each of `starts`, from there on.
 */
export function blockTotalsCode(
  gpu: Context,
  shape: FittedTile,
  reader: Reader,
  fold: Fold,
  totals: DeviceArray,
  starts: readonly number[],
): Fragment {
  const results = bindArray(totals, 'output');
  return wgsl`
    ${ownBlockCode(tileFoldCode(gpu, shape, reader, fold), shape, fold)}
    ${constants({ COMMUTES: fold.monoid.commutative })}

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= tileCount()) { return; }
      loadTile(t.workgroup);
      var total = foldOwnItems();
      let block = t.workgroup * THREADS + thread;
      if (block < itemCount() / ITEMS) { ${results}[block] = total; }
      ${joined(starts.map((at, level) => levelAboveStatements(results, shape.threads / (4 * shape.quads) ** (level + 1), at)))}
    }`;
}

/** `foldSegment(begin, end)` takes the ragged ends of the range at each level, and goes up with the whole blocks between. */
export function treeQueryCode(items: Reader, fold: Fold, tree: DeviceArray, block: number): Declares<'foldSegment'> {
  return wgsl`
    ${fold.monoid.code}
    ${constants({ BLOCK: block })}

    fn foldItems(begin: u32, end: u32) -> Value {
      var folded = identity();
      for (var index = begin; index < end; index++) {
        let x = ${items.item(wgsl`index`)};
        folded = combine(folded, ${fold.lift ?? wgsl`x`});
      }
      return folded;
    }

    fn foldTotals(begin: u32, end: u32) -> Value {
      var folded = identity();
      for (var index = begin; index < end; index++) { folded = combine(folded, ${tree}[index]); }
      return folded;
    }

    fn wholeBlocks(range: vec2u) -> vec2u {
      let begin = range.x + min(range.y - range.x, (BLOCK - range.x % BLOCK) % BLOCK);
      return vec2(begin, max(begin, range.y / BLOCK * BLOCK));
    }

    fn foldSegment(begin: u32, end: u32) -> Value {
      var inner = wholeBlocks(vec2(begin, end));
      var left = foldItems(begin, inner.x);
      var right = foldItems(inner.y, end);
      var start = 0u;
      for (var length = ${u32(items.capacity)} / BLOCK; inner.x < inner.y; length /= BLOCK) {
        let range = inner / BLOCK;
        inner = wholeBlocks(range);
        left = combine(left, foldTotals(start + range.x, start + inner.x));
        right = combine(foldTotals(start + inner.y, start + range.y), right);
        start += length;
      }
      return combine(left, right);
    }` as Declares<'foldSegment'>;
}
