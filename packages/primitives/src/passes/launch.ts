// Launches kernels that bring their own bindings, over grids that follow the live count.
import { defineKernel, type Fragment, type LaunchConfig, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type LaunchDetails, unconfined } from '@gridlaunch/launch-core/abi';
import { type Extent, fixedExtent, groupsOf } from '../common/extent.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';

export function launch(call: Call, name: string, config: LaunchConfig, code: Fragment, details?: LaunchDetails): void {
  call.launch(defineKernel({ name, params: {}, code: unconfined(code) }), config, {}, details);
}

export function launchOneThread(call: Call, name: string, statements: Fragment, details?: LaunchDetails): void {
  launch(call, name, { items: 1, workgroupSize: 1 }, wgsl`fn main() { ${statements} }`, details);
}

/**
 * At least the live `workgroups`. The device sizes the grid, at the cost of two small dispatches, unless starting the
 * idle workgroups is cheaper. A kernel must therefore expect some. `holdsTile` says that it has workgroup memory.
 */
export function gridOf(call: Call, workgroups: Extent, threads: number, holdsTile = true): LaunchConfig {
  const { cheapWorkgroups, zeroesSerially } = traitsOf(call.context);
  const maxIdle = tuningOf(call.context).grid?.maxIdle ?? (holdsTile && zeroesSerially ? 1 : cheapWorkgroups);
  if (!workgroups.counted || workgroups.capacity <= maxIdle)
    return { items: workgroups.capacity * threads, workgroupSize: threads };
  const items = call.scratch(u32, 1).scalarAt(0);
  launchOneThread(
    call,
    'countThreads',
    wgsl`${bindArray(items, 'output')}[0] = ${workgroups.count} * ${u32(threads)};`,
  );
  return { items, workgroupSize: threads };
}

/** The same extent as one value, so that a kernel which is slow to compile serves every way of counting. */
export function withStoredCount(call: Call, { capacity, count, counted }: Extent): Extent {
  if (!counted) return fixedExtent(capacity);
  const scalar = call.scratch(u32, 1).scalarAt(0);
  launchOneThread(call, 'settleCount', wgsl`${bindArray(scalar, 'output')}[0] = ${count};`);
  return { capacity, count: wgsl`${scalar}`, counted };
}

/** Runs `statements` once for each live `index`. */
export function launchEach(
  call: Call,
  name: string,
  extent: Extent,
  statements: Fragment,
  details?: LaunchDetails,
): void {
  const threads = Math.min(256, traitsOf(call.context).maxThreads);
  const code = wgsl`
    fn main(t: Thread) {
      let index = t.index;
      if (index < ${extent.count}) { ${statements} }
    }`;
  launch(call, name, gridOf(call, groupsOf(extent, threads), threads, false), code, details);
}
