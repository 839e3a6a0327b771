import { type DataType, type Fragment, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { kindOf } from '@gridlaunch/launch-core/abi';
import { joined } from '../common/constants.ts';
import { type Extent, extentOf } from '../common/extent.ts';
import type { Stored } from '../common/input.ts';
import { bitsType, NUMBERS, widened } from '../common/types.ts';

export type Lane = 0 | 1 | 2 | 3;

const LANES: readonly Lane[] = [0, 1, 2, 3];

/** Items as a kernel reads them. Kernels see only this, so whatever computes the items is fused into their loads. */
export interface Reader extends Extent {
  readonly type: DataType;
  /** An expression for the item at `index`, which must be live. */
  item(index: Fragment): Fragment;
  /**
   * An expression for the item at `4 * quad + lane`, where the first of the four is live. The others may be anything.
   * It names one wide load four times, which compilers merge.
   */
  inQuad(lane: Lane): Fragment;
  /** Present if the items are this array's, unchanged. */
  readonly array?: Stored | undefined;
}

export function laneIndex(lane: Lane): Fragment {
  return wgsl.raw(`4 * quad + ${lane}`);
}

/** A reader with no wide loads. */
export function indexedReader(type: DataType, extent: Extent, item: Reader['item']): Reader {
  const inQuad = (lane: Lane): Fragment =>
    item(lane === 0 ? wgsl`4 * quad` : wgsl`min(${laneIndex(lane)}, ${extent.count} - 1)`);
  return { ...extentOf(extent), type, item, inQuad };
}

export function arrayReader(array: Stored): Reader {
  const counted = kindOf(array) === 'counted';
  const extent = {
    capacity: 'capacity' in array ? array.capacity : array.length,
    count: wgsl`countOf(${array})`,
    counted,
  };
  const reader = { ...indexedReader(array.type, extent, (index) => wgsl`${array}[${index}]`), array };
  if (!NUMBERS.includes(array.type.name)) return reader;
  return { ...reader, inQuad: (lane) => wgsl`load4(${array}, quad)[${wgsl.raw(`${lane}`)}]` };
}

/** Each item is its own index. */
export function indexReader(extent: Extent): Reader {
  return { ...extentOf(extent), type: u32, item: (index) => wgsl`u32(${index})`, inQuad: laneIndex };
}

/** An expression for the four items from `4 * quad`, as a vector or an array. */
export function quadOf({ array, type, inQuad }: Reader): Fragment {
  if (array && NUMBERS.includes(type.name)) return wgsl`load4(${array}, quad)`;
  return wgsl`array<${type}, 4>(${joined(LANES.map(inQuad), ',')})`;
}

/** `convert` may be given items that are not live. */
export function mapReader(reader: Reader, type: DataType, convert: (x: Fragment) => Fragment): Reader {
  return {
    ...extentOf(reader),
    type,
    item: (index) => convert(reader.item(index)),
    inQuad: (lane) => convert(reader.inQuad(lane)),
  };
}

/** Structs with a field from each reader. */
export function zipReaders(extent: Extent, fields: Readonly<Record<string, Reader>>): Reader {
  const readers = Object.values(fields);
  const type = struct(Object.fromEntries(Object.entries(fields).map(([name, reader]) => [name, widened(reader.type)])));
  const make = (field: (reader: Reader) => Fragment): Fragment => wgsl`${type}(${joined(readers.map(field), ',')})`;
  return {
    ...extentOf(extent),
    type,
    item: (index) => make((reader) => reader.item(index)),
    inQuad: (lane) => make((reader) => reader.inQuad(lane)),
  };
}

/** The same items, as far as `extent` goes. */
export function within(reader: Reader, extent: Extent): Reader {
  return { ...reader, ...extentOf(extent) };
}

/** The items of `source` at `indices`, which must all be live. */
export function gatherReader(source: Reader, indices: Reader): Reader {
  return indexedReader(source.type, indices, (index) => source.item(indices.item(index)));
}

/** The items in their `bitsType`. */
export function bitsReader(reader: Reader): Reader {
  if (bitsType(reader.type).name === reader.type.name) return reader;
  if (!reader.array) return mapReader(reader, u32, (x) => wgsl`bitcast<u32>(${x})`);
  return within(arrayReader(reader.array.reinterpret(u32)), reader);
}
