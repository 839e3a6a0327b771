// The one tile loader. Neighbouring threads load neighbouring groups of four items, called quads, so that loads
// coalesce. Order is restored afterwards on the quads' totals, which are a quarter of the data.

import { type Fragment, wgsl } from '@gridlaunch/launch-core';
import { unsupported } from '../common/checks.ts';
import { constants } from '../common/constants.ts';
import { type Extent, groupsOf } from '../common/extent.ts';
import { quadOf, type Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';

/** Indices within the last tile must not wrap. */
const MAX_ITEMS = 2 ** 32 - 2 ** 20;

export function tilesOf({ threads, quads }: TileShape, items: Extent): Extent {
  if (items.capacity > MAX_ITEMS) {
    unsupported({ name: 'tiles' }, `it takes at most ${MAX_ITEMS} items, not ${items.capacity}.`, 'Work on parts.');
  }
  return groupsOf(items, threads * quads * 4);
}

/**
 * Declares `itemCount()`, `tileCount()`, `quadIndex(tile, round)` and, for tiles that are live,
 * `loadItems(tile, round)`. Needs the workgroup's code.
 */
export function tileGridCode({ quads }: TileShape, reader: Reader): Fragment {
  return wgsl`
    ${constants({ QUADS: quads })}
    const TILE_QUADS = THREADS * QUADS;
    alias Item = ${reader.type};
    alias Items = array<Item, 4>;

    fn itemCount() -> u32 { return ${reader.count}; }
    fn tileCount() -> u32 { return (itemCount() + 4 * TILE_QUADS - 1) / (4 * TILE_QUADS); }
    fn quadIndex(tile: u32, round: u32) -> u32 { return tile * TILE_QUADS + round * THREADS + thread; }

    // Items past the end may be anything. No branch guards the load, so a thread's loads overlap.
    fn loadItems(tile: u32, round: u32) -> Items {
      let quad = min(quadIndex(tile, round), (itemCount() - 1) / 4);
      let items = ${quadOf(reader)};
      return Items(items[0], items[1], items[2], items[3]);
    }`;
}

/** Declares `lift(x, index)`. The identity stands in for items past the end. */
export function liftCode(lift: Fragment = wgsl`x`): Fragment {
  return wgsl`
    fn lift(x: Item, index: u32) -> Value {
      var value = identity();
      if (index < itemCount()) { value = ${lift}; }
      return value;
    }`;
}

/** Adds `loadQuad(tile, round)` and `foldTile(tile)`, for tiles that are live. Needs the workgroup scan's code. */
export function tileCode(shape: TileShape, reader: Reader, lift?: Fragment): Fragment {
  // Where in quadTotals a thread finds the quad that it loaded, and those that it adds up in order. A gap after every
  // 32 keeps the second pattern clear of bank conflicts.
  const loadedSlot = wgsl`round % QUADS * THREADS + round % QUADS * THREADS / 32 + thread % THREADS + thread % THREADS / 32`;
  const orderedSlot = wgsl`
    thread % THREADS * QUADS + step % QUADS + (thread % THREADS * QUADS + step % QUADS * u32(32 % QUADS > 0)) / 32`;
  return wgsl`
    ${tileGridCode(shape, reader)}
    ${liftCode(lift)}
    alias Quad = array<Value, 4>;
    var<workgroup> quadTotals: array<Value, TILE_QUADS + TILE_QUADS / 32>;

    fn liftQuad(items: Items, quad: u32) -> Quad {
      let first = 4 * quad;
      return Quad(lift(items[0], first), lift(items[1], first + 1), lift(items[2], first + 2), lift(items[3], first + 3));
    }

    fn loadQuad(tile: u32, round: u32) -> Quad { return liftQuad(loadItems(tile, round), quadIndex(tile, round)); }

    fn foldQuad(quad: Quad) -> Value {
      return combine(combine(quad[0], quad[1]), combine(quad[2], quad[3]));
    }

    fn loadedTotal(round: u32) -> Value { return quadTotals[${loadedSlot}]; }
    fn setLoadedTotal(round: u32, total: Value) { quadTotals[${loadedSlot}] = total; }
    fn orderedTotal(step: u32) -> Value { return quadTotals[${orderedSlot}]; }
    fn setOrderedTotal(step: u32, total: Value) { quadTotals[${orderedSlot}] = total; }

    fn stageQuadTotals(tile: u32) {
      for (var round = 0u; round < QUADS; round++) { setLoadedTotal(round, foldQuad(loadQuad(tile, round))); }
    }

    // The thread's run of quadTotals, once each thread has stored its loaded slots.
    fn foldOwnQuads() -> Value {
      workgroupBarrier();
      var run = orderedTotal(0);
      for (var step = 1u; step < QUADS; step++) { run = combine(run, orderedTotal(step)); }
      return run;
    }

    fn scanQuadTotals() -> Scanned { return workgroupScan(foldOwnQuads()); }

    // Replaces each of quadTotals with what the tile's earlier quads add up to, given scanQuadTotals().before.
    fn spreadPrefixes(first: Value) {
      var before = first;
      for (var step = 0u; step < QUADS; step++) {
        let total = orderedTotal(step);
        setOrderedTotal(step, before);
        before = combine(before, total);
      }
      workgroupBarrier();
    }

    // The tile's items, combined in order.
    fn foldTile(tile: u32) -> Value {
      stageQuadTotals(tile);
      return scanQuadTotals().total;
    }

    // The same with few registers, for a thread that still holds a tile of its own. This loop is not unrolled.
    fn foldOtherTile(tile: u32) -> Value {
      for (var slot = thread; slot < TILE_QUADS; slot += THREADS) {
        setLoadedTotal(slot / THREADS, foldQuad(loadQuad(tile, slot / THREADS)));
      }
      return scanQuadTotals().total;
    }`;
}
