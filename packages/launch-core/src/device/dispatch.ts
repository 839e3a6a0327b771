// A dispatch is plain data that names storage only by regions, so the same one can be moved to other storage.
import type { Block } from '../memory/block.ts';
import { Region } from '../memory/region.ts';
import type { Commands, Place } from '../queue/commands.ts';
import type { Effects } from '../queue/operation.ts';
import type { Binder, BoundResource } from './binder.ts';
import type { LayoutEntry } from './pipeline.ts';

/** A size in three dimensions, such as that of a workgroup or a grid. */
export type Size3 = readonly [x: number, y: number, z: number];

/** The first binding of a dispatch that has `words`. */
export const PARAMS_ENTRY: LayoutEntry = { binding: 0, buffer: { type: 'uniform', hasDynamicOffset: true } };
/**
 * The place of the gate's flag among the `words` of a dispatch that `canBeGated`. The kernel does nothing unless that
 * word is zero.
 */
export const GATE_WORD = 3;

/** A value on the device, copied into the uniform block just before the dispatch. It needs no binding. */
export interface ParamCopy {
  readonly region: Region;
  readonly word: number;
  readonly bytes: number;
}

/** One dispatch of a kernel. It never changes, so any number of launches may share it. */
export interface Dispatch extends Effects {
  readonly binder: Binder;
  /** The uniform block, which is the first binding. It is empty if there is none. */
  readonly words: readonly number[];
  readonly copies: readonly ParamCopy[];
  /** For each further buffer binding, a region of the block that it shows. */
  readonly bound: readonly Region[];
  readonly resources: readonly BoundResource[];
  /** The workgroups to dispatch, or where the device has them. */
  readonly grid: Size3 | Region;
  readonly canBeGated: boolean;
  readonly uses: readonly Region[];
  readonly reads: readonly Region[];
  readonly writes: readonly Region[];
}

export function isEmpty({ grid }: Dispatch): boolean {
  return !(grid instanceof Region) && grid[0] * grid[1] * grid[2] === 0;
}

/** `last` are the blocks of the bindings that follow the dispatch's own. */
export function groupsOf(
  dispatch: Dispatch,
  arena: Block | undefined,
  last: readonly Block[],
): readonly GPUBindGroup[] {
  const blocks = arena && dispatch.words.length > 0 ? [arena] : [];
  for (const { block } of dispatch.bound) blocks.push(block);
  for (const block of last) blocks.push(block);
  return dispatch.binder.groupsFor(blocks, dispatch.resources);
}

// The offsets go through a typed array, since that form of setBindGroup has no list to convert.
const dynamicOffsets = new Uint32Array(2);

/**
 * `params` is where its words were uploaded, if it has any. `report` is for the one binding with a dynamic offset that
 * may follow the uniform block.
 */
export function encodeDispatch(
  commands: Commands,
  dispatch: Dispatch,
  params: Place | undefined,
  last: readonly Block[],
  report?: Place,
): void {
  const { grid, binder } = dispatch;
  const pass = commands.passFor(binder.pipeline.get());
  const groups = groupsOf(dispatch, params?.block, last);
  if (!params) {
    for (const [index, group] of groups.entries()) pass.setBindGroup(index, group);
  } else {
    dynamicOffsets[0] = params.start;
    dynamicOffsets[1] = report?.start ?? 0;
    pass.setBindGroup(0, groups[0] as GPUBindGroup, dynamicOffsets, 0, report ? 2 : 1);
  }
  if (grid instanceof Region) pass.dispatchWorkgroupsIndirect(grid.block.buffer, grid.start);
  // Sizes of 1 are left out, since each argument of a native call costs a conversion.
  else if (grid[1] * grid[2] === 1) pass.dispatchWorkgroups(grid[0]);
  else pass.dispatchWorkgroups(grid[0], grid[1], grid[2]);
}

/** A dispatch of at least as many workgroups, within the limit for each dimension. The kernel drops the surplus. */
export function fold(workgroups: Size3, limit: number): Size3 {
  if (workgroups[0] <= limit && workgroups[1] <= limit && workgroups[2] <= limit) return workgroups;
  const total = workgroups[0] * workgroups[1] * workgroups[2];
  if (total === 0) return [0, 0, 0];
  const z = Math.ceil(total / limit / limit);
  const y = Math.ceil(total / z / limit);
  return [Math.ceil(total / z / y), y, z];
}
