// Where the items of a view are stored, followed back through the views that it is made of.
import { type DeviceScalar, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Place } from '../readers/writer.ts';

/** The indices `first + step * i`, for each `i` below `length`. */
export interface Progression {
  readonly first: number;
  readonly step: number;
  readonly length: number;
}

export interface ViewPlace extends Place {
  /** The array's items that it may use, if that is not all of them. */
  readonly uses?: Progression | undefined;
  /** Whether its items are in an order that only the device knows, so that a part of it may use any of them. */
  readonly isUnordered?: boolean | undefined;
}

/** How an input is stored. */
export interface Layout {
  readonly places: readonly ViewPlace[];
  /** The fields that lead to each part that is computed, and so cannot be written. */
  readonly computed: readonly (readonly string[])[];
  /** The scalars whose least value is the count. They are absent if the count is computed in another way. */
  readonly counts: readonly DeviceScalar[] | undefined;
}

export const COMPUTED: Layout = { places: [], computed: [[]], counts: undefined };

export function zippedLayout(names: readonly string[], layouts: readonly Layout[]): Layout {
  const under = (index: number, fields: readonly string[]): string[] => [names[index] as string, ...fields];
  return {
    places: layouts.flatMap(({ places }, index) =>
      places.map((place) => ({ ...place, fields: under(index, place.fields) })),
    ),
    computed: layouts.flatMap(({ computed }, index) => computed.map((fields) => under(index, fields))),
    counts: layouts.every(({ counts }) => counts) ? layouts.flatMap(({ counts = [] }) => counts) : undefined,
  };
}

function usedBy({ array, uses }: ViewPlace): Progression {
  return uses ?? { first: 0, step: 1, length: array.length };
}

/** Gives the range of bytes that a place uses, in ascending order. */
function bytesOf(place: ViewPlace): { start: number; end: number; period: number; width: number } {
  const { stride, chunks, type } = place.array;
  const { first, step, length } = usedBy(place);
  const start = (chunks[0]?.byteOffset ?? 0) + stride * Math.min(first, first + step * (length - 1));
  const period = stride * Math.abs(step);
  return { start, end: length > 0 ? start + period * (length - 1) + type.size : start, period, width: type.size };
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/**
 * Whether two places in overlapping arrays share no byte. It recognises those that lie one after the other, or are
 * interleaved.
 */
function avoids(this: ViewPlace, other: ViewPlace): boolean {
  // A count is a scalar, which has no chunks.
  if (this.array.chunks.length > 1 || other.array.chunks?.length !== 1) return false;
  const [a, b] = [bytesOf(this), bytesOf(other)];
  const period = greatestCommonDivisor(a.period, b.period);
  const gap = (((b.start - a.start) % period) + period) % period;
  return Math.max(a.start, b.start) >= Math.min(a.end, b.end) || (gap >= a.width && gap + b.width <= period);
}

/** The layout of the items at `position`. `indices` are those positions, if the host knows them. */
export function reorderedLayout(
  layout: Layout,
  position: (index: Fragment) => Fragment,
  indices?: Progression,
): Layout {
  const places = layout.places.map((place): ViewPlace => {
    const { first, step } = usedBy(place);
    const inner = place.position ?? ((index) => index);
    const known = place.isUnordered ? undefined : indices;
    const uses = known ? { ...known, first: first + step * known.first, step: step * known.step } : place.uses;
    return { ...place, position: (index) => inner(position(index)), uses, isUnordered: !known, avoids };
  });
  return { ...layout, places, counts: layout.counts?.length === 0 ? [] : undefined };
}

/** The layout of the items from `begin` up to `end`. Arrays that are in step are cut, so that kernels bind only the part. */
export function layoutBetween(layout: Layout, begin: number, end: number): Layout {
  const shift = (index: Fragment): Fragment => wgsl`(${u32(begin)} + ${index})`;
  const shifted = reorderedLayout(layout, shift, { first: begin, step: 1, length: end - begin });
  const places = layout.places.map(({ array, fields, position }, index) =>
    position ? (shifted.places[index] as ViewPlace) : { array: array.subarray(begin, end), fields },
  );
  return { ...layout, places, counts: begin === 0 ? layout.counts : shifted.counts };
}
