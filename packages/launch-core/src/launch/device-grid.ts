// WebGPU silently skips an indirect dispatch that is over the limit, so a small kernel folds the count first.
import { defineKernel } from '../kernel/define-kernel.ts';
import { output } from '../kernel/params.ts';
import type { Region } from '../memory/region.ts';
import { u32 } from '../types/scalars.ts';
import { INDIRECT } from '../util/usage-flags.ts';
import type { CallState } from './call.ts';
import type { Grid } from './config.ts';

// Rows of 2^15 workgroups never number one past 2^32.
const FOLD = /* wgsl */ `
  grid[0] = select(workgroups, 32768, workgroups > limit);
  let rows = select(1, (workgroups - 1) / 32768 + 1, workgroups > limit);
  grid[1] = min(rows, 32768);
  grid[2] = (rows - 1) / 32768 + 1;`;

const REFUSE = /* wgsl */ `
  grid[0] = select(workgroups, 0, workgroups > limit);
  grid[1] = 1;
  grid[2] = 1;
  if (workgroups > limit) { raise(tooManyWorkgroups, workgroups); }`;

/** Enqueues the working out of a grid from `count`, and returns where its three words will be. */
export function sizeGridOnDevice(call: CallState, { count, workgroupSize, folds }: Grid): Region {
  const kernel = defineKernel({
    name: 'sizeGrid',
    params: { items: u32, skipped: u32, size: u32, limit: u32, grid: output(u32) },
    errors: { tooManyWorkgroups: u32 },
    code: `fn main() { let workgroups = select(items / size + u32(items % size > 0), 0, skipped != 0); ${folds ? FOLD : REFUSE} }`,
  });
  const grid = call.scratch(u32, 3, INDIRECT);
  const args = {
    items: count,
    skipped: call.gate?.check ?? 0,
    size: workgroupSize[0],
    limit: call.runtime.limits.maxComputeWorkgroupsPerDimension,
    grid,
  };
  const launch = (): void => call.launch(kernel, { items: 1, workgroupSize: 1 }, args, { overwrites: [grid] });
  // Behind a closed gate the count may be anything, and the grid must still be written.
  if (call.gate) call.gate.bypass(launch);
  else launch();
  return grid.regions[0] as Region;
}
