import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { unrolled } from '../common/constants.ts';

/**
 * Statements that call the WGSL function `name` with each number below `count`. They are written out, except in a
 * stand-in. They need a `TileFoldCode`.
 */
export function eachStep(name: string, count: number): Fragment {
  // No input is that long, but a compiler cannot tell, and so cannot unroll the loop.
  return wgsl`
    if (IS_STAND_IN) {
      for (var step = 0u; step < ${wgsl.raw(`${count}`)} + u32(itemCount() == ~0u); step++) { ${wgsl.raw(name)}(step); }
    } else {
      ${unrolled(name, count)}
    }`;
}
