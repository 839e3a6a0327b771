// The extrema of groups. An atomic compares one word, so a pass settles each word of the best item's key, the highest
// first, among the rows that have tied so far. For a row number, that is one more word.
import { type DeviceArray, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { bitsType, widened } from '../common/types.ts';
import { enclosed } from '../operators/compose.ts';
import { type Extreme, extremeFold } from '../operators/extrema.wgsl.ts';
import { itemsFor } from '../operators/monoid.ts';
import { orderCode } from '../operators/order.wgsl.ts';
import { indexedReader, type Reader } from '../readers/reader.ts';
import { accumulate, type Grouping, type OfGroup, rowsOf } from './accumulate.ts';
import { writeLive } from './striding.ts';

/** For each of `words`, which are expressions of a row, what gives a group's least. A group with no rows has all ones. */
function leastWords(call: Call, { groups }: Grouping, rows: Reader, words: readonly Fragment[]): OfGroup[] {
  const least: OfGroup[] = [];
  let hasTied = wgsl`true`;
  for (const word of words) {
    // Atomics keep a maximum and totals start at zero, so the least word is found as the greatest complement.
    const amount = wgsl`return Amount(select(0, ~${word}, ${hasTied}));`;
    const totals = accumulate(call, 'findLeast', { rows, words: 1, by: 'max', amount }, groups);
    least.push((group) => wgsl`(~${totals}[${group}])`);
    hasTied = wgsl`${hasTied} & (${word} == ~${totals}[x.group])`;
  }
  return least;
}

/** Fills `results` with each group's extremum, or with the first row that has it. */
export function extremaInto(
  call: Call,
  grouping: Grouping,
  items: Reader,
  which: Extreme,
  gives: 'item' | 'row',
  results: DeviceArray,
): void {
  const item = widened(items.type);
  const fold = extremeFold({ which, item, initial: undefined });
  const { lift, finish } = enclosed(fold, item);
  const rows = rowsOf(grouping, itemsFor(fold, items));
  const wordsOf = (key: Fragment): Fragment[] => (item.size === 8 ? [wgsl`${key}.y`, wgsl`${key}.x`] : [key]);
  if (gives === 'item') {
    const [high, low] = leastWords(call, grouping, rows, wordsOf(wgsl`${lift}(x.item, 0)`)) as [OfGroup, OfGroup?];
    const best: OfGroup = (group) => wgsl`${finish}(${low ? wgsl`vec2u(${low(group)}, ${high(group)})` : high(group)})`;
    const bits = bitsType(item);
    writeLive(call, [indexedReader(bits, grouping.groups, best), results.reinterpret(bits)]);
    return;
  }
  const keyOf = deviceFn({
    name: 'keyOf',
    params: { x: bitsType(item) },
    returns: fold.monoid.type,
    code: wgsl`${orderCode(item)} return withOneZero(${lift}(x, 0));`,
  });
  const row = leastWords(call, grouping, rows, [...wordsOf(wgsl`${keyOf}(x.item)`), wgsl`index`]).at(-1) as OfGroup;
  const firsts = indexedReader(u32, grouping.groups, (group) => wgsl`min(${row(group)}, ${rows.count})`);
  writeLive(call, [firsts, results]);
}
