import { wgsl } from '@gridlaunch/launch-core';
import type { Call, LaunchDetails } from '@gridlaunch/launch-core/abi';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import { fixedExtent, shorter } from '../common/extent.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { piecesOf } from '../readers/pieces.ts';
import { type Counting, countCode } from './count.wgsl.ts';
import { histogramPolicy, privateBins } from './policy.ts';

/** One dispatch for each piece, which adds to the counts. */
export function countInto(call: Call, name: string, counting: Counting, details?: LaunchDetails): void {
  const policy = histogramPolicy(call, counting.reader.type);
  for (const piece of piecesOf(counting.reader)) {
    const reader = piece.of(counting.reader);
    const workgroups = shorter(tilesOf(policy, reader), fixedExtent(policy.maxWorkgroups));
    const code = countCode(
      call.context,
      policy,
      privateBins(call, counting.counts.length),
      { ...counting, reader },
      piece.position(wgsl`index`),
    );
    const own = { ...(piece.begin === 0 && details), itemsPerThread: 4 * policy.quads };
    launch(call, name, gridOf(call, workgroups, policy.threads), code, own);
  }
}
