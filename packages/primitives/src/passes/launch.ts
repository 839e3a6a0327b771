// Launches kernels that bring their own bindings, over grids that follow the live count.
import { type DeviceScalar, type Fragment, type LaunchConfig, type U32, u32 } from '@gridlaunch/launch-core';
import {
  bindArray,
  type Call,
  type CopiedCount,
  capturesOf,
  type DeviceData,
  type LaunchDetails,
  tiled,
  unconfined,
} from '@gridlaunch/launch-core/abi';
import { defineKernel, wgsl } from '../common/bare.ts';
import { joined } from '../common/constants.ts';
import { type Extent, fixedExtent, groupsOf, origins, scalarOf } from '../common/extent.ts';
import { isStored } from '../readers/input.ts';
import { overlaps } from '../readers/writer.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';

export function launch(call: Call, name: string, config: LaunchConfig, code: Fragment, details?: LaunchDetails): void {
  call.launch(defineKernel({ name, params: {}, code: unconfined(code) }), config, {}, details);
}

export function launchOneThread(call: Call, name: string, statements: Fragment, details?: LaunchDetails): void {
  launch(call, name, { items: 1, workgroupSize: 1 }, wgsl`fn main() { ${statements} }`, details);
}

/** For a launch that stores the count in `to`. It is empty unless the count is a mere copy of a number on the device. */
export function copiedCount(count: Fragment, to: DeviceScalar): CopiedCount[] {
  const origin = origins.get(count);
  return origin?.divisor === 1 ? [{ from: origin.data, to, limit: origin.limit }] : [];
}

/** A scalar that the kernel `name` sets to an expression. */
function launchForScalar(call: Call, name: string, value: Fragment): DeviceScalar<U32> {
  const scalar = call.scratch(u32, 1).scalarAt(0);
  const details = { copiedCounts: copiedCount(value, scalar) };
  launchOneThread(call, name, wgsl`${bindArray(scalar, 'output')}[0] = ${value};`, details);
  return scalar;
}

/** Notes that `count` is a scalar's value, capped at `limit`. */
function countIn(count: Fragment, data: DeviceData, limit: number): Fragment {
  origins.set(count, { data, limit, divisor: 1 });
  return count;
}

/** How many idle workgroups cost less than a grid that the device sizes. */
function maxIdle({ context }: Call, holdsTile: boolean): number {
  const { cheapWorkgroups, zeroesSerially } = traitsOf(context);
  return tuningOf(context).grid?.maxIdle ?? (holdsTile && zeroesSerially ? 1 : cheapWorkgroups);
}

/**
 * At least the live `workgroups`. The device sizes the grid, at the cost of an indirect dispatch, unless starting the
 * idle workgroups is cheaper. A kernel must therefore expect some. `holdsTile` says that it has workgroup memory.
 */
export function gridOf(call: Call, workgroups: Extent, threads: number, holdsTile = true): LaunchConfig {
  if (!workgroups.counted || workgroups.capacity <= maxIdle(call, holdsTile))
    return { items: workgroups.capacity * threads, workgroupSize: threads };
  const { count, capacity } = workgroups;
  const { data, limit, divisor } = origins.get(count) ?? {
    data: launchForScalar(call, 'storeCount', count),
    limit: capacity,
    divisor: 1,
  };
  return { items: tiled(data, divisor, limit), workgroupSize: threads };
}

/** The same extent, with its count set aside as it is now. */
export function withCopiedCount(call: Call, { capacity, count, counted }: Extent): Extent {
  if (!counted) return fixedExtent(capacity);
  const copy = launchForScalar(call, 'storeCount', count);
  return { capacity, count: countIn(wgsl`${copy}`, copy, capacity), counted };
}

/** The same extent in one form, so that a kernel which is slow to compile serves every way of counting. */
export function withStoredCount(call: Call, { capacity, count, counted }: Extent): Extent {
  const origin = origins.get(count);
  const own = counted ? (origin?.divisor === 1 ? scalarOf(origin) : undefined) : u32(capacity);
  const limit = Math.min(capacity, (own && origin?.limit) ?? capacity);
  const value = own ?? launchForScalar(call, 'storeCount', count);
  const stored = wgsl`min(${value as DeviceScalar}, ${u32(limit)})`;
  return { capacity, count: counted ? countIn(stored, value as DeviceData, limit) : stored, counted };
}

/** How many storage bindings are left to a kernel that has `code` in it, and writes `arrays`. */
export function spareBindings(call: Call, code: Fragment, arrays: readonly DeviceData[] = []): number {
  const all = [...capturesOf(code).filter(isStored), ...arrays];
  const apart = all.filter((data, index) => !all.slice(0, index).some((earlier) => overlaps(earlier, data)));
  return call.context.limits.maxStorageBuffersPerShaderStage - apart.length - Number(code.canRaise);
}

/** A result's count, which does not depend on the call's work. */
export interface EarlyCount {
  readonly scalar: DeviceScalar;
  readonly count: Fragment;
  isStored: boolean;
}

const earlyCounts = new WeakMap<Call, EarlyCount[]>();

/** Lets any small kernel of the call store a count, which saves the dispatch that would store it at the end. */
export function offerCount(call: Call, scalar: DeviceScalar, count: Fragment): EarlyCount {
  const early = { scalar, count, isStored: false };
  earlyCounts.set(call, [...(earlyCounts.get(call) ?? []), early]);
  return early;
}

/** Those of the offered counts that a kernel with these statements has the bindings for. */
function takeCounts(call: Call, statements: Fragment): EarlyCount[] {
  const waiting = earlyCounts.get(call)?.filter((early) => !early.isStored) ?? [];
  const taken = waiting.slice(0, waiting.length && Math.max(0, spareBindings(call, statements)));
  for (const early of taken) early.isStored = true;
  return taken;
}

/** Runs `statements` once for each live `index`. If it `loops`, few threads take them all, on a grid that the host knows. */
export function launchEach(
  call: Call,
  name: string,
  extent: Extent,
  statements: Fragment,
  details?: LaunchDetails,
  loops = false,
): void {
  const threads = Math.min(256, traitsOf(call.context).maxThreads);
  const groups = groupsOf(extent, threads);
  const few = fixedExtent(Math.min(groups.capacity, maxIdle(call, false) || 1));
  const grid = gridOf(call, loops ? few : groups, threads, false);
  const work = loops
    ? wgsl`for (var index = t.index; index < ${extent.count}; index += t.threadCount) { ${statements} }`
    : wgsl`if (index < ${extent.count}) { ${statements} }`;
  // Only a grid that is sure to have a thread can store counts, and one that the device sizes may have none.
  const counts = typeof grid.items === 'number' && grid.items > 0 ? takeCounts(call, work) : [];
  const stores = counts.map(
    ({ scalar, count }) => wgsl`if (index == 0) { ${bindArray(scalar, 'output')}[0] = ${count}; }`,
  );
  const code = wgsl`
    fn main(t: Thread) {
      let index = t.index;
      ${joined([...stores, work])}
    }`;
  const overwrites = [...(details?.overwrites ?? []), ...counts.map(({ scalar }) => scalar)];
  const copiedCounts = counts.flatMap(({ scalar, count }) => copiedCount(count, scalar));
  launch(call, name, grid, code, { ...details, overwrites, copiedCounts });
}
