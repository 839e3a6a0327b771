// The loaders. Each declares `loadTile`, which brings a live tile into the threads' `items`. They differ in which items
// a thread gets. Here are the first items of threads A and B, if a workgroup had only those two:
//
//   striped       AAAA BBBB AAAA BBBB   Loads coalesce, and are wide. A fold in order must pass totals between threads.
//   blocked       AAAA AAAA BBBB BBBB   A thread's items are in order, and the cache makes up for the scattered loads.
//   strip         ABAB ABAB ABAB ABAB   Stores to where the items go coalesce too, as a selection needs.
//   transposing   AAAA AAAA BBBB BBBB   Loads coalesce, and the items change hands in workgroup memory, as a sort needs.
//
// No branch guards a load, so a thread's loads overlap. Items past the end may be anything.
import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { TileShape } from '../tuning/policies.ts';
import type { ExchangeCode } from './exchange.wgsl.ts';
import { eachStep } from './steps.wgsl.ts';
import type { TileFoldCode, TileGridCode } from './tile.wgsl.ts';

/** `indexOf(step)` is where in the input `items[step]` came from. */
export type LoaderCode = TileGridCode & Declares<'items' | 'loadTile' | 'indexOf'>;

/** The thread's items come in rounds of four, of which `quadIndex(round)` is the number in the input. */
export type QuadLoaderCode = LoaderCode & Declares<'quadIndex'>;

/** `firstQuad` is an expression of `tile`, `stride` is the quads between rounds, and `rounds` calls `loadRound` for each. */
function quadLoader<Grid extends TileGridCode>(
  grid: Grid,
  firstQuad: Fragment,
  stride: Fragment,
  rounds: Fragment,
): Grid & QuadLoaderCode {
  return wgsl`
    ${grid}
    var<private> items: array<Item, ITEMS>;
    var<private> firstQuad: u32;

    fn quadIndex(round: u32) -> u32 { return firstQuad + round * ${stride}; }
    fn indexOf(step: u32) -> u32 { return 4 * quadIndex(step / 4) + step % 4; }

    fn loadRound(round: u32) {
      let quad = quadAt(quadIndex(round));
      for (var item = 0u; item < 4; item++) { items[4 * round + item] = quad[item]; }
    }

    fn loadTile(tile: u32) {
      firstQuad = ${firstQuad};
      ${rounds}
    }` as Grid & QuadLoaderCode;
}

export function stripedLoader<Grid extends TileGridCode>(grid: Grid): Grid & QuadLoaderCode {
  const rounds = wgsl`for (var round = 0u; round < QUADS; round++) { loadRound(round); }`;
  return quadLoader(grid, wgsl`tile * THREADS * QUADS + thread`, wgsl`THREADS`, rounds);
}

export function blockedLoader(grid: TileFoldCode, { quads }: TileShape): TileFoldCode & QuadLoaderCode {
  return quadLoader(grid, wgsl`(tile * THREADS + thread) * QUADS`, wgsl`1`, eachStep('loadRound', quads));
}

/** The most threads that take a strip together. */
export const STRIP_LANES = 32;

/** A row of `STRIP` threads takes consecutive strips, with an item of each for each thread. */
export function stripLoader(grid: TileFoldCode, { threads, quads }: TileShape): LoaderCode & Declares<'STRIP'> {
  return wgsl`
    ${grid}
    ${constants({ STRIP: Math.min(STRIP_LANES, threads) })}
    var<private> items: array<Item, ITEMS>;
    var<private> rowStart: u32;

    fn indexOf(step: u32) -> u32 { return rowStart + thread % STRIP + step * STRIP; }
    fn loadStep(step: u32) { items[step] = itemAt(indexOf(step)); }
    fn loadLiveStep(step: u32) { items[step] = itemAt(min(indexOf(step), itemCount() - 1)); }

    fn loadTile(tile: u32) {
      rowStart = (tile * THREADS + thread % THREADS / STRIP * STRIP) * ITEMS;
      // The branch also keeps a compiler from spacing the loads out to save registers.
      if (rowStart + ITEMS * STRIP <= itemCount()) {
        ${eachStep('loadStep', 4 * quads)}
      } else {
        ${eachStep('loadLiveStep', 4 * quads)}
      }
    }` as LoaderCode & Declares<'STRIP'>;
}

/**
 * Its `loadTile(first, live)` leaves the items in `tileItems`, from where `readTile()` takes them. `item` is an expression
 * of `first` and a live `slot`.
 */
export function transposingLoader(exchange: ExchangeCode, item: Fragment): Declares<'loadTile'> {
  return wgsl`
    ${exchange}
    fn loadTile(first: u32, live: u32) {
      if (live > 0) {
        for (var round = 0u; round < ITEMS; round++) {
          let slot = min(round * THREADS + thread, live - 1);
          items[round] = ${item};
        }
      }
      for (var round = 0u; round < ITEMS; round++) { tileItems[round * THREADS + thread % THREADS] = items[round]; }
      workgroupBarrier();
    }` as Declares<'loadTile'>;
}
