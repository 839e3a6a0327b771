// Stores items whose parts lie in several arrays, or out of order, as those of a writable view do.
import type { Fragment } from '@gridlaunch/launch-core';
import { bindArray, type Call, memberName, type Precondition } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { joined } from '../common/constants.ts';
import { piecesOf } from '../readers/pieces.ts';
import { movedAsBits, type Reader } from '../readers/reader.ts';
import type { Place } from '../readers/writer.ts';
import { launchEach, spareBindings } from './launch.ts';
import { stored } from './write-items.ts';

/** An expression for the part of `item` that the names lead to. */
export function fieldOf(item: Fragment, fields: readonly string[]): Fragment {
  return wgsl`${item}${wgsl.raw(fields.map((name) => `.${memberName(name)}`).join(''))}`;
}

/** Statements that store the parts of `item` as the item `index` of the places. */
export function storeStatements(places: readonly Place[], index: Fragment, item: Fragment): Fragment {
  const stores = places.map(({ array, fields, position = (at) => at }) => {
    return wgsl`${bindArray(array, 'output')}[${position(wgsl`itemIndex`)}] = ${fieldOf(wgsl`itemValue`, fields)};`;
  });
  return wgsl`{ let itemIndex = ${index}; let itemValue = ${item}; ${joined(stores)} }`;
}

/** Does for places what `movedAsBits` does for an array. Parts of items keep their own types. */
export function placedAsBits(reader: Reader, places: readonly Place[]): [Reader, readonly Place[]] {
  const [place] = places as [Place];
  if (place.fields.length > 0) return [reader, places];
  const [items, array] = movedAsBits(reader, place.array);
  return [items, [{ ...place, array }]];
}

/** Stores the reader's items from index 0 on. The reader may read each place in step. */
export function writePlaces(
  call: Call,
  reader: Reader,
  given: readonly Place[],
  preconditions?: readonly Precondition[],
): void {
  const [items, places] = placedAsBits(reader, given);
  const arrays = places.map(({ array }) => array);
  const fits = spareBindings(call, items.item(wgsl`0`), arrays) >= 0;
  // A later launch must not read what an earlier one wrote, so several launches take the items from scratch.
  const source = fits ? items : stored(call, items);
  const each = fits ? places.length : call.context.limits.maxStorageBuffersPerShaderStage - 1;
  for (let first = 0; first < places.length; first += each) {
    const group = places.slice(first, first + each);
    for (const piece of piecesOf(source, ...group.map(({ array, position }) => (position ? undefined : array)))) {
      const parts = group.map(({ array, fields, position }): Place => {
        if (position) return { array, fields, position: (index) => position(piece.position(index)) };
        return { array: piece.in(array.subarray(0, source.capacity)), fields };
      });
      const own = piece.of(source);
      launchEach(call, 'writePlaces', own, storeStatements(parts, wgsl`index`, own.item(wgsl`index`)), {
        overwrites: parts.flatMap(({ array, position }) => (position ? [] : array)),
        preconditions: first + piece.begin === 0 ? preconditions : undefined,
      });
    }
  }
}
