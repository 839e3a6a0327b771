// A hash table with linear probing, whose slots hold row numbers and not keys. So every value is a valid key, a key of any
// width is claimed by one atomic, and no thread waits for another to finish writing. Each slot ends up with the first
// row of its key, whatever the order of the threads. The hash is seeded anew in each call, so keys cannot be chosen to
// collide. Only the slots' positions depend on the seed, and no result shows those.
//
// The table has room for every row. One workgroup inserts the first rows, so that a common key is claimed before all the
// threads want it at once, and then all are inserted.
//
// A long table is fitted to its keys, so that it is quick to clear and stays in the cache:
//
// 1. The number of keys is estimated, and that says how many slots are used.
// 2. The early rows are inserted, which are enough to meet most keys.
// 3. The slots' keys are copied to a mirror, which nothing then changes. Most later rows find their slot there by one
//    load that may be cached, where the table takes an atomic load and then a look at the row that it names.
// 4. If the estimate was so low that a probe went far, all rows are inserted again, into the whole table.
import { type DeviceArray, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { Extent } from '../common/extent.ts';
import { launch } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { longestBound } from '../readers/pieces.ts';
import { mapReader, type Reader, within } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import { maxShortLength } from '../tuning/short.ts';
import { type HashTable, HEADER, headerWord, NONE } from './hash.wgsl.ts';
import { type Building, type Fitting, insertCode, mirrorStatements, type Part } from './insert.wgsl.ts';
import { checkReach, type KeyWords } from './keys.ts';
import {
  estimateCode,
  LEAST_SLOTS,
  REGISTER_WORDS,
  type Start,
  startFittedCode,
  startWholeCode,
} from './sizing.wgsl.ts';
import { type Grid, launchStriding, narrowGrid, stridingGrid, wordsScratch } from './striding.ts';

/** Twice the rows, or as near to that as one binding allows. Probes get long if a table is more than 4/5 full. */
function slotsFor(call: Call, rows: number): number {
  checkReach(call, `${rows} rows`, Math.ceil(1.25 * rows) + LEAST_SLOTS, 'Pass fewer rows at a time.');
  return Math.min(2 * rows + LEAST_SLOTS, longestBound(call.context, 4), 2 ** 30);
}

/** The slots that are in use. */
export function slotsOf({ slots, header }: HashTable): Extent {
  return { capacity: slots.length, count: headerWord(header, 'slots'), counted: true };
}

/** Up to this many rows, fitting saves a GPU under 0.1 ms, and its kernels would take a first call 100 ms to compile. */
const MOST_UNFITTED_ROWS = 2 ** 22;

export function isFitted({ context }: Call, rows: number): boolean {
  const usual = traitsOf(context).isSoftware ? maxShortLength(context) : MOST_UNFITTED_ROWS;
  return rows > (tuningOf(context).short?.maxLength ?? usual);
}

interface Insertion {
  insert(rows: Part['rows'], grid?: Grid): void;
  /** Has one workgroup insert the first rows. */
  prime(): void;
}

function insertion(call: Call, building: Building, capacity: number, fitting?: Fitting): Insertion {
  const grid = narrowGrid(call, capacity, 4);
  const insert = (rows: Part['rows'], { config } = grid, most = capacity): void =>
    launch(call, 'insertKeys', config, insertCode(grid, building, { rows, most }, fitting));
  const prime = (): void => {
    if (grid.workgroups > 1) insert('early', narrowGrid(call, 1), grid.threads);
  };
  return { insert, prime };
}

function fillWhole(call: Call, building: Building, capacity: number): void {
  const grid = stridingGrid(call, capacity, 2);
  const { insert, prime } = insertion(call, building, capacity);
  launch(call, 'startTable', grid.config, startWholeCode(grid, building));
  prime();
  insert('early');
}

function fillFitted(call: Call, building: Building, capacity: number, crowded: DeviceArray): void {
  const { table, rows } = building;
  // A table with more slots than this has so many keys that few rows are left after the early ones.
  const mirrored = 4 * Math.ceil((capacity + 1) / 8);
  const fitting = {
    registers: call.scratch(u32, REGISTER_WORDS),
    crowded,
    mirror: call.scratch(u32, mirrored * table.width),
  };
  const grid = stridingGrid(call, capacity, 4);
  const { insert, prime } = insertion(call, building, capacity, fitting);
  const start = (which: Start): void =>
    launch(call, 'startTable', grid.config, startFittedCode(grid, building, fitting, which));

  start('reset');
  if (!tuningOf(call.context).faults?.underestimateKeys) {
    for (const of of ['sample', 'all'] as const)
      launch(call, 'estimateKeys', grid.config, estimateCode(grid, building, fitting, of));
  }
  start('estimated');
  prime();
  insert('early');
  const count = wgsl`select(0, ${slotsOf(table).count}, ${headerWord(table.header, 'split')} < ${rows})`;
  launchStriding(call, 'mirrorKeys', { ...slotsOf(table), count }, mirrorStatements(building, fitting));
  insert('late');
  start('ifCrowded');
  // This attempt hardly ever has rows, so it gets a grid that is quick to start.
  insert('early', narrowGrid(call, Math.min(capacity, 2 ** 19), 4));
}

export type BuiltTable = Pick<Building, 'table' | 'places' | 'marks'>;

/** The rows whose flag in `kept` is zero are left out, and their place is `NONE`. */
export function buildTable(call: Call, keys: KeyWords, extent: Extent, kept?: Reader): BuiltTable {
  const { context } = call;
  const { capacity, count } = extent;
  const slots = wordsScratch(call, slotsFor(call, capacity));
  const table = { ...keys, slots, header: call.scratch(u32, Object.keys(HEADER).length) };
  // The flag for a crowded table follows the marks, and shares their binding. That leaves one for the debug levels.
  const markWords = Math.ceil(capacity / 32);
  const flags = call.scratch(u32, markWords + 1);
  const built = { table, places: wordsScratch(call, capacity), marks: flags.subarray(0, markWords) };
  if (kept) {
    const places = mapReader(within(kept, extent), u32, (flag) => wgsl`select(${u32(NONE)}, 0, ${flag} != 0)`);
    writeItems(call, places, built.places.subarray(0, capacity));
  }
  const seed = wgsl`${tuningOf(context).faults?.zeroSeed ? u32(0) : call.randomWord()}`;
  const building = { ...built, seed, rows: count, isFiltered: kept !== undefined };
  if (isFitted(call, capacity)) fillFitted(call, building, capacity, flags.subarray(markWords));
  else fillWhole(call, building, capacity);
  return built;
}
