// The writers, which take the threads' results back to memory so that neighbouring threads store neighbouring items.
// The striped and strip loaders leave items in that order already, so what they load can be stored directly.
import type { DataType, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { ExchangeCode } from './exchange.wgsl.ts';
import type { WorkgroupCode } from './workgroup.wgsl.ts';

/** Its `storeTile(first, live)` stores the threads' `items`. `store` is statements of `x`, `first` and `slot`. */
export function transposingWriter(exchange: ExchangeCode, store: Fragment): Declares<'storeTile'> {
  return wgsl`
    ${exchange}
    fn storeItem(x: Item, first: u32, live: u32, slot: u32) { ${store} }

    fn storeTile(first: u32, live: u32) {
      writeTile();
      if (live >= TILE) {
        for (var round = 0u; round < ITEMS; round++) { items[round] = tileItems[round * THREADS + thread % THREADS]; }
        for (var round = 0u; round < ITEMS; round++) { storeItem(items[round], first, live, round * THREADS + thread); }
      } else {
        for (var slot = thread; slot < live; slot += THREADS) { storeItem(tileItems[slot], first, live, slot); }
      }
    }` as Declares<'storeTile'>;
}

export type StagingWriterCode = Declares<'SLOTS' | 'stagePair' | 'storeStaged'>;

/**
 * For pairs of which each thread has a different number. Threads put up to `SLOTS` in workgroup memory with
 * `stagePair(slot, key, value)`, and then all call `storeStaged(first, live)`. `store` is statements of a pair's `key`,
 * its `value` and its `position`.
 */
export function stagingWriter(
  workgroup: WorkgroupCode,
  slotsPerThread: number,
  [key, value]: readonly [DataType, DataType],
  store: Fragment,
): StagingWriterCode {
  return wgsl`
    ${workgroup}
    ${constants({ OWN_SLOTS: slotsPerThread })}
    const SLOTS = OWN_SLOTS * THREADS;
    var<workgroup> stagedKeys: array<${key}, SLOTS>;
    var<workgroup> stagedValues: array<${value}, SLOTS>;

    fn stagePair(slot: u32, key: ${key}, value: ${value}) {
      stagedKeys[slot] = key;
      stagedValues[slot] = value;
    }

    fn storePair(position: u32, key: ${key}, value: ${value}) { ${store} }

    fn storeStaged(first: u32, live: u32) {
      workgroupBarrier();
      for (var round = 0u; round < OWN_SLOTS; round++) {
        let slot = round * THREADS + thread % THREADS;
        if (slot < live) { storePair(first + slot, stagedKeys[slot], stagedValues[slot]); }
      }
      workgroupBarrier();
    }` as StagingWriterCode;
}
