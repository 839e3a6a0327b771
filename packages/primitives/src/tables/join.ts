// A hash join. The right side goes into a hash table, in which each left row finds its first match. Then:
//
// - If a left row can give only one pair, the pairs are a selection of the left rows. That holds for semi and anti
//   joins, and wherever the right side's keys are unique.
// - Otherwise the right rows are sorted by the first row with their key, so that each key's rows are one range. A scan
//   lays out the left rows' ranges, and the threads share the pairs evenly, however many one row has.
//
// Only the device knows whether the keys are unique. So both ways are enqueued, and one of them finds no live rows.
import {
  type CallOptions,
  type CountedArray,
  type DeviceArray,
  type Fragment,
  type U32,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray, type Call, describe } from '@gridlaunch/launch-core/abi';
import { invalid } from '../common/checks.ts';
import type { Extent } from '../common/extent.ts';
import { launchEach, withStoredCount } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { type Destination, run } from '../readers/input.ts';
import { indexedReader, mapReader, type Reader, within } from '../readers/reader.ts';
import { arrayResults, type Compound, type Outs } from '../results/results.ts';
import { capacityOf } from '../runs/decode.ts';
import { expand, layOut } from '../runs/expand.ts';
import { byMarks, scanAndCount } from '../scan/emit.ts';
import { marksFold } from '../scan/marks.wgsl.ts';
import { ascending, sortRows } from '../sort/several-keys.ts';
import { checkedCount } from './capacity.ts';
import { rowIn } from './hash.wgsl.ts';
import { firstMatches } from './hash-index.ts';
import { buildTable } from './hash-table.ts';
import { checkReach, type Keys, keyWordsOf, matchKeys, readKeys, wordsInReach } from './keys.ts';

/** Which pairs a join gives. */
export type JoinKind = 'inner' | 'left' | 'semi' | 'anti';

/** The row numbers of each pair that a join finds. */
export type Joined = Compound<{ left: CountedArray<U32>; right: CountedArray<U32> }>;

/** The options of `join`. */
export interface JoinOptions extends CallOptions {
  /**
   * `inner`, the default, gives every match. `left` also gives the left rows that have none. `semi` gives each left row's
   * first match, and `anti` only the left rows that have none.
   */
  readonly how?: JoinKind | undefined;
  /**
   * The room in the result. More pairs raise `capacityExceeded`. The default is the room in `out`, or else the rows of both
   * sides together, which is enough if either side's keys are unique. For `semi` and `anti`, the left side's rows are.
   */
  readonly capacity?: number | undefined;
  /** Receives the result. It may overlap the keys. */
  readonly out?: Outs<{ left: Destination<U32>; right: Destination<U32> }> | undefined;
}

interface Pairing {
  /** The first match of each left row, or else the number of right rows. */
  readonly matches: Reader;
  readonly rightRows: Extent;
  /** Expressions, 0 or 1, for whether a left row with a match gives pairs, and whether one without does. */
  readonly keeps: Readonly<Record<'matched' | 'unmatched', Fragment>>;
  readonly left: DeviceArray;
  readonly right: DeviceArray;
}

/**
 * Pairs each left row with its first match. It stores the pairs that fit, and returns an expression for how many there
 * are.
 */
function pairFirstMatches(call: Call, { matches, rightRows, keeps, left, right }: Pairing): Fragment {
  const emit = wgsl`
    if (own > 0 && before < ${u32(left.length)}) {
      ${bindArray(left, 'output')}[before] = index;
      ${bindArray(right, 'output')}[before] = x;
    }`;
  const fold = marksFold(wgsl`select(${keeps.unmatched}, ${keeps.matched}, x < ${rightRows.count}) != 0`);
  const job = { name: 'pairFirstMatches', reader: matches, fold, emit, overwrites: [left, right] };
  return scanAndCount(call, job, byMarks('marked'))();
}

