import { bool, type DataType, type DeviceFn, deviceFn, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, type Site, unconfined } from '@gridlaunch/launch-core/abi';
import { bisectStatements } from '../collectives/bisect.wgsl.ts';
import { outOfRange } from '../common/out-of-range.wgsl.ts';
import { equalOf, lessOf } from '../operators/compare.ts';
import { indexedReader, type Reader } from '../readers/reader.ts';
import { paysForTree, treeSearch } from './tree.wgsl.ts';

/** `less`, or else the order of `sort` with −0 equal to +0. What `sort` gives is in that order too. */
export function searchOrderOf(site: Site, type: DataType, less: unknown): DeviceFn {
  const order = lessOf(site, type, less);
  if (less !== undefined || !type.name.startsWith('f')) return order;
  const code = wgsl`${order}(a, b) & !${equalOf(site, type)}(a, b)`;
  return deviceFn({ name: 'less', params: { a: type, b: type }, returns: bool, code });
}

export type Search = 'lowerBound' | 'upperBound' | 'binarySearch';

/** A function of a needle that gives the search's result for it. */
export function searchFn(call: Call, name: Search, sorted: Reader, needles: Reader, less: DeviceFn): DeviceFn {
  const precedes = name === 'upperBound' ? wgsl`!${less}(x, item)` : wgsl`${less}(item, x)`;
  const isFound = wgsl`u32(low < ${sorted.count} && !${less}(x, ${sorted.item(wgsl`low`)}))`;
  const findLow = paysForTree(sorted, needles)
    ? wgsl`let low = ${treeSearch(call, sorted, precedes)}(x);`
    : bisectStatements(wgsl`0`, sorted.count, sorted.item, precedes);
  const code = wgsl`
    ${findLow}
    return ${name === 'binarySearch' ? isFound : wgsl`low`};`;
  return deviceFn({ name, params: { x: sorted.type }, returns: u32, code: unconfined(code) });
}

/** A function of a u32 that gives how many of the sorted integers are less than it. */
export function keysBelow(keys: Reader): DeviceFn {
  const code = wgsl`${bisectStatements(wgsl`0`, keys.count, keys.item, wgsl`item < 0 || u32(item) < x`)} return low;`;
  return deviceFn({ name: 'keysBelow', params: { x: u32 }, returns: u32, code: unconfined(code) });
}

/** The counts as u32, and a zero after the live ones. A negative one fails the call. */
export function countsThenZero(counts: Reader): Reader {
  const refuse = outOfRange(counts.type, 'Pass counts of 0 or more.', 'the count at position {position} is {index}.');
  const check = counts.type.name.startsWith('i') ? wgsl`if (x < 0) { ${refuse}(index, x); return 0; }` : wgsl``;
  const code = wgsl`
    if (index >= ${counts.count}) { return 0; }
    let x = ${counts.item(wgsl`index`)};
    ${check}
    return u32(x);`;
  const countAt = deviceFn({ name: 'countAt', params: { index: u32 }, returns: u32, code: unconfined(code) });
  const extent = { capacity: counts.capacity + 1, count: wgsl`${counts.count} + 1`, counted: counts.counted };
  return indexedReader(u32, extent, (index) => wgsl`${countAt}(${index})`);
}
