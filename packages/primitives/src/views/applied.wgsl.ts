// Readers that run the caller's code, or check the caller's indices, on each live item.
import { type DataType, type DeviceFn, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { unconfined } from '@gridlaunch/launch-core/abi';
import type { Value } from '../common/checks.ts';
import { extentOf } from '../common/extent.ts';
import { isInRange, outOfRange } from '../common/out-of-range.wgsl.ts';
import { laneIndex, moving, partOf, type Reader, valueAs } from '../readers/reader.ts';

/**
 * Applies a function of an item, or of an item and its index. It may raise, and so sees only live items. `first` is the
 * index that the reader's first item has in the whole input.
 */
export function applied(reader: Reader, type: DataType, fn: DeviceFn, first = 0): Reader {
  const takesIndex = Object.keys(fn.params).length > 1;
  const apply = (x: Fragment, index: Fragment): Fragment => {
    if (!takesIndex) return wgsl`${fn}(${x})`;
    return wgsl`${fn}(${x}, ${first > 0 ? wgsl`${u32(first)} + ${index}` : index})`;
  };
  const ifLive = deviceFn({
    name: 'ifLive',
    params: { x: reader.type, index: u32 },
    returns: type,
    code: wgsl`if (index < ${reader.count}) { return ${apply(wgsl`x`, wgsl`index`)}; } return ${type}();`,
  });
  return {
    ...extentOf(reader),
    type,
    item: (index) => apply(reader.item(index), index),
    inQuad: (lane) =>
      lane === 0 ? apply(reader.inQuad(0), laneIndex(0)) : wgsl`${ifLive}(${reader.inQuad(lane)}, ${laneIndex(lane)})`,
    cuts: reader.cuts,
    slice: (begin, end) => applied(partOf(reader, begin, end), type, fn, first + begin),
  };
}

function fetching(source: Reader, indices: Reader, missing: Value | undefined): Reader {
  const fix = 'Keep each index from 0 to one less than the number of items, or pass { missing: value }.';
  // A kernel with no live item may load one all the same, which it then ignores.
  const otherwise = missing
    ? wgsl`return ${missing};`
    : wgsl`
      if (position < ${indices.count}) { ${outOfRange(indices.type, fix)}(position, index); }
      return ${source.type}();`;
  const fetch = deviceFn({
    name: 'fetch',
    params: { index: indices.type, position: u32 },
    returns: source.type,
    code: unconfined(wgsl`
      if (${isInRange(wgsl`index`, source)}) { return ${source.item(wgsl`u32(index)`)}; }
      ${otherwise}`),
  });
  return applied(indices, source.type, fetch);
}

/** The items of `source` at the caller's indices. One that is out of range gives `missing`, or else fails the call. */
export function permutedReader(source: Reader, indices: Reader, missing: Value | undefined): Reader {
  return moving([source], (items) =>
    fetching(items, indices, missing && (items === source ? missing : valueAs(missing, items.type))),
  );
}
