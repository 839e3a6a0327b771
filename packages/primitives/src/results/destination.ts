// A call gives the result of reading first: what it would give if all that it reads had been copied beforehand. Kernels
// write a destination directly only where that cannot change the result.
import { type DataType, u32 } from '@gridlaunch/launch-core';
import { type Call, describe, overlapOf } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { invalid } from '../common/checks.ts';
import type { Stored } from '../common/types.ts';
import { writeItems } from '../passes/write-items.ts';
import {
  checkInput,
  type Destination,
  isInput,
  ownCountsOf,
  readsOf,
  sourcesOf,
  stateOf,
  storageOf,
} from '../readers/input.ts';
import { arrayReader } from '../readers/reader.ts';
import { collide, overlaps, type Place, type Writer } from '../readers/writer.ts';

/** Requires a live array or writable view, of `type` if that is given. */
export function writerOf(call: Call, what: string, destination: Destination, type?: DataType): Writer {
  if (!isInput(destination) || (type && destination.type.name !== type.name)) {
    invalid(call, `${what} is ${describe(destination)}.`, `Pass a DeviceArray${type ? ` of ${type.name}` : ''}.`);
  }
  checkInput(call, what, destination);
  const view = stateOf(destination);
  if (view) return view.writer(call, what);
  const array = storageOf(destination as Stored);
  const counts = ownCountsOf(destination as Stored) ?? [];
  const { capacity, count, counted } = arrayReader(destination as Stored);
  return {
    capacity,
    // The count is read through its own scalar. Reading it through the array would make the launch depend on the items
    // that it overwrites.
    count: counts[0] ? wgsl`min(${counts[0]}, ${u32(capacity)})` : counted ? count : wgsl`${u32(capacity)}`,
    counted,
    places: [{ array, fields: [] }],
    counts,
    write: (call, items, preconditions) => writeItems(call, items, array.subarray(0, items.capacity), preconditions),
  };
}

/** Requires that no two of the destinations, each with the name that errors give it, store an item in the same bytes. */
export function checkApart(
  call: Call,
  destinations: readonly (readonly [what: string, places: readonly Place[]])[],
): void {
  const all = destinations.flatMap(([what, places]) =>
    places.map((place) => [[what, ...place.fields].join('.'), place] as const),
  );
  for (const [index, [what, place]] of all.entries()) {
    const other = all.slice(index + 1).find(([, theirs]) => collide(place, theirs));
    if (other) invalid(call, `${what} overlaps ${other[0]}.`, 'Give it separate storage.');
  }
}

/**
 * How the call reads the places that it writes. `own` is the input whose items the kernels can replace one by one, and
 * `in step` means that each item is read only to compute the one that replaces it.
 */
export function readingOf(call: Call, places: readonly Place[], own?: unknown): 'none' | 'in step' | 'anywhere' {
  const reads = readsOf(call);
  const owned = sourcesOf(own).filter(({ inStep }) => inStep);
  let reading: 'none' | 'in step' = 'none';
  for (const { array, position } of places) {
    const all = reads.filter(({ data }) => overlaps(data, array)).length;
    const inStep = position ? 0 : owned.filter(({ data }) => overlapOf(data, array) === 'aligned').length;
    if (all > inStep) return 'anywhere';
    if (all > 0) reading = 'in step';
  }
  return reading;
}
