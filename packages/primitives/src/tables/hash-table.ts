// A hash table with linear probing, whose slots hold row numbers and not keys. So every value is a valid key, a key of any
// width is claimed by one atomic, and no thread waits for another to finish writing. Each slot ends up with the first
// row of its key, whatever the order of the threads. The hash is seeded anew in each call, so keys cannot be chosen to
// collide. Only the slots' positions depend on the seed, and no result shows those.
//
// The table has room for every row, but uses only what its keys need, so that it is quick to clear and stays in the cache:
//
// 1. One pass estimates the number of keys, by HyperLogLog.
// 2. One workgroup inserts the first rows, so that a common key is claimed before all the threads want it at once.
// 3. All rows are inserted. Workgroups remember the slots of the keys that they meet first.
// 4. If the estimate was so low that a probe went far, all rows are inserted again, into the whole table.
import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { joined } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import { launch, launchOneThread } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { longestBound } from '../readers/pieces.ts';
import { mapReader, type Reader, within } from '../readers/reader.ts';
import { tuningOf } from '../tuning/overrides.ts';
import { maxShortLength } from '../tuning/short.ts';
import {
  estimateCode,
  estimateOf,
  type HashTable,
  HEADER,
  headerWord,
  insertCode,
  NONE,
  REGISTERS,
  ROWS_AT_ONCE,
  type Rows,
} from './hash-table.wgsl.ts';
import { checkReach, type KeyWords } from './keys.ts';
import { clearWords, stridingGrid, wordsScratch } from './striding.ts';

const LEAST_SLOTS = 64;

/** Twice the rows, or as near to that as one binding allows. Probes get long if a table is more than 4/5 full. */
function slotsFor(call: Call, rows: number): number {
  checkReach(call, rows, Math.ceil(1.25 * rows) + LEAST_SLOTS);
  return Math.min(2 * rows + LEAST_SLOTS, longestBound(call.context, 4), 2 ** 30);
}

/** The slots that are in use. */
export function slotsOf({ slots, header }: HashTable): Extent {
  return { capacity: slots.length, count: headerWord(header, 'slots'), counted: true };
}

/** `places` has the slot of each row, or `NONE` for one whose flag in `kept` is zero. */
export function buildTable(
  call: Call,
  keys: KeyWords,
  extent: Extent,
  kept?: Reader,
): { table: HashTable; places: DeviceArray } {
  const { context } = call;
  const { capacity, count } = extent;
  const seed = wgsl`${call.randomWord()}`;
  const slots = wordsScratch(call, slotsFor(call, capacity));
  const table = { ...keys, slots, header: call.scratch(u32, Object.keys(HEADER).length) };
  const rows: Rows = { count, places: call.scratch(u32, capacity), isFiltered: kept !== undefined };
  if (kept) {
    const places = mapReader(within(kept, extent), u32, (flag) => wgsl`select(${u32(NONE)}, 0, ${flag} != 0)`);
    writeItems(call, places, rows.places);
  }
  const grid = stridingGrid(call, capacity, ROWS_AT_ONCE);
  const tile = grid.threads * ROWS_AT_ONCE;
  const state = zeroedScratch(call, REGISTERS + 1);
  const [registers, crowded] = [state.subarray(0, REGISTERS), state.subarray(REGISTERS)];
  const header = bindArray(table.header, 'inout');
  const setHeader = (words: Partial<Record<keyof typeof HEADER, Fragment>>): Fragment =>
    joined(Object.entries(words).map(([name, word]) => wgsl`${header}[${u32(HEADER[name as 'seed'])}] = ${word};`));
  const insert = (primes: boolean): void => {
    const size = wgsl`select(0, ${slotsOf(table).count}, ${headerWord(table.header, 'pending')} > 0 || ${u32(Number(primes))} > 0)`;
    clearWords(call, slots, { ...slotsOf(table), count: size });
    if (primes && capacity > tile)
      launch(call, 'insertKeys', stridingGrid(call, 1).config, insertCode(grid, table, rows, tile, crowded));
    launch(call, 'insertKeys', grid.config, insertCode(grid, table, rows, capacity, crowded));
  };

  const whole = wgsl`${u32(slots.length)}`;
  const isShort = capacity <= maxShortLength(context);
  if (!isShort) launch(call, 'estimateKeys', grid.config, estimateCode(grid, keys, seed, rows, registers));
  const estimate = tuningOf(context).faults?.underestimateKeys ? wgsl`0u` : estimateOf(registers);
  const size = isShort ? whole : wgsl`min(${estimate} / 2 * 5 + ${u32(LEAST_SLOTS)}, ${whole})`;
  launchOneThread(call, 'sizeTable', setHeader({ slots: size, seed, rows: count, pending: count }));
  insert(true);
  if (!isShort) {
    const grow = wgsl`if (${crowded}[0] != 0) { ${setHeader({ slots: whole })} } else { ${setHeader({ pending: wgsl`0u` })} }`;
    launchOneThread(call, 'growTable', grow);
    insert(false);
  }
  return { table, places: rows.places };
}
