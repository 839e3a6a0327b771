import type { Context } from '@gridlaunch/launch-core';
import { tuningOf } from './overrides.ts';

/** Up to this length, one workgroup does all the work, in one dispatch. */
export function maxShortLength(gpu: Context): number {
  return tuningOf(gpu).short?.maxLength ?? 4096;
}
