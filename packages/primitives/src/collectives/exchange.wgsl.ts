// Moves a tile between memory, where neighbouring threads should take neighbouring items, and the threads, each of
// which wants consecutive ones. It goes through workgroup memory, where an odd number of items avoids bank conflicts.

import { type DataType, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';
import type { ExchangeShape } from '../tuning/policies.ts';

/** Declares the workgroup's `tileItems`, the thread's `items`, and the moves between them. Needs the workgroup's code. */
export function exchangeCode({ items }: ExchangeShape, type: DataType): Fragment {
  return wgsl`
    ${constants({ ITEMS: items })}
    const TILE = THREADS * ITEMS;
    alias Item = ${type};
    // To wgpu, an array of an alias is another type than the caller's array.
    alias Own = array<${type}, ITEMS>;
    // A merge reads one item ahead.
    var<workgroup> tileItems: array<Item, TILE + 1>;
    var<private> items: Own;

    fn readTile() {
      for (var step = 0u; step < ITEMS; step++) { items[step] = tileItems[thread % THREADS * ITEMS + step]; }
    }

    fn writeTile() {
      workgroupBarrier();
      for (var step = 0u; step < ITEMS; step++) { tileItems[thread % THREADS * ITEMS + step] = items[step]; }
      workgroupBarrier();
    }`;
}

/** Declares `loadTile(first, live)`, which fills `tileItems`. `item` is an expression of `first` and a live `slot`. */
export function loadTileCode(item: Fragment): Fragment {
  return wgsl`
    fn loadTile(first: u32, live: u32) {
      if (live > 0) {
        // No branch guards a load, so a thread's loads overlap.
        for (var round = 0u; round < ITEMS; round++) {
          let slot = min(round * THREADS + thread, live - 1);
          items[round] = ${item};
        }
      }
      for (var round = 0u; round < ITEMS; round++) { tileItems[round * THREADS + thread % THREADS] = items[round]; }
      workgroupBarrier();
    }`;
}

/** Declares `storeTile(first, live)`, which stores the threads' `items`. `store` is statements of `x`, `first` and `slot`. */
export function storeTileCode(store: Fragment): Fragment {
  return wgsl`
    fn storeItem(x: Item, first: u32, live: u32, slot: u32) { ${store} }

    fn storeTile(first: u32, live: u32) {
      writeTile();
      if (live >= TILE) {
        for (var round = 0u; round < ITEMS; round++) { items[round] = tileItems[round * THREADS + thread % THREADS]; }
        for (var round = 0u; round < ITEMS; round++) { storeItem(items[round], first, live, round * THREADS + thread); }
      } else {
        for (var slot = thread; slot < live; slot += THREADS) { storeItem(tileItems[slot], first, live, slot); }
      }
    }`;
}
