// Folds a tile in the order of its items, through whichever loader the policy picked.
import { wgsl } from '@gridlaunch/launch-core';
import type { Declares } from '../common/declares.ts';
import { blockedLoader, type QuadLoaderCode, stripedLoader } from './loaders.wgsl.ts';
import type { TileFoldCode } from './tile.wgsl.ts';
import type { FittedTile } from './tile-shape.ts';

/**
 * After `loadTile(tile)`, all threads call these together:
 *
 * - `foldOwnItems()` gives the total of the thread's block of the tile, which the workgroup's scan then takes.
 * - `spreadPrefixes(before)` takes the thread's result of that scan.
 * - `quadPrefix(round, prefix, running)` is then what precedes a quad that the thread loaded. `prefix` is what precedes
 *   the tile, and `running` is the scan up to the end of the thread's last quad, or up to its block.
 *
 * `valueAt(step)` is the value of `items[step]`.
 */
export type InOrderCode = TileFoldCode &
  QuadLoaderCode &
  Declares<'foldOwnItems' | 'spreadPrefixes' | 'quadPrefix' | 'valueAt'>;

/**
 * Folds in order from the striped loader. Only the quads' totals are put back in order, which is a quarter of the data.
 */
function stripedInOrder(tiles: TileFoldCode): InOrderCode {
  // These say where in quadTotals a thread finds the quad that it loaded, and those of its block. A gap after every 32
  // keeps the second pattern clear of bank conflicts.
  const loadedSlot = wgsl`round % QUADS * THREADS + round % QUADS * THREADS / 32 + thread % THREADS + thread % THREADS / 32`;
  const blockSlot = wgsl`
    thread % THREADS * QUADS + step % QUADS + (thread % THREADS * QUADS + step % QUADS * u32(32 % QUADS > 0)) / 32`;
  return wgsl`
    ${tiles}
    ${stripedLoader(tiles)}
    var<workgroup> quadTotals: array<Value, THREADS * QUADS + THREADS * QUADS / 32>;
    var<private> values: array<Value, ITEMS>;

    fn valueAt(step: u32) -> Value { return values[step]; }
    fn blockTotal(step: u32) -> Value { return quadTotals[${blockSlot}]; }

    fn foldOwnItems() -> Value {
      for (var round = 0u; round < QUADS; round++) {
        let first = 4 * round;
        for (var item = 0u; item < 4; item++) { values[first + item] = lift(items[first + item], indexOf(first + item)); }
        quadTotals[${loadedSlot}] = combine(combine(values[first], values[first + 1]), combine(values[first + 2], values[first + 3]));
      }
      workgroupBarrier();
      var total = blockTotal(0);
      for (var step = 1u; step < QUADS; step++) { total = combine(total, blockTotal(step)); }
      return total;
    }

    // Each of quadTotals becomes what the tile's earlier quads add up to.
    fn spreadPrefixes(first: Value) {
      var before = first;
      for (var step = 0u; step < QUADS; step++) {
        let total = blockTotal(step);
        quadTotals[${blockSlot}] = before;
        before = combine(before, total);
      }
      workgroupBarrier();
    }

    fn quadPrefix(round: u32, prefix: Value, running: Value) -> Value { return combine(prefix, quadTotals[${loadedSlot}]); }` as InOrderCode;
}

/**
 * Folds in order from the blocked loader, which gives each thread consecutive items. A thread lifts an item again when
 * it needs the value, to save registers.
 */
function blockedInOrder(tiles: TileFoldCode, shape: FittedTile): InOrderCode {
  return wgsl`
    ${tiles}
    ${blockedLoader(tiles, shape)}

    fn valueAt(step: u32) -> Value { return lift(items[step], indexOf(step)); }

    fn foldOwnItems() -> Value {
      var total = identity();
      for (var step = 0u; step < ITEMS; step++) { total = combine(total, valueAt(step)); }
      return total;
    }

    fn spreadPrefixes(first: Value) {}
    fn quadPrefix(round: u32, prefix: Value, running: Value) -> Value { return running; }` as InOrderCode;
}

export function inOrderCode(tiles: TileFoldCode, shape: FittedTile): InOrderCode {
  return shape.loader === 'blocked' ? blockedInOrder(tiles, shape) : stripedInOrder(tiles);
}
