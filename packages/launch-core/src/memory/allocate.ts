// Makes the storage of new arrays and scalars.
import type { Runtime } from '../context/runtime.ts';
import { checkIndex } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { guarded } from '../errors/guarded.ts';
import { allocationError } from '../stream/failures.ts';
import type { Sink } from '../stream/sink.ts';
import { checkType, type DataType } from '../types/data-type.ts';
import { MAX_U32, powerOfTwoBelow, roundDown, roundUp } from '../util/math.ts';
import { ARRAY_USAGE } from '../util/usage-flags.ts';
import { Allocation } from './allocation.ts';
import { Region } from './region.ts';
import { writeDirectly } from './write.ts';

type Contents = 'zeros' | Uint8Array;

function fill(runtime: Runtime, site: Site, region: Region, contents: Contents, first: number): void {
  const { device } = runtime;
  const { block } = region.allocation;
  const work = (): void => {
    if (contents === 'zeros') {
      const encoder = device.createCommandEncoder();
      encoder.clearBuffer(block.buffer, 0, roundUp(region.end, 4));
      device.queue.submit([encoder.finish()]);
    } else {
      writeDirectly(device, block.buffer, 0, contents.subarray(first * region.stride).subarray(0, region.end));
    }
  };
  const needsWork = region.length > 0 && (contents !== 'zeros' || !block.untouched);
  block.expect(needsWork ? guarded(device, work) : undefined, () => {
    // Work that is queued on the block reports the failure itself.
    if (block.idle && !runtime.scheduler.loss) runtime.report(allocationError(site, block));
  });
}

/** Scratch and results have any contents, and give the sink whose work alone touches them first. */
export function allocate(
  runtime: Runtime,
  site: Site,
  type: DataType,
  length: number,
  contents: Contents | Sink,
  usage = 0,
): Region[] {
  checkType(site, 'the type', type);
  checkIndex(site, 'length', length, MAX_U32);
  const { pool } = runtime;
  const room = roundDown(Math.floor(pool.maxBlockSize / type.stride), 4);
  // Powers of two put the edges of arrays of different types in the same places.
  const chunkLength = length <= room ? room : powerOfTwoBelow(room);
  const sink = contents === 'zeros' || ArrayBuffer.isView(contents) ? undefined : contents;
  const regions: Region[] = [];
  for (let first = 0; first === 0 || first < length; first += chunkLength) {
    const count = Math.min(chunkLength, length - first);
    const [bytes, flags] = [count * type.stride, ARRAY_USAGE | usage];
    const block = sink?.keeper?.scratch(bytes, flags) ?? pool.acquire(bytes, flags, sink);
    const region = new Region(new Allocation(block, pool.release), 0, count, type.stride, type.stride);
    // The caller may take the buffer and use it at once, so its contents cannot wait in the queue.
    if (!sink) fill(runtime, site, region, contents as Contents, first);
    sink?.keeper?.addBlank(region);
    regions.push(region);
  }
  return regions;
}

/** Where the items of a wrapped buffer are. */
export interface BufferLayout {
  /** The default is 0. */
  readonly byteOffset?: number | undefined;
  /** The default is as many items as fit. */
  readonly length?: number | undefined;
  /** Bytes from one item to the next. The default is the type's stride. */
  readonly stride?: number | undefined;
}

export function wrapBuffer(
  runtime: Runtime,
  site: Site,
  buffer: GPUBuffer,
  type: DataType,
  layout: BufferLayout,
): Region {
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
  return new Region(runtime.pool.adopt(buffer), byteOffset, length, stride, type.size);
}
