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
/** Where a grid that the device works out goes, among the same words. The kernel then has no other use for those three. */
export const GRID_WORD = 4;

/** A value on the device, copied into the uniform block just before the dispatch. It needs no binding. */
export interface ParamCopy {
  readonly region: Region;
  readonly word: number;
  readonly bytes: number;
  /** Present if the value is the number of items that the grid is for. Such a copy is a dispatch's last. */
  readonly grid?: GridRule | undefined;
}

/** How a count on the device gives a grid, which goes to the words from `GRID_WORD` on. */
export interface GridRule {
  /** The most items that count. */
  readonly limit: number;
  readonly itemsPerWorkgroup: number;
  /** The threads that are wanted of each workgroup. With 0, they are one for each item. */
  readonly threads: number;
}

/** Says that a dispatch stores the value of one of its `copies`, capped at `limit`, in `region`. */
export interface StoredCopy {
  readonly copy: number;
  readonly limit: number;
  readonly region: Region;
}

/** One dispatch of a kernel. It never changes, so any number of launches may share it. */
export interface Dispatch extends Effects {
  readonly binder: Binder;
  /** The uniform block, which is the first binding. It is empty if there is none. */
  readonly words: readonly number[];
  readonly copies: readonly ParamCopy[];
  readonly storedCopies?: readonly StoredCopy[] | undefined;
  /** For each further buffer binding, a region of the block that it shows. */
  readonly bound: readonly Region[];
  readonly resources: readonly BoundResource[];
  /** The workgroups to dispatch, or where the device has them. Nothing if the last of the `copies` gives them. */
  readonly grid: Size3 | Region | undefined;
  readonly canBeGated: boolean;
  readonly uses: readonly Region[];
  readonly reads: readonly Region[];
  readonly writes: readonly Region[];
}

export function isEmpty({ grid }: Dispatch): boolean {
  return grid !== undefined && !(grid instanceof Region) && grid[0] * grid[1] * grid[2] === 0;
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

// Dawn's Node binding takes a plain list of offsets a quarter faster than a typed array. These two are reused.
const ONE_OFFSET = [0];
const TWO_OFFSETS = [0, 0];

/** Sets the first group, whose one or two bindings with dynamic offsets start at these places. */
export function setGroup(pass: GPUComputePassEncoder, group: GPUBindGroup, first: Place, second?: Place): void {
  const offsets = second ? TWO_OFFSETS : ONE_OFFSET;
  offsets[0] = first.start;
  if (second) offsets[1] = second.start;
  pass.setBindGroup(0, group, offsets);
}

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
  if (params) setGroup(pass, groups[0] as GPUBindGroup, params, report);
  else for (const [index, group] of groups.entries()) pass.setBindGroup(index, group);
  if (!grid) pass.dispatchWorkgroupsIndirect((params as Place).block.buffer, (params as Place).start + 4 * GRID_WORD);
  else if (grid instanceof Region) pass.dispatchWorkgroupsIndirect(grid.block.buffer, grid.start);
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
