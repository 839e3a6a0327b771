import type { Shape } from './config.ts';

export const ENTRY_POINT = 'gl_main';
/**
 * Marks the end of the entry point. The author's comments are removed from a module, so this text occurs in it only
 * once.
 */
export const END_OF_ENTRY = `} // ${ENTRY_POINT}\n`;

const UNIFORM_FIELDS = /* wgsl */ `workgroup: u32, workgroupId: vec3u, workgroupCount: vec3u, workgroupSize: vec3u, threadCount: u32`;

export interface EntryNeeds {
  /** Whether the threads past `items` run `main` too, as they must if it has barriers or subgroup operations. */
  readonly collective: boolean;
  readonly subgroups: boolean;
  readonly takesThread: boolean;
  readonly raises: boolean;
}

/** The WGSL of an entry point that depends on the dimensions of the grid, and on lists. */
export interface EntryParts {
  /** The components of the workgroup's place in the grid. */
  readonly id: string;
  readonly inRange: string;
  readonly index: string;
  /** It orders threads as their indices do, but also tells apart the threads past `items`. */
  readonly rank: string;
  /** What every thread runs after `main`, those past `items` too. */
  readonly ending: string;
}

/** For one dimension and no list, which is all that bare code has. */
export const FLAT: EntryParts = {
  id: 'workgroup, 0, 0',
  inRange: 'global.x < extent.x',
  index: 'global.x',
  rank: 'global.x',
  ending: '',
};

/** The real entry point, which works out the `Thread` and calls `main`. */
export function entryPoint(
  { workgroupSize, count }: Shape,
  { collective, subgroups, takesThread, raises }: EntryNeeds,
  { id, inRange, index, rank, ending }: EntryParts,
): string {
  const lanes = /* wgsl */ `
var<private> gl_lanes: vec2u;
fn laneId() -> u32 { return gl_lanes.x; }
fn laneCount() -> u32 { return gl_lanes.y; }`;
  const main = `main(group${takesThread ? ', thread' : ''});`;
  return /* wgsl */ `${subgroups ? lanes : ''}
struct gl_Group { ${UNIFORM_FIELDS} }
struct Thread { index: u32, local: u32, inRange: bool, globalId: vec3u, localId: vec3u, ${UNIFORM_FIELDS} }
var<private> gl_thread: u32;
fn gl_within(index: u32, length: u32) -> u32 { return min(index, length - 1); }
@compute @workgroup_size(${workgroupSize}) fn ${ENTRY_POINT}(
  @builtin(workgroup_id) gl_id: vec3u, @builtin(num_workgroups) gl_dispatch: vec3u,
  @builtin(local_invocation_id) gl_localId: vec3u, @builtin(local_invocation_index) gl_local: u32,
  ${subgroups ? /* wgsl */ `@builtin(subgroup_invocation_id) gl_lane: u32, @builtin(subgroup_size) gl_laneCount: u32` : ''}
) {
  let extent = gl_params[0];
  let size = vec3u(${workgroupSize});
  let grid = ${count ? /* wgsl */ `vec3(extent.x / size.x + u32(extent.x % size.x > 0), 1, 0).xyyx` : 'gl_params[1]'};
  let workgroup = gl_id.x + gl_dispatch.x * (gl_id.y + gl_dispatch.y * gl_id.z);
  if (workgroup >= grid.w || extent.w != 0) { return; }
  let id = vec3u(${id});
  let global = id * size + gl_localId;
  let inRange = ${inRange}${count ? ' && global.x >= gl_localId.x' : ''};
  gl_thread = ${index};
  ${subgroups ? 'gl_lanes = vec2u(gl_lane, gl_laneCount);' : ''}
  ${collective || ending ? '' : 'if (!inRange) { return; }'}
  let threads = extent.x * extent.y * extent.z;
  let group = gl_Group(workgroup, id, grid.xyz, size, threads);
  let thread = Thread(gl_thread, gl_local, inRange, global, gl_localId, workgroup, id, grid.xyz, size, threads);
  ${ending && !collective ? `if (inRange) { ${main} }` : main}${ending}
  ${raises ? `gl_report(${rank});` : ''}
${END_OF_ENTRY}`;
}
