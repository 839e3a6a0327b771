// The two halves of a pass of `quantiles`. An item's key is an unsigned number in the order of `sort`.
import {
  type DataType,
  type DeviceArray,
  type DeviceFn,
  deviceFn,
  type Fragment,
  u32,
  u64,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray, raiseFn, unconfined } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { bitsType, widened } from '../common/types.ts';
import { orderCode, orderType } from '../operators/order.wgsl.ts';

export const DIGIT_BITS = 8;
export const DIGITS = 256;

/** How far the search for each fraction has come. The fractions ascend, and so the prefixes do. */
export interface Searches {
  /** For each search, the digits of its key that are known so far. The others are 0. */
  readonly prefixes: DeviceArray;
  /** For each search, the wanted rank among the items that have its prefix. */
  readonly ranks: DeviceArray;
}

/** Searches with one prefix share the counts of the first of them. */
function firstSearchCode(prefixes: DeviceArray): Declares<'firstSearch'> {
  return wgsl`
    ${constants({ LEVELS: Math.ceil(Math.log2(prefixes.length)), DIGITS })}
    fn firstSearch(prefix: ${prefixes.type}) -> u32 {
      let last = countOf(${prefixes}) - 1;
      var first = 0u;
      for (var level = 1u; level <= LEVELS; level++) {
        let next = min(first + (1u << (LEVELS - level)), last);
        if (next > 0) { first = select(first, next, ${prefixes}[next - 1] < prefix); }
      }
      return first;
    }` as Declares<'firstSearch'>;
}

/** A function of an item's bits that gives its counter, for the digit at `shift`, or all ones if no search wants it. */
export function counterFn(type: DataType, { prefixes }: Searches, shift: number): DeviceFn {
  const known = 2n ** BigInt(8 * prefixes.type.size) - 2n ** BigInt(shift + DIGIT_BITS);
  const code = wgsl`
    ${orderCode(type)}
    ${firstSearchCode(prefixes)}
    let key: ${orderType(type)} = orderOf(x);
    let prefix = key & ${type.size === 8 ? u64(known) : u32(Number(known))};
    let search = firstSearch(prefix);
    return select(~0u, search * DIGITS + u32(key >> ${u32(shift)}) % DIGITS, (${prefixes}[search] == prefix) & !isNan(x));`;
  return deviceFn({ name: 'counterOf', params: { x: bitsType(type) }, returns: u32, code: unconfined(code) });
}

/** What one pass has counted, and what it goes on from. */
export interface Pass {
  readonly before: Searches;
  readonly counts: DeviceArray;
  readonly shift: number;
  /** Whether this is the first pass, which also finds how many items there are, and from that the ranks. */
  readonly isFirst: boolean;
}

/** Statements that give the search `index` its next digit. With no items, every digit is the last, which makes a NaN. */
export function advanceStatements(type: DataType, pass: Pass, fractions: DeviceArray, after: Searches): Fragment {
  const { before, counts } = pass;
  const problem = 'there are no items, and integers have no NaN to say so.';
  const noItems = raiseFn('noItems', null, problem, 'Pass at least one item, or cast(input, f64).');
  return wgsl`
    ${firstSearchCode(before.prefixes)}
    let prefix = ${before.prefixes}[index];
    let first = firstSearch(prefix) * DIGITS;
    var rank = ${before.ranks}[index];
    if (${u32(Number(pass.isFirst))} != 0) {
      var items = 0u;
      for (var digit = 0u; digit < DIGITS; digit++) { items += ${counts}[digit]; }
      if (items == 0) { ${type.name.startsWith('f') ? wgsl`` : wgsl`${noItems}();`} }
      rank = u32(${fractions}[index] * f64(max(items, 1) - 1));
    }
    var chosen = 0u;
    var passed = 0u;
    var below = 0u;
    for (var digit = 0u; digit < DIGITS - 1; digit++) {
      passed += ${counts}[first + digit];
      chosen += u32(passed <= rank);
      below = select(below, passed, passed <= rank);
    }
    ${bindArray(after.prefixes, 'output')}[index] = prefix | (${orderType(type)}(chosen) << ${u32(pass.shift)});
    ${bindArray(after.ranks, 'output')}[index] = rank - below;`;
}

/** A function that gives the bits of the item with a key. */
export function itemOfKeyFn(type: DataType): DeviceFn {
  const bits = bitsType(type);
  const code = wgsl`${orderCode(type)} return bitsOf(key);`;
  return deviceFn({ name: 'itemOfKey', params: { key: orderType(type) }, returns: widened(bits), code });
}
