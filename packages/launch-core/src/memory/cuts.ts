import { powerOfTwoBelow, roundDown, roundUp } from '../util/math.ts';
import type { DeviceData } from './device-data.ts';
import type { Region } from './region.ts';

const NONE: readonly number[] = [];

/**
 * The ascending indices at which to cut an array, so that a kernel can take each part. There are none if it can take
 * the whole.
 */
export function bindingCuts(data: DeviceData): readonly number[] {
  const { regions, runtime } = data;
  const { maxBindingSize, bindingAlignment } = runtime;
  const { start, end, stride } = regions[0] as Region;
  if (regions.length === 1 && roundUp(end, 4) - roundDown(start, bindingAlignment) <= maxBindingSize) return NONE;
  // Powers of two put the cuts of arrays of different types in the same places.
  const step = powerOfTwoBelow(Math.max(1, (maxBindingSize - bindingAlignment - 16) / stride));
  const cuts: number[] = [];
  let first = 0;
  for (const { length } of regions) {
    for (let cut = first; cut < first + length; cut = roundUp(cut + 1, step)) cuts.push(cut);
    first += length;
  }
  return cuts.slice(1);
}
