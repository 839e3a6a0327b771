import type { Site } from '../errors/error.ts';
import { Allocation } from '../memory/allocation.ts';
import { guarded } from '../memory/guarded.ts';
import { Region } from '../memory/region.ts';
import { allocationError } from '../queue/failures.ts';
import type { DataType } from '../types/data-type.ts';
import { roundUp } from '../util/math.ts';
import { ARRAY_USAGE } from '../util/usage-flags.ts';
import type { Device } from './device.ts';
import { writeDirectly } from './transfers.ts';

/**
 * A new region that has its contents at once, since the caller may take its buffer and use it. Without `bytes` those
 * are zeros. The caller must hold it.
 */
export function filledRegion(
  site: Site,
  device: Device,
  type: DataType,
  length: number,
  bytes?: Uint8Array,
  usage = 0,
): Region {
  const { native } = device;
  device.limitBacklog();
  const block = device.pool.acquire(length * type.stride, ARRAY_USAGE | usage);
  const region = new Region(new Allocation(block), 0, length, type.stride);
  const clear = (): void => {
    const encoder = native.createCommandEncoder();
    encoder.clearBuffer(block.buffer, 0, roundUp(region.end, 4));
    native.queue.submit([encoder.finish()]);
  };
  const fill = bytes ? (): void => writeDirectly(device, region, bytes) : clear;
  const needsWork = length > 0 && (bytes || !block.untouched);
  block.expect(needsWork ? guarded(native, fill) : undefined, () => {
    // If work is queued on the block, that work reports the failure. Otherwise it is reported here.
    if (block.idle && !device.scheduler.loss) device.report(allocationError(site, block));
  });
  return region;
}
