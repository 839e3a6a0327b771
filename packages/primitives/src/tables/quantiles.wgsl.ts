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
import { constants, repeated } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { bitsType, widened } from '../common/types.ts';
import { orderCode, orderType } from '../operators/order.wgsl.ts';

export const DIGIT_BITS = 8;
export const DIGITS = 256;
export const MOST_SEARCHES = 2 ** 16;

/** The threads that choose one search's digit. Each takes four counts. */
export const CHOOSERS = DIGITS / 4;

/** How far the search for each fraction has come. The fractions ascend, and so the prefixes do. */
export interface Searches {
  /** For each search, the digits of its key that are known so far. The others are 0. */
  readonly prefixes: DeviceArray;
  /** For each search, the wanted rank among the items that have its prefix. */
  readonly ranks: DeviceArray;
}

/** So many prefixes stay in registers, where comparing them all is quicker than a bisection. */
const FEW_SEARCHES = 8;

/** `searchOf` gives the first search with a prefix, whose counts all those share, or else `NO_SEARCH`. */
function searchCode(prefixes: DeviceArray): Declares<'searchOf' | 'NO_SEARCH'> {
  const byTurns = wgsl`
    var first = NO_SEARCH;
    ${repeated('back', 0, Math.min(FEW_SEARCHES, prefixes.length))`
      first = select(first, FEW - 1 - back, ${prefixes}[FEW - 1 - back] == prefix);`}
    return first;`;
  const byHalves = wgsl`
    let last = countOf(${prefixes}) - 1;
    var first = 0u;
    for (var level = 1u; level <= LEVELS; level++) {
      let next = min(first + (1u << (LEVELS - level)), last);
      first = select(first, next, ${prefixes}[next - 1] < prefix);
    }
    return select(NO_SEARCH, first, ${prefixes}[first] == prefix);`;
  const areFew = prefixes.length <= FEW_SEARCHES;
  return wgsl`
    ${constants(areFew ? { FEW: prefixes.length } : { LEVELS: Math.ceil(Math.log2(prefixes.length)) })}
    ${constants({ DIGITS, NO_SEARCH: MOST_SEARCHES })}
    fn searchOf(prefix: ${prefixes.type}) -> u32 { ${areFew ? byTurns : byHalves} }` as Declares<
    'searchOf' | 'NO_SEARCH'
  >;
}

/** A function of an item's bits that gives its counter, for the digit at `shift`, or one past them all if no search wants it. */
export function counterFn(type: DataType, { prefixes }: Searches, shift: number): DeviceFn {
  const known = 2n ** BigInt(8 * prefixes.type.size) - 2n ** BigInt(shift + DIGIT_BITS);
  const code = wgsl`
    ${orderCode(type)}
    ${searchCode(prefixes)}
    let key: ${orderType(type)} = orderOf(x);
    let prefix = key & ${type.size === 8 ? u64(known) : u32(Number(known))};
    return select(searchOf(prefix), NO_SEARCH, isNan(x)) * DIGITS + u32(key >> ${u32(shift)}) % DIGITS;`;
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

/** Each workgroup gives one search its next digit. With no items, every digit is the last, which makes a NaN. */
export function chooseCode(type: DataType, pass: Pass, fractions: DeviceArray, after: Searches): Fragment {
  const { before, counts } = pass;
  const problem = 'there are no items, and integers have no NaN to say so.';
  const noItems = raiseFn('noItems', null, problem, 'Pass at least one item, or cast(input, f64).');
  return wgsl`
    ${searchCode(before.prefixes)}
    ${constants({ CHOOSERS })}
    var<workgroup> sums: array<u32, CHOOSERS>;

    fn main(t: Thread) {
      let search = min(t.workgroup, countOf(${fractions}) - 1);
      let prefix = ${before.prefixes}[search];
      let own = load4(${counts}, searchOf(prefix) * CHOOSERS + t.local);
      sums[t.local] = own.x + own.y + own.z + own.w;
      workgroupBarrier();
      var below = 0u;
      var items = 0u;
      for (var other = 0u; other < CHOOSERS; other++) {
        below = select(below, items, other == t.local);
        items += sums[other];
      }

      var rank = ${before.ranks}[search];
      if (${u32(Number(pass.isFirst))} != 0) {
        if (items == 0) { ${type.name.startsWith('f') ? wgsl`` : wgsl`${noItems}();`} }
        rank = u32(${fractions}[search] * f64(max(items, 1) - 1));
      }
      if (below <= rank && (rank - below < sums[t.local] || t.local == CHOOSERS - 1)) {
        let arePassed = vec3u(vec3(own.x, own.x + own.y, own.x + own.y + own.z) <= vec3(rank - below));
        let digit = 4 * t.local + arePassed.x + arePassed.y + arePassed.z;
        ${bindArray(after.prefixes, 'output')}[search] = prefix | (${orderType(type)}(digit) << ${u32(pass.shift)});
        ${bindArray(after.ranks, 'output')}[search] = rank - below - dot(arePassed, own.xyz);
      }
    }`;
}

/** A function that gives the bits of the item with a key. */
export function itemOfKeyFn(type: DataType): DeviceFn {
  const bits = bitsType(type);
  const code = wgsl`${orderCode(type)} return bitsOf(key);`;
  return deviceFn({ name: 'itemOfKey', params: { key: orderType(type) }, returns: widened(bits), code });
}
