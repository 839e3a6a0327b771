import type { Fragment } from '@gridlaunch/launch-core';
import { IS_STAND_IN } from '@gridlaunch/launch-core/abi';
import { wgsl } from './bare.ts';

/** An expression that is true in the form of a kernel that serves while the kernel itself compiles. */
export function isStandIn(): Fragment {
  return wgsl.raw(IS_STAND_IN);
}
