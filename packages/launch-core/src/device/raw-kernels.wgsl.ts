// The few kernels that a context needs for itself. They are plain WGSL, so a program that defines no kernel does not
// carry the rewriter. The fourth word of each one's parameters is the gate's.
import { GATE_WORD, GRID_WORD } from './dispatch.ts';

const params = (fields: string): string => /* wgsl */ `
struct Params { ${fields} }
@group(0) @binding(0) var<uniform> params: Params;`;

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

export const DELIVERY_THREADS = 64;

/**
 * Copies words from a block into launches' parameters. The arena's window starts with an entry for each thread: the
 * target and the source in one word, a limit, and then the two numbers of a `GridRule`, if it is one.
 *
 * WebGPU silently skips a grid that is over the limit, so that is folded. Rows of 2^15 workgroups never number one past
 * 2^32. Behind a closed gate a count may be anything, so there the grid is empty.
 */
export const deliverCode = (): string => /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> arena: array<u32>;
@group(0) @binding(1) var<storage> source: array<u32>;
@compute @workgroup_size(${DELIVERY_THREADS}) fn main(@builtin(local_invocation_index) thread: u32) {
  let to = arena[4 * thread] / 64;
  if (to == 0) { return; }
  let items = min(source[arena[4 * thread] % 64], arena[4 * thread + 1]);
  let size = arena[4 * thread + 2];
  let threads = arena[4 * thread + 3];
  arena[to] = items;
  if (size == 0) { return; }
  let workgroups = select(0u, items / size + u32(items % size > 0), arena[to + ${GATE_WORD}] == 0);
  if (threads > 0) { arena[to] = workgroups * threads; }
  let rows = select(1u, (workgroups - 1) / 32768 + 1, workgroups > 65535);
  arena[to + ${GRID_WORD}] = select(workgroups, 32768u, workgroups > 65535);
  arena[to + ${GRID_WORD + 1}] = min(rows, 32768u);
  arena[to + ${GRID_WORD + 2}] = (rows - 1) / 32768 + 1;
}`;

/** Changes nothing. It binds the arena as writable, which makes a back end order it among the launches that read that. */
export const tickCode = (): string => /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> arena: array<u32>;
@compute @workgroup_size(1) fn main() {
  if (arrayLength(&arena) == 0) { arena[0] = 0; }
}`;
