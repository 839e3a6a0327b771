import type { Call, LaunchDetails } from '@gridlaunch/launch-core/abi';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import { fixedExtent, shorter } from '../common/extent.ts';
import { gridOf, launch } from '../common/launch.ts';
import { type Counting, countCode } from './count.wgsl.ts';
import { histogramPolicy, privateBins } from './policy.ts';

/** One dispatch, which adds to the counts. */
export function countInto(call: Call, name: string, counting: Counting, details?: LaunchDetails): void {
  const policy = histogramPolicy(call, counting.reader.type);
  const workgroups = shorter(tilesOf(policy, counting.reader), fixedExtent(policy.maxWorkgroups));
  const code = countCode(call.context, policy, privateBins(call, counting.counts.length), counting);
  launch(call, name, gridOf(call, workgroups, policy.threads), code, { ...details, itemsPerThread: 4 * policy.quads });
}