/** `firsts` has, for each right row, the first with its key. */
function pairAllMatches(call: Call, { matches, rightRows, keeps, left, right }: Pairing, firsts: Reader): Fragment {
  const words = (): DeviceArray => call.scratch(u32, firsts.capacity);
  const sorted = words();
  const rows = sortRows(call, [ascending(firsts, firsts.capacity)], words(), { items: sorted, inPlace: false });
  // These two are indexed by a key's first row.
  const [begins, ends] = [words(), words()];
  const findRanges = wgsl`
    let first = ${sorted}[index];
    if (${rows.item(wgsl`index`)} == first) { ${bindArray(begins, 'output')}[first] = index; }
    if (index + 1 == ${rows.count} || ${sorted}[index + 1] != first) { ${bindArray(ends, 'output')}[first] = index + 1; }`;
  launchEach(call, 'findRanges', rows, findRanges);
  const code = wgsl`
    fn pairsOf(first: u32) -> u32 {
      if (first < ${rightRows.count}) { return ${ends}[first] - ${begins}[first]; }
      return ${keeps.unmatched};
    }`;
  const lengths = mapReader(matches, u32, (first) => wgsl`${code} pairsOf(${first})`);
  const layout = layOut(call, lengths);
  const pair = wgsl`
    var row = ${matches.item(wgsl`range`)};
    if (row < ${rightRows.count}) { row = ${rows.item(wgsl`${begins}[row] + offset`)}; }
    ${bindArray(left, 'output')}[position] = range;
    ${bindArray(right, 'output')}[position] = row;`;
  expand(call, 'pairAllMatches', layout, left.length, pair, {});
  return layout.total;
}

const KINDS: readonly unknown[] = ['inner', 'left', 'semi', 'anti'];

/** The same rows if `condition` holds on the device, and otherwise none. */
function onlyIf(call: Call, condition: Fragment, rows: Reader): Reader {
  const count = wgsl`select(0, ${rows.count}, ${condition})`;
  return within(rows, withStoredCount(call, { capacity: rows.capacity, count, counted: true }));
}

/** Takes whichever way suits the right side's keys. `firsts` is as for `pairAllMatches`. */
function pairEitherWay(call: Call, pairing: Pairing, firsts: Reader): Fragment {
  const flag = zeroedScratch(call, 1);
  const findRepeats = wgsl`if (${firsts.item(wgsl`index`)} != index) { atomicStore(&${bindArray(flag, 'atomic')}[0], 1u); }`;
  launchEach(call, 'findRepeats', firsts, findRepeats);
  const [areUnique, repeat] = [wgsl`${flag}[0] == 0`, wgsl`${flag}[0] != 0`];
  const single = pairFirstMatches(call, { ...pairing, matches: onlyIf(call, areUnique, pairing.matches) });
  const matches = onlyIf(call, repeat, pairing.matches);
  return wgsl`${single} + ${pairAllMatches(call, { ...pairing, matches }, onlyIf(call, repeat, firsts))}`;
}

/**
 * The row numbers of the pairs of rows with equal keys, by left row and then by right row. A left row without a match
 * is paired with the number of right rows. −0 equals +0, and all NaN are one key.
 *
 * @example
 * const pairs = join(origin, airportCodes);
 * const states = gather(airportStates, pairs.right);
 */
export function join(left: Keys, right: Keys, options?: JoinOptions): Joined {
  return run([left, right], 'join', options, ['how', 'capacity', 'out'], (call) => {
    const rightKeys = readKeys(call, 'right', right);
    const leftKeys = matchKeys(call, 'left', readKeys(call, 'left', left), 'right', rightKeys.shape);
    const { how = 'inner', out } = call.options;
    if (!KINDS.includes(how)) invalid(call, `how is ${describe(how)}.`, "Pass 'inner', 'left', 'semi' or 'anti'.");
    const givesOne = how === 'semi' || how === 'anti';
    const outs = { 'out.left': out?.left, 'out.right': out?.right };
    const rows = leftKeys.capacity + (givesOne ? 0 : rightKeys.capacity);
    const usual = (out?.left ?? out?.right) ? undefined : Math.min(rows, wordsInReach(call));
    const capacity = capacityOf(call, call.options.capacity ?? usual, outs);
    checkReach(call, `${capacity} pairs`, capacity, 'Pass a lower capacity.');
    const plan = { extent: { capacity, counted: true }, inputs: {} };
    const { targets, finish } = arrayResults(call, { left: u32, right: u32 }, out, plan);

    const rightRows = withStoredCount(call, rightKeys);
    const { table, places } = buildTable(call, keyWordsOf(call, rightKeys.columns, rightRows), rightRows);
    const flagOf = (flag: boolean): Fragment => wgsl`${u32(Number(flag))}`;
    const pairing = {
      matches: stored(call, firstMatches(call, table, leftKeys)),
      rightRows,
      keeps: { matched: flagOf(how !== 'anti'), unmatched: flagOf(how === 'left' || how === 'anti') },
      left: targets.left.items,
      right: targets.right.items,
    };
    const firsts = indexedReader(u32, rightRows, (row) => rowIn(table, wgsl`${table.slots}[${places}[${row}]]`));
    const wanted = givesOne ? pairFirstMatches(call, pairing) : pairEitherWay(call, pairing, stored(call, firsts));
    const fix = "Raise capacity to the number in the error's payload.";
    return finish(checkedCount(call, wanted, capacity, 'there are more pairs than the capacity.', fix).count) as never;
  });
}
