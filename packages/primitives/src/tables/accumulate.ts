import { array, type DeviceArray, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, unconfined } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import { type Extent, extentBetween } from '../common/extent.ts';
import { launch } from '../passes/launch.ts';
import { longestBound, piecesOf } from '../readers/pieces.ts';
import { arrayReader, indexedReader, type Reader, within, zipReaders } from '../readers/reader.ts';
import { type Accumulation, accumulateCode, placeCode, wordsOfTotal } from './accumulate.wgsl.ts';
import { stridingGrid, type Write, writeLive, zeroedWords } from './striding.ts';

/** Gives an expression for something that each group has. */
export type OfGroup = (group: Fragment) => Fragment;

/** The number of rows in each group, which is counted once, when it is first wanted. */
export interface Sizes {
  readonly array: DeviceArray;
  isCounted: boolean;
}

/** Rows that belong to groups. */
export interface Grouping {
  /** The group of each row. A row whose group is not live is left out. */
  readonly groupOfRow: Reader;
  readonly groups: Extent;
  /** Present if any aggregate will want them. The first sum then counts them on its way. */
  readonly sizes?: Sizes | undefined;
}

/** Combines the rows' amounts, and gives the words of each live group's total. The groups are numbered from `first`. */
export function accumulate(call: Call, name: string, job: Accumulation, groups: Extent, first = 0): DeviceArray {
  const totals = zeroedWords(call, wordsOfTotal(job), groups);
  for (const piece of piecesOf(job.rows)) {
    const rows = piece.of(job.rows);
    const grid = stridingGrid(call, rows.capacity, 4);
    const code = accumulateCode(grid, { ...job, rows }, piece.position(wgsl`index`), groups, first, totals);
    launch(call, name, grid.config, code, { itemsPerThread: 4 });
  }
  return totals;
}

/**
 * Gives an expression for a group's result. `sum` is an `array` of words. Only a grouping that has `sizes` may ask for
 * the `size`.
 */
export type Finish = (sum: Fragment, group: Fragment, size: () => Fragment) => Fragment;

/** Fills `results` from each group's sum. Totals that one binding cannot hold are taken a range of groups at a time. */
export function accumulateInto(
  call: Call,
  name: string,
  given: Accumulation,
  { groups, sizes }: Grouping,
  results: DeviceArray,
  finish: Finish,
): void {
  const job = { ...given, counts: sizes && !sizes.isCounted };
  const most = longestBound(call.context, 4 * wordsOfTotal(job)) - 4;
  for (let first = 0; first < groups.capacity; first += most) {
    const end = Math.min(first + most, groups.capacity);
    const range = groups.capacity <= most ? groups : extentBetween(groups, first, end);
    call.context.scope(() => {
      const [totals, type] = [accumulate(call, name, job, range, first), array(u32, job.words)];
      const code = wgsl`
        ${placeCode(job)}
        ${constants({ WORDS: job.words })}
        var sum: ${type};
        for (var word = 0u; word < WORDS; word++) {
          sum[word] = ${totals}[placeOf(at, STRIDE - WORDS + word, ${range.count})];
        }
        return sum;`;
      const sumAt = deviceFn({ name: 'sumAt', params: { at: u32 }, returns: type, code: unconfined(code) });
      const countAt: OfGroup = (at) => wgsl`${totals}[2 * ${at}]`;
      const ownSizes = sizes?.array.subarray(first, end) as DeviceArray;
      const sizeAt = job.counts ? countAt : (at: Fragment) => wgsl`${ownSizes}[${at}]`;
      const finished: OfGroup = (at) => finish(wgsl`${sumAt}(${at})`, wgsl`(${u32(first)} + ${at})`, () => sizeAt(at));
      const counted: Write[] = job.counts ? [[indexedReader(u32, range, countAt), ownSizes]] : [];
      writeLive(call, [indexedReader(results.type, range, finished), results.subarray(first, end)], ...counted);
    });
  }
  if (sizes) sizes.isCounted = true;
}

/** Counts the rows of each live group. */
export function countRows(call: Call, groupOfRow: Reader, groups: Extent, isSparse = false): DeviceArray {
  const rows = zipReaders(groupOfRow, { group: groupOfRow });
  const job: Accumulation = { rows, words: 1, by: 'sum', amount: wgsl`return Amount(1);`, isSparse };
  return accumulate(call, 'countRows', job, groups);
}

/** The grouping must have `sizes`. They are counted now, unless a sum has done that. */
export function sizesOf(call: Call, grouping: Grouping): Reader {
  const { groupOfRow, groups } = grouping;
  const sizes = grouping.sizes as Sizes;
  if (!sizes.isCounted)
    call.context.scope(() =>
      writeLive(call, [within(arrayReader(countRows(call, groupOfRow, groups)), groups), sizes.array]),
    );
  sizes.isCounted = true;
  return within(arrayReader(sizes.array), groups);
}

/** Each row's `group` and `item`. */
export function rowsOf({ groupOfRow }: Grouping, item: Reader): Reader {
  return zipReaders(groupOfRow, { group: groupOfRow, item });
}
