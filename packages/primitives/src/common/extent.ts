import { type CountedArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import { countSourcesOf, type DeviceData, kindOf, overlapOf, type Site } from '@gridlaunch/launch-core/abi';
import { wgsl } from './bare.ts';
import { invalid } from './checks.ts';

/** A number of items, of which the host may know only a bound. */
export interface Extent {
  readonly capacity: number;
  /** An expression for the number of live items. */
  readonly count: Fragment;
  /** Whether the count is on the device, and so may be less than the capacity. */
  readonly counted: boolean;
}

/** A count that is only a number on the device, capped at `limit`, and then divided by `divisor` and rounded up. */
export interface Origin {
  /** A counted array, or a scalar. */
  readonly data: DeviceData;
  readonly limit: number;
  readonly divisor: number;
}

/** The counts of that kind, by their expressions. launch-core can work out such a count without a kernel of ours. */
export const origins = /* @__PURE__ */ new WeakMap<Fragment, Origin>();

/** Notes that `count` is another count, capped at `most` and then divided by `size`. */
export function following(count: Fragment, other: Fragment, most: number, size = 1): Fragment {
  const origin = origins.get(other);
  if (origin) {
    const { data, limit, divisor } = origin;
    origins.set(count, { data, limit: Math.min(limit, most * divisor), divisor: divisor * size });
  }
  return count;
}

/** The scalar that holds the origin's number, unless that is worked out from others. */
export function scalarOf({ data }: Origin): DeviceData | undefined {
  if (kindOf(data) === 'scalar') return data;
  // This takes a new hold on the count, since the caller may have disposed the array's own scalar.
  const { scalars, isDerived } = countSourcesOf((data as CountedArray).reinterpret(data.type));
  return isDerived ? undefined : scalars[0];
}

/** Whether two counts are sure to be equal, as those of columns that share one are. */
function areEqual(...counts: Fragment[]): boolean {
  const [a, b] = counts.map((count) => origins.get(count));
  const [first, second] = a && b && a.limit === b.limit && a.divisor === b.divisor ? [a, b].map(scalarOf) : [];
  return !!first && !!second && overlapOf(first, second) === 'aligned';
}

export function fixedExtent(length: number): Extent {
  return { capacity: length, count: wgsl`${u32(length)}`, counted: false };
}

export function extentOf({ capacity, count, counted }: Extent): Extent {
  return { capacity, count, counted };
}

/** Gives the extent of the items from `begin` up to `end`. */
export function extentBetween({ count, counted }: Extent, begin: number, end: number): Extent {
  if (!counted) return fixedExtent(end - begin);
  return { capacity: end - begin, count: wgsl`(clamp(${count}, ${u32(begin)}, ${u32(end)}) - ${u32(begin)})`, counted };
}

/** Gives the extent of the shorter of two inputs. */
export function shorter(a: Extent, b: Extent): Extent {
  if (b.capacity >= a.capacity && (!b.counted || areEqual(a.count, b.count))) return extentOf(a);
  if (!a.counted && a.capacity >= b.capacity) return extentOf(b);
  const capacity = Math.min(a.capacity, b.capacity);
  const count = wgsl`min(${a.count}, ${b.count})`;
  if (!a.counted || !b.counted) following(count, (a.counted ? a : b).count, capacity);
  return { capacity, count, counted: true };
}

/** Requires inputs of one capacity. Where they are counted, the smallest count applies. */
export function sharedExtent(site: Site, inputs: Readonly<Record<string, Extent>>): Extent {
  const extents = Object.values(inputs);
  const lengths = extents.map(({ capacity }) => capacity);
  if (lengths.every((length) => length === lengths[0])) return extentOf(extents.reduce(shorter));
  const problem = `${Object.keys(inputs).join(' and ')} have ${lengths.join(' and ')} items.`;
  return invalid(site, problem, 'Pass arrays of one length, or subarrays of them.');
}

/** How many groups of `size` the items make, the last of which may be short. */
export function groupsOf({ capacity, count, counted }: Extent, size: number): Extent {
  const divisor = u32(size);
  return {
    capacity: Math.ceil(capacity / size),
    count: following(wgsl`${count} / ${divisor} + u32(${count} % ${divisor} > 0)`, count, capacity, size),
    counted,
  };
}
