// The few kernels that a context needs for itself. They are plain WGSL, so a program that defines no kernel does not
// carry the rewriter. The fourth word of each one's parameters is the gate's.

const params = (fields: string): string => /* wgsl */ `
struct Params { ${fields} }
@group(0) @binding(0) var<uniform> params: Params;`;

/** Turns a number of threads into a grid. WebGPU silently skips one that is over the limit, so that is folded or dropped. */
export const sizeGridCode = (): string => /* wgsl */ `
${params('items: u32, size: u32, limit: u32, gate: u32, folds: u32')}
@group(0) @binding(1) var<storage, read_write> grid: array<u32>;
@compute @workgroup_size(1) fn main() {
  let wanted = params.items / params.size + u32(params.items % params.size > 0);
  let workgroups = select(wanted, 0u, params.gate != 0 || (wanted > params.limit && params.folds == 0));
  // The grid is folded into rows of 2^15 workgroups, so that no workgroup's number passes 2^32.
  let rows = select(1u, (workgroups - 1) / 32768 + 1, workgroups > params.limit);
  grid[0] = select(workgroups, 32768u, workgroups > params.limit);
  grid[1] = min(rows, 32768u);
  grid[2] = (rows - 1) / 32768 + 1;
}`;

/** Counts the live items of a part of a counted array. */
export const limitCountCode = (): string => /* wgsl */ `
${params('count: u32, skip: u32, limit: u32, gate: u32')}
@group(0) @binding(1) var<storage, read_write> live: array<u32>;
@compute @workgroup_size(1) fn main() {
  live[0] = min(max(params.count, params.skip) - params.skip, params.limit);
}`;

export const SCATTER_THREADS = 64;

/** Stores one byte a thread. WebGPU copies only runs of whole words, but items may be spaced out, or share words. */
export const scatterBytesCode = (): string => /* wgsl */ `
${params('bytes: u32, width: u32, sourceStride: u32, gate: u32, start: u32, stride: u32')}
@group(0) @binding(1) var<storage> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> items: array<atomic<u32>>;
@compute @workgroup_size(${SCATTER_THREADS}) fn main(
  @builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u
) {
  let index = id.x + ${SCATTER_THREADS} * grid.x * (id.y + grid.y * id.z);
  if (index >= params.bytes || params.gate != 0) { return; }
  let read = index / params.width * params.sourceStride + index % params.width;
  let written = params.start + index / params.width * params.stride + index % params.width;
  let shift = written % 4 * 8;
  atomicAnd(&items[written / 4], ~(255u << shift));
  atomicOr(&items[written / 4], ((source[read / 4] >> (read % 4 * 8)) & 255) << shift);
}`;

export const DELIVERY_THREADS = 32;

/** Copies words from a block into launches' parameters. The arena's window starts with pairs of a source and a target. */
export const deliverCode = (): string => /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> arena: array<u32>;
@group(0) @binding(1) var<storage> source: array<u32>;
@compute @workgroup_size(${DELIVERY_THREADS}) fn main(@builtin(local_invocation_index) thread: u32) {
  let to = arena[2 * thread + 1];
  if (to != 0) { arena[to] = source[arena[2 * thread]]; }
}`;

/** Changes nothing. It binds the arena as writable, which makes a back end order it among the launches that read that. */
export const tickCode = (): string => /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> arena: array<u32>;
@compute @workgroup_size(1) fn main() {
  if (arrayLength(&arena) == 0) { arena[0] = 0; }
}`;
