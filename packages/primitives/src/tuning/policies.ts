// The policies that the algorithms start from, for items of 4 bytes. Each family then fits its own to the type and the
// device. `gridlaunch tune` finds the best for a device.
import type { Context } from '@gridlaunch/launch-core';
import { tuningOf } from './overrides.ts';

export const SHORT_POLICY = { maxLength: 4096 };

/** Up to this length, one workgroup does all the work, in one dispatch. */
export function maxShortLength(gpu: Context): number {
  return tuningOf(gpu).short?.maxLength ?? SHORT_POLICY.maxLength;
}
