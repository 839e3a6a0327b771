// The one tile loader. Neighbouring threads load neighbouring groups of four items, called quads, so that loads
// coalesce. Order is restored afterwards on the quads' totals, which are a quarter of the data.
import { type Fragment, wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';
import type { Reader } from './reader.ts';

export interface TileShape {
  readonly threads: number;
  /** How many groups of four items each thread takes. */
  readonly quads: number;
}

export function tileCount({ threads, quads }: TileShape, length: number): number {
  return Math.ceil(length / (threads * quads * 4));
}

/** Declares `itemCount()`, `tileCount()` and `quadIndex(tile, round)`. Needs the workgroup's code. */
export function tileGridCode({ quads }: TileShape, { count }: Reader): Fragment {
  return wgsl`
    ${constants({ QUADS: quads })}
    const TILE_QUADS = THREADS * QUADS;

    fn itemCount() -> u32 { return ${count}; }
    fn tileCount() -> u32 { return (itemCount() + 4 * TILE_QUADS - 1) / (4 * TILE_QUADS); }
    fn quadIndex(tile: u32, round: u32) -> u32 { return tile * TILE_QUADS + round * THREADS + thread; }`;
}

/** Adds `loadQuad(tile, round)` and `foldTile(tile)`, for tiles that are live. Needs the workgroup scan's code. */
export function tileCode(shape: TileShape, reader: Reader, lift: Fragment = wgsl`x`): Fragment {
  return wgsl`
    ${tileGridCode(shape, reader)}
    alias Quad = array<Value, 4>;
    var<workgroup> quadTotals: array<Value, TILE_QUADS + TILE_QUADS / 32>;

    fn lift(x: ${reader.type}, index: u32) -> Value {
      var value = identity();
      if (index < itemCount()) { value = ${lift}; }
      return value;
    }

    // The identity stands in for items past the end. No branch guards the load, so a thread's loads overlap.
    fn loadQuad(tile: u32, round: u32) -> Quad {
      let first = 4 * quadIndex(tile, round);
      let quad = min(first, itemCount() - 1) / 4;
      let items = ${reader.quad};
      return Quad(lift(items[0], first), lift(items[1], first + 1), lift(items[2], first + 2), lift(items[3], first + 3));
    }

    fn foldQuad(quad: Quad) -> Value {
      return combine(combine(quad[0], quad[1]), combine(quad[2], quad[3]));
    }

    // Where in quadTotals a thread finds the quad that it loaded, and those that it adds up in order. The gaps
    // keep the second pattern clear of bank conflicts.
    fn padded(quad: u32) -> u32 { return quad + quad / 32; }
    fn loadedSlot(round: u32) -> u32 { return padded(round * THREADS + thread); }
    fn orderedSlot(step: u32) -> u32 { return padded(thread * QUADS + step); }

    // Scans the threads' runs of quadTotals, once each thread has stored its loaded slots.
    fn scanQuadTotals() -> Scanned {
      workgroupBarrier();
      var run = quadTotals[orderedSlot(0)];
      for (var step = 1u; step < QUADS; step++) { run = combine(run, quadTotals[orderedSlot(step)]); }
      return workgroupScan(run);
    }

    // The tile's items, combined in order.
    fn foldTile(tile: u32) -> Value {
      for (var round = 0u; round < QUADS; round++) { quadTotals[loadedSlot(round)] = foldQuad(loadQuad(tile, round)); }
      return scanQuadTotals().total;
    }`;
}
