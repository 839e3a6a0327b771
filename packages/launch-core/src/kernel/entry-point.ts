import type { Shape } from './config.ts';

export const ENTRY_POINT = 'gl_main';
/**
 * Marks the end of the entry point. The author's comments are removed from a module, so this text occurs in it only
 * once.
 */
export const END_OF_ENTRY = `} // ${ENTRY_POINT}\n`;

const UNIFORM_FIELDS =
  'workgroup: u32, workgroupId: vec3u, workgroupCount: vec3u, workgroupSize: vec3u, threadCount: u32';

export interface EntryNeeds {
  /** Whether the threads past `items` run `main` too, as they must if it has barriers or subgroup operations. */
  readonly collective: boolean;
  readonly subgroups: boolean;
  readonly takesThread: boolean;
  readonly raises: boolean;
  /** The slots of the lists that the code pushes to. Threads past the end skip `main`, but help to store the items. */
  readonly lists: readonly number[];
}

/** The real entry point, which works out the `Thread` and calls `main`. */
export function entryPoint(
  { workgroupSize, flat, count }: Shape,
  { collective, subgroups, takesThread, raises, lists }: EntryNeeds,
): string {
  // The rank orders threads as their indices do, but also tells apart the threads past `items`.
  const rank = flat ? 'global.x' : 'global.x + grid.x * size.x * (global.y + grid.y * size.y * global.z)';
  const lanes = `
var<private> gl_lanes: vec2u;
fn laneId() -> u32 { return gl_lanes.x; }
fn laneCount() -> u32 { return gl_lanes.y; }`;
  const main = `main(group${takesThread ? ', thread' : ''});`;
  const flushes = lists.map((slot) => ` gl_flush${slot}(gl_local);`).join('');
  return /* wgsl */ `${subgroups ? lanes : ''}
struct gl_Group { ${UNIFORM_FIELDS} }
struct Thread { index: u32, local: u32, inRange: bool, globalId: vec3u, localId: vec3u, ${UNIFORM_FIELDS} }
var<private> gl_thread: u32;
fn gl_within(index: u32, length: u32) -> u32 { return min(index, length - 1); }
@compute @workgroup_size(${workgroupSize}) fn ${ENTRY_POINT}(
  @builtin(workgroup_id) gl_id: vec3u, @builtin(num_workgroups) gl_dispatch: vec3u,
  @builtin(local_invocation_id) gl_localId: vec3u, @builtin(local_invocation_index) gl_local: u32,
  ${subgroups ? '@builtin(subgroup_invocation_id) gl_lane: u32, @builtin(subgroup_size) gl_laneCount: u32' : ''}
) {
  let extent = gl_params[0];
  let size = vec3u(${workgroupSize});
  let grid = ${count ? 'vec3(extent.x / size.x + u32(extent.x % size.x > 0), 1, 0).xyyx' : 'gl_params[1]'};
  let workgroup = gl_id.x + gl_dispatch.x * (gl_id.y + gl_dispatch.y * gl_id.z);
  if (workgroup >= grid.w || extent.w != 0) { return; }
  let id = vec3u(${flat ? 'workgroup, 0, 0' : 'workgroup % grid.x, workgroup / grid.x % grid.y, workgroup / grid.x / grid.y'});
  let global = id * size + gl_localId;
  let inRange = ${flat ? 'global.x < extent.x' : 'all(global < extent.xyz)'}${count ? ' && global.x >= gl_localId.x' : ''};
  gl_thread = global.x${flat ? '' : ' + extent.x * (global.y + extent.y * global.z)'};
  ${subgroups ? 'gl_lanes = vec2u(gl_lane, gl_laneCount);' : ''}
  ${collective || flushes ? '' : 'if (!inRange) { return; }'}
  let threads = extent.x * extent.y * extent.z;
  let group = gl_Group(workgroup, id, grid.xyz, size, threads);
  let thread = Thread(gl_thread, gl_local, inRange, global, gl_localId, workgroup, id, grid.xyz, size, threads);
  ${flushes && !collective ? `if (inRange) { ${main} }` : main}${flushes}
  ${raises ? `gl_report(${rank});` : ''}
${END_OF_ENTRY}`;
}
