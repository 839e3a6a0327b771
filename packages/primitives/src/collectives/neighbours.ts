// Readers that look at the items on either side.
import { type DataType, type DeviceFn, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { extentOf } from '../common/extent.ts';
import { indexedReader, type Lane, laneIndex, partOf, type Reader } from '../readers/reader.ts';

/**
 * Applies `pair` to each item and the one before it, which are `b` and `a`. The first item has none, and gets `first`,
 * an expression of `b`, unless it is the first of a part only, and `earlier` has the one before. `pair` sees only live
 * items.
 */
export function withPrevious(
  reader: Reader,
  type: DataType,
  pair: Fragment,
  first: Fragment,
  earlier?: Reader,
): Reader {
  const acrossCut = earlier
    ? wgsl`if (index == 0 && ${reader.count} > 0) { let a = ${earlier.item(wgsl`0`)}; return ${pair}; }`
    : wgsl``;
  const apply = deviceFn({
    name: 'withPrevious',
    params: { a: reader.type, b: reader.type, index: u32 },
    returns: type,
    code: wgsl`${acrossCut} if (index == 0 || index >= ${reader.count}) { return ${first}; } return ${pair};`,
  });
  const before = (index: Fragment): Fragment => reader.item(wgsl`max(${index}, 1) - 1`);
  return {
    ...extentOf(reader),
    type,
    item: (index) => wgsl`${apply}(${before(index)}, ${reader.item(index)}, ${index})`,
    inQuad: (lane) =>
      wgsl`${apply}(${lane === 0 ? before(laneIndex(0)) : reader.inQuad((lane - 1) as Lane)}, ${reader.inQuad(lane)}, ${laneIndex(lane)})`,
    cuts: reader.cuts,
    slice: (begin, end) =>
      withPrevious(
        partOf(reader, begin, end),
        type,
        pair,
        first,
        begin > 0 ? partOf(reader, begin - 1, begin) : earlier,
      ),
  };
}

/** 1 for the first key of each run, and otherwise 0. Items past the end give 1 too. */
export function headsOf(keys: Reader, equal: DeviceFn): Reader {
  return withPrevious(keys, u32, wgsl`u32(!${equal}(a, b))`, wgsl`1`);
}

/** Gives `tailsOf` for a part of the keys. `later` has the key that follows the part, if there is one. */
function tailsBefore(keys: Reader, later: Reader, equal: DeviceFn): Reader {
  const code = wgsl`
    let key = ${keys.item(wgsl`index`)};
    if (index + 1 < ${keys.count}) { return u32(!${equal}(key, ${keys.item(wgsl`index + 1`)})); }
    return u32(${later.count} == 0 || !${equal}(key, ${later.item(wgsl`0`)}));`;
  const isTail = deviceFn({ name: 'isTail', params: { index: u32 }, returns: u32, code });
  return indexedReader(u32, keys, (index) => wgsl`${isTail}(${index})`);
}

/** 1 for the last key of each run, and otherwise 0. */
export function tailsOf(keys: Reader, equal: DeviceFn): Reader {
  const heads = headsOf(keys, equal);
  const item = (index: Fragment): Fragment =>
    wgsl`(u32(${index} + 1 >= ${keys.count}) | ${heads.item(wgsl`min(${index} + 1, ${keys.count} - 1)`)})`;
  return {
    ...heads,
    item,
    inQuad: (lane) => (lane === 3 ? item(laneIndex(3)) : heads.inQuad((lane + 1) as Lane)),
    slice: (begin, end) =>
      tailsBefore(partOf(keys, begin, end), partOf(keys, end, Math.min(end + 1, keys.capacity)), equal),
  };
}
