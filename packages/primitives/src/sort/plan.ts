// Radix sort, by OneSweep (Adinets and Merrill, 2022). One reading of the keys counts all their 8-bit digits. Each pass
// then moves the keys once, by one digit: a workgroup orders a tile in its own memory, and looks back at the earlier
// tiles for where each digit's run goes.
//
// | Input | Passes | File |
// |---|---|---|
// | A few thousand keys | None: one workgroup merges them | merge/short-sort.ts |
// | Keys of up to 32 bits | One for each digit, lowest first | narrow.ts |
// | Keys of 64 bits | Mostly those of the highest digits, and then one to finish the buckets | wide/wide.ts |
// | More than one binding holds | Those of each piece, and then merges | pieces.ts |
import type { Call } from '@gridlaunch/launch-core/abi';
import { isShort, sortShort } from '../merge/short-sort.ts';
import { movedReader, type Order, rankLess } from '../operators/ranks.ts';
import { withStoredCount } from '../passes/launch.ts';
import { type Reader, within } from '../readers/reader.ts';
import type { Target } from '../results/results.ts';
import { sortAnyLength } from './pieces.ts';

/** Items to sort, or to move with those that are, and where they go. */
export interface SortColumn {
  readonly items: Reader;
  /** Where the sorted items go. The keys have no target if only the values are wanted. */
  readonly target?: Pick<Target, 'items' | 'inPlace'> | undefined;
}

/** Enqueues a sort of what has been checked. The keys' extent applies to the values too. */
export function sortInto(call: Call, order: Order, keyColumn: SortColumn, valueColumn?: SortColumn): void {
  const keyType = keyColumn.items.type;
  const [keys, values] = [movedReader(keyColumn.items), valueColumn && movedReader(valueColumn.items)];
  const keysOut = keyColumn.target?.items.reinterpret(keys.type);
  const valuesOut = values && valueColumn?.target?.items.reinterpret(values.type);
  if (isShort(call, keys, values)) {
    sortShort(call, { less: rankLess(keyType, order), keys, values, keysOut, valuesOut });
    return;
  }
  sortAnyLength(call, {
    keyType,
    order,
    keys: within(keys, withStoredCount(call, keys)),
    values,
    out: { keys: keysOut ?? call.scratch(keys.type, keys.capacity), values: valuesOut },
    inPlace: !!(keyColumn.target?.inPlace || valueColumn?.target?.inPlace),
    dropsKeys: !keysOut,
  });
}
