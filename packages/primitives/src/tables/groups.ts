// Numbers the groups in order of first appearance. Each slot of the hash table sets the bit of its first row, and a
// group's number is then the number of bits before its own. The scan that counts them has one item for 32 rows.
import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { type Extent, groupsOf } from '../common/extent.ts';
import { launchEach } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { arrayReader, bitsReader, gatherReader, mapReader, type Reader, within } from '../readers/reader.ts';
import { layOut } from '../runs/expand.ts';
import { ascending, sortRows } from '../sort/several-keys.ts';
import { checkedCount } from './capacity.ts';
import { buildTable, slotsOf } from './hash-table.ts';
import { NONE } from './hash-table.wgsl.ts';
import { orderWords } from './key-words.wgsl.ts';
import { keyWordsOf } from './keys.ts';
import { launchStriding } from './striding.ts';

export interface Groups {
  /** The first row of each group. Its extent is that of the groups. */
  readonly firstRows: Reader;
  /** The group of each row, or `NONE`. It is only filled in if it was asked for. */
  readonly groupOfRow: Reader;
}

export interface GroupsJob {
  readonly columns: readonly Reader[];
  readonly rows: Extent;
  /** Flags of the rows that count. */
  readonly kept: Reader | undefined;
  /** More groups than this raise `capacityExceeded`. */
  readonly capacity: number;
  readonly numbersRows: boolean;
}

export function findGroups(call: Call, { columns, rows, kept, capacity, numbersRows }: GroupsJob): Groups {
  const { table, places } = buildTable(call, keyWordsOf(call, columns, rows), rows, kept);
  const markWords = groupsOf(rows, 32);
  const marks = zeroedScratch(call, 0, 1, markWords);
  const mark = wgsl`
    let held = ${table.slots}[index];
    if (held != 0) { atomicOr(&${bindArray(marks, 'atomic')}[~held / 32], 1u << (~held % 32)); }`;
  launchStriding(call, 'markFirstRows', slotsOf(table), mark);
  const marked = mapReader(within(arrayReader(marks), markWords), u32, (word) => wgsl`countOneBits(${word})`);
  const { ends, total } = layOut(call, marked);
  const groups = checkedCount(call, total, capacity, 'there are more groups than maxGroups.', 'Raise maxGroups.');
  const groupOf = (row: Fragment): Fragment =>
    wgsl`(${ends.item(wgsl`${row} / 32`)} - countOneBits(${marks}[${row} / 32] >> (${row} % 32)))`;

  if (numbersRows) {
    // Only a row that is not the first of its group looks at its slot.
    const shared = { ...slotsOf(table), count: wgsl`select(${slotsOf(table).count}, 0, ${total} == ${rows.count})` };
    const slots = bindArray(table.slots, 'inout');
    const number = wgsl`
      let row = ~${slots}[index];
      if (row != ${u32(NONE)}) { ${slots}[index] = ${groupOf(wgsl`row`)}; }`;
    launchStriding(call, 'numberGroups', shared, number);
  }
  const firstRows = call.scratch(u32, capacity);
  const own = bindArray(places, 'inout');
  const numberOther = wgsl`
    let slot = ${own}[index];
    if (slot != ${u32(NONE)}) { ${own}[index] = ${table.slots}[slot]; }`;
  const numberRow = wgsl`
    if (((${marks}[index / 32] >> (index % 32)) & 1) != 0) {
      let group = ${groupOf(wgsl`index`)};
      if (group < ${u32(capacity)}) { ${bindArray(firstRows, 'output')}[group] = index; }
      ${numbersRows ? wgsl`${own}[index] = group;` : wgsl``}
    } else {
      ${numbersRows ? numberOther : wgsl``}
    }`;
  launchEach(call, 'numberRows', rows, numberRow);
  return { firstRows: within(arrayReader(firstRows), groups), groupOfRow: within(arrayReader(places), rows) };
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
