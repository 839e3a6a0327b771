import { bool, type DataType, type DeviceFn, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { raiseFn } from '@gridlaunch/launch-core/abi';
import type { Extent } from '../common/extent.ts';
import { isInRange, outOfRange } from '../common/out-of-range.wgsl.ts';
import { storeStatements } from '../passes/write-places.wgsl.ts';
import { indexedReader, type Reader } from '../readers/reader.ts';
import type { Place } from '../readers/writer.ts';

/** A function of an item and its index, which runs the caller's statements and returns what they leave in `x`. */
export function visitor(type: DataType, statements: Fragment): DeviceFn {
  // x is a private variable, so that its value survives an early return in the caller's statements.
  const visit = wgsl`var<private> x: ${type}; fn visit(index: u32) { ${statements}; }`;
  const code = wgsl`${visit} x = item; visit(index); return x;`;
  return deviceFn({ name: 'function', params: { item: type, index: u32 }, returns: type, code });
}

/** Statements that send the item `index` to the position that `indices` has for it. */
export function scatterStatements(
  items: Reader,
  indices: Reader,
  places: readonly Place[],
  room: Extent,
  skipsMissing: boolean,
): Fragment {
  const fix = 'Keep each index from 0 to one less than the length of the destination, or pass { skipMissing: true }.';
  return wgsl`
    let to = ${indices.item(wgsl`index`)};
    if (${isInRange(wgsl`to`, room)}) {
      ${storeStatements(places, wgsl`u32(to)`, items.item(wgsl`index`))}
    } else {
      ${skipsMissing ? wgsl`` : wgsl`${outOfRange(indices.type, fix)}(index, to);`}
    }`;
}

/** A function of a range's number that tells whether it lies within `room`, and fails the call if not. */
function rangeCheck(which: string, begins: Reader, lengths: Reader, room: Extent): DeviceFn {
  const fix = 'Give each range a length of 0 or more, and keep it within the live items of both arrays.';
  const raise = (type: DataType, problem: string): DeviceFn => outOfRange(type, fix, `range {position} ${problem}.`);
  const code = wgsl`
    let begin = ${begins.item(wgsl`range`)};
    let length = ${lengths.item(wgsl`range`)};
    if (length < 0) {
      ${raise(lengths.type, 'has the length {index}')}(range, length);
    } else if (begin < 0 || u32(begin) > ${room.count}) {
      ${raise(begins.type, `begins at {index}, outside the ${which}`)}(range, begin);
    } else if (u32(length) > ${room.count} - u32(begin)) {
      ${raise(u32, `ends at {index}, past the end of the ${which}`)}(range, u32(begin) + min(u32(length), ~u32(begin)));
    } else {
      return true;
    }
    return false;`;
  return deviceFn({ name: 'isWithin', params: { range: u32 }, returns: bool, code });
}

/** The lengths of the ranges. One that leaves either array fails the call, and is empty. */
export function checkedLengths(
  extent: Extent,
  { from, to, lengths }: Readonly<Record<'from' | 'to' | 'lengths', Reader>>,
  source: Extent,
  destination: Extent,
): Reader {
  const [inSource, inDestination] = [
    rangeCheck('source', from, lengths, source),
    rangeCheck('destination', to, lengths, destination),
  ];
  return indexedReader(
    u32,
    extent,
    (range) => wgsl`select(0, u32(${lengths.item(range)}), ${inSource}(${range}) && ${inDestination}(${range}))`,
  );
}

/** Statements that fail the call if the ranges are longer in all than the destination, and so must overlap in it. */
export function checkTotalStatements(total: Fragment, destination: Extent): Fragment {
  const problem = 'the ranges have more items in all than the destination.';
  return wgsl`if (${total} > ${destination.count}) { ${raiseFn('overlappingRanges', null, problem, 'Keep them apart.')}(); }`;
}

// A Feistel network permutes the numbers below a power of two. Applied until it lands below the count, it permutes those.
const PERMUTE = /* wgsl */ `
  let bits = max(8, 32 - countLeadingZeros(count - 1));
  let masks = (vec2(1u) << vec2(bits / 2, bits - bits / 2)) - 1;
  var place = index;
  loop {
    var low = place & masks.x;
    var high = place >> (bits / 2);
    for (var round = 0u; round < 6; round++) {
      let key = hash(hash(seed) + round);
      low = (low + hash(high ^ key)) & masks.x;
      high = (high + hash(low ^ ~key)) & masks.y;
    }
    place = (high << (bits / 2)) | low;
    if (place < count) { break; }
  }
  return place;`;

const HASH = /* wgsl */ `
  fn hash(word: u32) -> u32 {
    let first = (word ^ (word >> 16)) * 0x85ebca6b;
    let second = (first ^ (first >> 13)) * 0xc2b2ae35;
    return second ^ (second >> 16);
  }`;

/** A function `(index, count, seed)` that permutes the numbers below the count. */
export function permutation(): DeviceFn {
  const code = wgsl`${wgsl.raw(HASH)} ${wgsl.raw(PERMUTE)}`;
  return deviceFn({ name: 'permute', params: { index: u32, count: u32, seed: u32 }, returns: u32, code });
}
