// A reader is the WGSL expressions that give an input's items. Kernels read through nothing else, so views are fused
// into them.
import {
  array as arrayType,
  type DataType,
  type DeviceArray,
  type Fragment,
  struct,
  u32,
} from '@gridlaunch/launch-core';
import { bindingCuts, kindOf, reinterpretValue } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import type { Value } from '../common/checks.ts';
import { joined } from '../common/constants.ts';
import { type Extent, extentBetween, extentOf, origins } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { bitsType, carrierType, NUMBERS, widened } from '../common/types.ts';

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
  /** The array, if the items are exactly its own. */
  readonly array?: Stored | undefined;
  /**
   * Gives the same items as bits, for `carriedOf`. It is present if they are another reader's items in another order.
   */
  readonly carried?: (() => Reader | undefined) | undefined;
  /** Where the items must be cut, for each part to fit one kernel's bindings. */
  readonly cuts: readonly number[];
  /** Gives the items from `begin` up to `end`. Call it through `partOf`, which also sets their extent. */
  slice(begin: number, end: number): Reader;
}

/** The items from `begin` up to `end`, numbered from 0. It binds only those parts of the arrays that are read in step. */
export function partOf(reader: Reader, begin: number, end: number): Reader {
  return { ...reader.slice(begin, end), ...extentBetween(reader, begin, end) };
}

export function laneIndex(lane: Lane): Fragment {
  return wgsl.raw(`4 * quad + ${lane}`);
}

function liveLaneIndex(lane: Lane, count: Fragment): Fragment {
  return lane === 0 ? wgsl`4 * quad` : wgsl`min(${laneIndex(lane)}, ${count} - 1)`;
}

/** A reader with no wide loads. Its parts bind all that the whole does. */
export function indexedReader(type: DataType, extent: Extent, item: Reader['item']): Reader {
  const inQuad = (lane: Lane): Fragment => item(liveLaneIndex(lane, extent.count));
  const slice = (begin: number, end: number): Reader =>
    indexedReader(type, extentBetween(extent, begin, end), (index) => item(wgsl`(${u32(begin)} + ${index})`));
  return { ...extentOf(extent), type, item, inQuad, cuts: [], slice };
}

export function arrayReader(array: Stored): Reader {
  const count = wgsl`countOf(${array})`;
  if ('capacity' in array) origins.set(count, { data: array, limit: array.capacity, divisor: 1 });
  const item = (index: Fragment): Fragment => wgsl`${array}[${index}]`;
  return {
    capacity: 'capacity' in array ? array.capacity : array.length,
    count,
    counted: kindOf(array) === 'counted',
    type: array.type,
    item,
    inQuad: NUMBERS.includes(array.type.name)
      ? (lane) => wgsl`load4(${array}, quad)[${wgsl.raw(`${lane}`)}]`
      : (lane) => item(liveLaneIndex(lane, count)),
    array,
    cuts: bindingCuts(array),
    slice: (begin, end) => arrayReader(('storage' in array ? array.storage : array).subarray(begin, end)),
  };
}

/** Each item is its own index. */
export function indexReader(extent: Extent): Reader {
  return { ...indexedReader(u32, extent, (index) => wgsl`u32(${index})`), inQuad: laneIndex };
}

/** An expression for the four items from `4 * quad`, as a vector or an array. */
export function quadOf({ array, type, inQuad }: Reader): Fragment {
  if (array && NUMBERS.includes(type.name)) return wgsl`load4(${array}, quad)`;
  return wgsl`array<${type}, 4>(${joined(LANES.map(inQuad), ',')})`;
}

/** Converts each item. `convert` may also be given items that are not live, so it must not raise. */
export function mapReader(reader: Reader, type: DataType, convert: (x: Fragment) => Fragment): Reader {
  return {
    ...extentOf(reader),
    type,
    item: (index) => convert(reader.item(index)),
    inQuad: (lane) => convert(reader.inQuad(lane)),
    cuts: reader.cuts,
    slice: (begin, end) => mapReader(partOf(reader, begin, end), type, convert),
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
    inQuad: (lane) => make((reader) => within(reader, extent).inQuad(lane)),
    cuts: readers.flatMap(({ cuts }) => cuts),
    slice(begin, end) {
      const parts = Object.entries(fields).map(([name, reader]) => [name, partOf(reader, begin, end)]);
      return zipReaders(extentBetween(extent, begin, end), Object.fromEntries(parts));
    },
  };
}

/** The same items, as far as `extent` goes. */
export function within(reader: Reader, extent: Extent): Reader {
  const limited = { ...reader, ...extentOf(extent) };
  // A reader with a larger count is guarded, since code that can raise must not see the items between the two counts.
  if (reader.array || !extent.counted || extent.count === reader.count || !reader.inQuad(0).canRaise) return limited;
  return { ...limited, inQuad: (lane) => reader.item(liveLaneIndex(lane, extent.count)) };
}

/** The items in their `carrierType`, if they have one and are only moved on their way here. Otherwise it is `reader`. */
export function carriedOf(reader: Reader): Reader {
  const { array, type, carried } = reader;
  const carrier = carrierType(type);
  const bits = carrier && (array ? arrayReader(array.reinterpret(carrier)) : carried?.());
  return bits ? within(bits, reader) : reader;
}

/** What `move` makes of the sources. It must only move their items, so that it can do the same with their bits. */
export function moving(sources: readonly Reader[], move: (...sources: Reader[]) => Reader): Reader {
  const carried = (): Reader | undefined => {
    const bits = sources.map(carriedOf);
    return bits.some((each) => sources.includes(each)) ? undefined : move(...bits);
  };
  return { ...move(...sources), carried };
}

/** Both ends of a move, in the items' `carrierType` if they can be read in it. */
export function movedAsBits(reader: Reader, array: DeviceArray): [Reader, DeviceArray] {
  const carried = carriedOf(reader);
  return [carried, carried === reader ? array : array.reinterpret(carried.type)];
}

/** One value at every index. */
export function constantReader(extent: Extent, value: Value): Reader {
  const carried = (): Reader => constantReader(extent, valueAs(value, carrierType(value.type) as DataType));
  return { ...indexedReader(value.type, extent, () => wgsl`${value}`), carried };
}

/** The same bits as a value of its `carrierType`. */
export function valueAs(value: Value, carrier: DataType): Value {
  // A carrier of several words is a bare type, which has no values on the host, so a full array type is made for it.
  const type = carrier.kind === 'array' ? arrayType(u32, carrier.size / 4) : carrier;
  return 'reinterpret' in value ? value.reinterpret(type) : reinterpretValue(value, type);
}

/** The items of `source` at each `position`, which must be live. */
export function reordered(source: Reader, extent: Extent, position: (index: Fragment) => Fragment): Reader {
  return moving([source], ({ type, item }) => indexedReader(type, extent, (index) => item(position(index))));
}

/** The items of `source` at `indices`, which must all be live. */
export function gatherReader(source: Reader, indices: Reader): Reader {
  return reordered(source, indices, indices.item);
}

/** The items in their `bitsType`. */
export function bitsReader(reader: Reader, bits = bitsType(reader.type)): Reader {
  if (bits.name === reader.type.name) return reader;
  if (!reader.array) return mapReader(reader, bits, (x) => wgsl`bitcast<${bits}>(${x})`);
  return within(arrayReader(reader.array.reinterpret(bits)), reader);
}
