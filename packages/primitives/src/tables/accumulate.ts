import { array, type DeviceArray, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, unconfined } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import { type Extent, extentBetween } from '../common/extent.ts';
import { launch } from '../passes/launch.ts';
import { longestBound, piecesOf } from '../readers/pieces.ts';
import { indexedReader, type Reader, zipReaders } from '../readers/reader.ts';
import { type Accumulation, accumulateCode } from './accumulate.wgsl.ts';
import { clearWords, stridingGrid, wordsScratch, writeLive } from './striding.ts';

/** Gives an expression for something that each group has. */
export type OfGroup = (group: Fragment) => Fragment;

/** Rows that belong to groups. */
export interface Grouping {
  /** The group of each row. A row whose group is not live is left out. */
  readonly groupOfRow: Reader;
  readonly groups: Extent;
  /** The number of rows in each group, which is counted once, when it is first wanted. */
  sizes(): DeviceArray;
}

/** Combines the rows' amounts, and gives the words of each live group's total. The groups are numbered from `first`. */
export function accumulate(call: Call, name: string, job: Accumulation, groups: Extent, first = 0): DeviceArray {
  const capacity = groups.capacity * job.words;
  const totals = wordsScratch(call, capacity);
  clearWords(call, totals, { capacity, count: wgsl`((${groups.count}) * ${u32(job.words)})`, counted: true });
  for (const piece of piecesOf(job.rows)) {
    const rows = piece.of(job.rows);
    const grid = stridingGrid(call, rows.capacity, 4);
    const code = accumulateCode(grid, { ...job, rows }, piece.position(wgsl`index`), groups, first, totals);
    launch(call, name, grid.config, code, { itemsPerThread: 4 });
  }
  return totals;
}

/**
 * Fills `results` with what `finish` makes of each group's total, an `array` of words. Totals that one binding cannot
 * hold are taken a range of groups at a time.
 */
export function accumulateInto(
  call: Call,
  name: string,
  job: Accumulation,
  groups: Extent,
  results: DeviceArray,
  finish: (total: Fragment, group: Fragment) => Fragment,
): void {
  const most = longestBound(call.context, 4 * job.words) - 4;
  for (let first = 0; first < groups.capacity; first += most) {
    const end = Math.min(first + most, groups.capacity);
    const range = extentBetween(groups, first, end);
    call.context.scope(() => {
      const [totals, type] = [accumulate(call, name, job, range, first), array(u32, job.words)];
      const code = wgsl`
        ${constants({ WORDS: job.words })}
        var total: ${type};
        for (var word = 0u; word < WORDS; word++) { total[word] = ${totals}[at * WORDS + word]; }
        return total;`;
      const totalAt = deviceFn({ name: 'totalAt', params: { at: u32 }, returns: type, code: unconfined(code) });
      const finished = (at: Fragment): Fragment => finish(wgsl`${totalAt}(${at})`, wgsl`(${u32(first)} + ${at})`);
      writeLive(call, 'finishGroups', indexedReader(results.type, range, finished), results.subarray(first, end));
    });
  }
}

export function groupingOf(call: Call, groupOfRow: Reader, groups: Extent): Grouping {
  const rows = zipReaders(groupOfRow, { group: groupOfRow });
  let sizes: DeviceArray | undefined;
  return {
    groupOfRow,
    groups,
    sizes() {
      sizes ??= accumulate(call, 'countRows', { rows, words: 1, by: 'sum', amount: wgsl`return Amount(1);` }, groups);
      return sizes;
    },
  };
}

/** Each row's `group` and `item`. */
export function rowsOf({ groupOfRow }: Grouping, item: Reader): Reader {
  return zipReaders(groupOfRow, { group: groupOfRow, item });
}
