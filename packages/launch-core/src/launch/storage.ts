// New storage for a call's own work.
import type { Device } from '../device/device.ts';
import { limitCount } from '../device/raw-kernels.ts';
import { checkUsage, type Stored } from '../device/stored.ts';
import { checkIndex } from '../errors/checks.ts';
import type { Site } from '../errors/error.ts';
import { lengthOf, Region } from '../memory/region.ts';
import { checkType, type DataType } from '../types/data-type.ts';
import { MAX_U32, powerOfTwoBelow, roundDown } from '../util/math.ts';
import { ARRAY_USAGE, COPY_SRC } from '../util/usage-flags.ts';
import type { ActiveCall } from './runtime.ts';
import { LaunchStep } from './steps.ts';

/** The lengths of the chunks that a new array lies in: one, unless it is larger than the largest buffer. */
export function chunkLengths(site: Site, { pool }: Device, type: DataType, length: number): number[] {
  checkType(site, 'the type', type);
  checkIndex(site, 'length', length, MAX_U32);
  const room = roundDown(Math.floor(pool.maxBlockSize / type.stride), 4);
  if (length <= room) return [length];
  // Chunks are a power of two long, so that arrays of different types are cut in the same places.
  const step = powerOfTwoBelow(room);
  return Array.from({ length: Math.ceil(length / step) }, (_, chunk) => Math.min(step, length - chunk * step));
}

/** Regions with any contents, which the call's work is the first to touch. The caller must hold them at once. */
export function scratchRegions(call: ActiveCall, type: DataType, length: number, usage = 0): Region[] {
  const regions = chunkLengths(call, call.runtime.device, type, length).map((count) => {
    const block = call.acquire(count * type.stride, ARRAY_USAGE | usage);
    // The block is held for the moment, or a graph would hand it out again for the next chunk.
    block.hold();
    return new Region(call.allocate(block), 0, count, type.stride);
  });
  for (const { block } of regions) block.holds--;
  return regions;
}

/**
 * Enqueues a kernel that works out exactly how many items of a counted array are live, and gives the word that receives
 * the number. A scalar is only copied.
 */
export function countLive(call: ActiveCall, { live, regions }: Stored): Region {
  const target = call.temporary(1);
  (live?.sources ?? [{ region: regions[0] as Region, skip: 0 }]).forEach((source, index) => {
    const limit = index > 0 ? target : live ? lengthOf(regions) : MAX_U32;
    checkUsage(call, 'the count', source.region, COPY_SRC, 'COPY_SRC');
    call.add(new LaunchStep(limitCount(call.runtime.device, source, limit, target)));
  });
  return target;
}
