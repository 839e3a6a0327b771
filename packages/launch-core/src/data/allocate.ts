// Makes the storage of new arrays and scalars.
import type { AllocOptions, WrapOptions } from '../api/options.ts';
import type { Device } from '../device/device.ts';
import { filledRegion } from '../device/filled-region.ts';
import { checkIndex } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { CallState } from '../launch/call.ts';
import { clearStep } from '../launch/steps.ts';
import { chunkLengths, scratchRegions } from '../launch/storage.ts';
import { MAX_BATCHED_BYTES, writeInOrder } from '../launch/writes.ts';
import { Region } from '../memory/region.ts';
import { checkType, type DataType } from '../types/data-type.ts';
import { MAX_U32, roundDown } from '../util/math.ts';
import { MAP_READ, MAP_WRITE, QUERY_RESOLVE } from '../util/usage-flags.ts';

function usageOf(site: Site, { usage = 0 }: AllocOptions): number {
  checkIndex(site, 'usage', usage, 2 * QUERY_RESOLVE - 1);
  if (usage & (MAP_READ | MAP_WRITE)) invalid(site, 'a storage buffer cannot be mapped.', 'Use read() and write().');
  return usage;
}

/** A new array or scalar with the bytes in it. Without them it has zeros. */
export function allocate(
  call: CallState<AllocOptions>,
  kind: 'array' | 'scalar',
  type: DataType,
  length: number,
  bytes?: Uint8Array,
): never {
  const { device, makeData } = call.runtime;
  const usage = usageOf(call, call.options);
  let end = 0;
  const nextBytes = (count: number): Uint8Array | undefined => {
    end += count * type.stride;
    return bytes?.subarray(end - count * type.stride, end);
  };
  // A graph or a plan runs more than once, so there the filling of the array must be one of its steps.
  const isStep = /capture|prepare/.test(call.sink.mode) || (call.trace && (bytes?.length ?? 0) <= MAX_BATCHED_BYTES);
  if (!isStep) {
    const fill = (count: number): Region => filledRegion(call, device, type, count, nextBytes(count), usage);
    return makeData(kind, type, chunkLengths(call, device, type, length).map(fill)) as never;
  }
  const data = makeData(kind, type, scratchRegions(call, type, length, usage));
  for (const region of data.regions) {
    const own = nextBytes(region.length);
    if (own?.length) writeInOrder(call, region, own);
    else call.add(clearStep(region));
  }
  return data as never;
}

export function wrapBuffer(device: Device, site: Site, buffer: GPUBuffer, type: DataType, layout: WrapOptions): Region {
  if (typeof buffer?.mapAsync !== 'function') invalid(site, `the buffer is ${describe(buffer)}.`, 'Pass a GPUBuffer.');
  checkType(site, 'the type', type);
  const { byteOffset = 0, stride = type.stride } = layout;
  // Kernels and copies reach only whole words.
  const size = roundDown(buffer.size, 4);
  checkIndex(site, 'byteOffset', byteOffset, size);
  checkIndex(site, 'stride', stride, MAX_U32);
  if (stride < type.size)
    invalid(site, `a stride of ${stride} overlaps items of ${type.name}.`, `Use at least ${type.size}.`);
  const alignment = Math.min(type.align, 4);
  for (const [name, value] of Object.entries({ byteOffset, stride })) {
    if (value % alignment) invalid(site, `${name} ${value} misaligns ${type.name}.`, `Use a multiple of ${alignment}.`);
  }
  const fitting = (bytes: number): number => Math.max(0, Math.floor((bytes - byteOffset - type.size) / stride) + 1);
  const { length = fitting(buffer.size) } = layout;
  checkIndex(site, 'length', length, MAX_U32);
  if (length > fitting(size)) {
    const problem = `${length} items do not fit in the ${size / 4} whole words of the buffer.`;
    invalid(site, problem, `Use a length of at most ${fitting(size)}.`);
  }
  return new Region(device.pool.adopt(buffer), byteOffset, length, stride, type.size);
}
