import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { unrolled } from '../common/constants.ts';
import { isStandIn } from '../common/stand-in.wgsl.ts';
import type { TileShape } from '../tuning/policies.ts';

/** The shape of a kernel that takes each of a thread's items in code of its own. */
export interface UnrolledTile extends TileShape {
  /** The kernel has a stand-in that takes them in loops. A compiler might round floats differently there. */
  readonly hasStandIn?: boolean | undefined;
}

/** Statements that call the WGSL function `name` with each number below `count`. They need `itemCount`. */
export function eachStep({ quads, hasStandIn }: UnrolledTile, name: string, count = 4 * quads): Fragment {
  if (!hasStandIn) return unrolled(name, count);
  // No input is that long, but a compiler cannot tell, and so cannot unroll the loop.
  return wgsl`
    if (${isStandIn()}) {
      for (var step = 0u; step < ${wgsl.raw(`${count}`)} + u32(itemCount() == ~0u); step++) { ${wgsl.raw(name)}(step); }
    } else {
      ${unrolled(name, count)}
    }`;
}
