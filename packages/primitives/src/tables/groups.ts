// Numbers the groups in order of first appearance. The hash table has marked each key's first row with a bit, so a
// group's number is the number of bits before its own. Each slot then gets its group's number, where the other rows find it.
import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { type Extent, groupsOf } from '../common/extent.ts';
import { launch } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import {
  arrayReader,
  bitsReader,
  gatherReader,
  mapReader,
  type Reader,
  within,
  zipReaders,
} from '../readers/reader.ts';
import { ascending, sortRows } from '../sort/several-keys.ts';
import { groupAtFn, NUMBERED, type Ranking, rankCode } from './groups.wgsl.ts';
import { NONE, rowIn } from './hash.wgsl.ts';
import { buildTable, isFitted, slotsOf } from './hash-table.ts';
import { orderWords } from './key-words.wgsl.ts';
import { keyWordsOf } from './keys.ts';
import { launchStriding, narrowGrid, wordsScratch } from './striding.ts';

/** A table of so many slots stays in a core's cache, so each pass may as well look its rows' groups up there. */
const CACHED_SLOTS = 2 ** 16;

export interface Groups {
  /** The first row of each group. Its extent is that of the groups. */
  readonly firstRows: Reader;
  /** The group of each row. A row that is left out, or whose flag in `kept` is zero, gets a group that is not live. */
  groupOfRow(kept?: Reader): Reader;
}

export interface GroupsJob {
  readonly columns: readonly Reader[];
  readonly rows: Extent;
  /** Flags of the rows that count. */
  readonly kept: Reader | undefined;
  /** More groups than this raise `capacityExceeded`. */
  readonly capacity: number;
  /** `groupOfRow` will be used. */
  readonly numbersRows: boolean;
}

function numberOtherRows(call: Call, { table, places, marks, ranks, groups }: Ranking, rows: Extent): void {
  const slots = bindArray(table.slots, 'inout');
  const areShared = wgsl`(${groups}[0] < ${rows.count})`;
  const numberSlot = wgsl`
    let held = ${slots}[index];
    if (held != 0) {
      let row = ${rowIn(table, wgsl`held`)};
      ${slots}[index] = ${ranks}[row / 32] + countOneBits(${marks}[row / 32] & ((1u << (row % 32)) - 1));
    }`;
  const used = slotsOf(table);
  launchStriding(call, 'numberSlots', { ...used, count: wgsl`select(0, ${used.count}, ${areShared})` }, numberSlot);
  if (!isFitted(call, rows.capacity)) return;

  const cached = Math.min(CACHED_SLOTS, Math.floor(rows.capacity / 2));
  const quads = groupsOf(rows, 4);
  const count = wgsl`select(0, ${quads.count}, ${areShared} & (${used.count} > ${u32(cached)}))`;
  const own = bindArray(places, 'inout');
  const groupAt = groupAtFn(table.slots);
  const numberQuad = wgsl`
    let at = load4(${own}, index);
    let groups = vec4(${groupAt}(at.x), ${groupAt}(at.y), ${groupAt}(at.z), ${groupAt}(at.w));
    store4(${own}, index, groups | vec4(${u32(NUMBERED)}));`;
  launchStriding(call, 'numberRows', { ...quads, count }, numberQuad);
}

export function findGroups(call: Call, { columns, rows, kept, capacity, numbersRows }: GroupsJob): Groups {
  const built = buildTable(call, keyWordsOf(call, columns, rows), rows, kept);
  const grid = narrowGrid(call, built.marks.length);
  const ranking: Ranking = {
    ...built,
    rows: rows.count,
    subtotals: call.scratch(u32, grid.workgroups),
    ranks: call.scratch(u32, built.marks.length),
    firstRows: call.scratch(u32, capacity),
    groups: call.scratch(u32, 1),
  };
  for (const step of ['count', 'number'] as const)
    launch(call, 'rankMarks', grid.config, rankCode(grid, ranking, step));
  if (numbersRows) numberOtherRows(call, ranking, rows);

  const places = within(arrayReader(built.places), rows);
  const narrowed = (flags: Reader): Reader => {
    const both = zipReaders(rows, { place: places, flag: flags });
    const code = wgsl`fn placeIfKept(x: ${both.type}) -> u32 { return select(${u32(NONE)}, x.place, x.flag != 0); }`;
    const own = wordsScratch(call, rows.capacity);
    writeItems(
      call,
      mapReader(both, u32, (x) => wgsl`${code} placeIfKept(${x})`),
      own,
    );
    return within(arrayReader(own), rows);
  };
  const groupAt = groupAtFn(built.table.slots);
  return {
    firstRows: within(arrayReader(ranking.firstRows), { capacity, count: wgsl`${ranking.groups}[0]`, counted: true }),
    groupOfRow: (flags) => mapReader(flags ? narrowed(flags) : places, u32, (place) => wgsl`${groupAt}(${place})`),
  };
}

/** The groups' numbers in the order of their keys. */
export function orderOfGroups(call: Call, columns: readonly Reader[], firstRows: Reader): Reader {
  const criteria = columns.flatMap((column) => {
    const keys = gatherReader(bitsReader(column), firstRows);
    return orderWords(column.type, wgsl`x`).map((_, word) =>
      ascending(mapReader(keys, u32, (bits) => orderWords(column.type, bits)[word] as Fragment)),
    );
  });
  return sortRows(call, criteria, call.scratch(u32, firstRows.capacity));
}
