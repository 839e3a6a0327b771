import type { Region } from '../memory/region.ts';
import { powerOfTwoBelow, roundDown, roundUp } from '../util/math.ts';
import type { Stored } from './stored.ts';

const NONE: readonly number[] = [];

/** The ascending indices at which to cut an array, so that each part fits one binding. */
export function cutsOf({ regions, home }: Stored): readonly number[] {
  const { maxBindingSize, bindingAlignment } = home;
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
