// Moves a tile between memory, where neighbouring threads should take neighbouring items, and the threads, each of
// which wants consecutive ones. It goes through workgroup memory, where an odd number of items avoids bank conflicts.

import type { DataType } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import type { WorkgroupCode } from './workgroup.wgsl.ts';

export type ExchangeCode = WorkgroupCode &
  Declares<'ITEMS' | 'TILE' | 'Item' | 'Own' | 'tileItems' | 'items' | 'readTile' | 'writeTile'>;

/** The workgroup's `tileItems`, the thread's `items`, and the moves between them. */
export function exchangeCode(workgroup: WorkgroupCode, { items }: ExchangeShape, type: DataType): ExchangeCode {
  return wgsl`
    ${workgroup}
    ${constants({ ITEMS: items })}
    const TILE = THREADS * ITEMS;
    alias Item = ${type};
    // This alias names the type in full, since wgpu takes an array of an alias for another type than the caller's
    // array.
    alias Own = array<${type}, ITEMS>;
    // The array has one spare slot, since a merge reads one item ahead.
    var<workgroup> tileItems: array<Item, TILE + 1>;
    var<private> items: Own;

    fn readTile() {
      for (var step = 0u; step < ITEMS; step++) { items[step] = tileItems[thread % THREADS * ITEMS + step]; }
    }

    fn writeTile() {
      workgroupBarrier();
      for (var step = 0u; step < ITEMS; step++) { tileItems[thread % THREADS * ITEMS + step] = items[step]; }
      workgroupBarrier();
    }` as ExchangeCode;
}
