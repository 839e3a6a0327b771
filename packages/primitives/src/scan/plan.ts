import {
  atomic,
  type DeviceArray,
  defineKernel,
  type Fragment,
  output,
  type Params,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { lookBackCode, statusLength } from '../collectives/look-back.wgsl.ts';
import { readerOf } from '../collectives/reader.ts';
import { tileCount } from '../collectives/tile.wgsl.ts';
import { zeroedScratch } from '../common/zeroed.ts';
import { partialTotals } from '../reduce/plan.ts';
import { tuningOf } from '../tuning/overrides.ts';
import { scanPolicy } from './policy.ts';
import { knownPrefixCode, type ScanJob, scanCode } from './scan.wgsl.ts';

/**
 * Scans into `results`, by one of three routes:
 *
 * - One tile is one dispatch.
 * - With `singlePass`, each item is read once and written once, and tiles look back for their prefixes.
 * - Otherwise the tiles' totals are computed and scanned first, which reads each item twice. The grouping is then
 *   fixed, and no tile reads another's input, which may already be overwritten.
 */
export function scanInto(call: Call, job: ScanJob, results: DeviceArray, singlePass: boolean): void {
  const gpu = call.context;
  const { monoid } = job.fold;
  const policy = scanPolicy(call, monoid.type, job.reader.capacity);
  const tiles = tileCount(policy, job.reader.capacity);
  const launch = (name: string, prefixes: Fragment, params: Params = {}, args = {}): void => {
    const code = scanCode(gpu, policy, job, results.type, prefixes);
    const kernel = defineKernel({ name, params: { ...params, results: output(results.type) }, code });
    const config = { items: tiles * policy.threads, workgroupSize: policy.threads };
    call.launch(kernel, config, { ...args, results }, { overwrites: [results], itemsPerThread: 4 * policy.quads });
  };

  if (tiles <= 1) {
    launch('scanTile', knownPrefixCode(wgsl`identity()`));
  } else if (singlePass) {
    const status = zeroedScratch(call, statusLength(monoid.type, tiles));
    launch(
      'scanLookingBack',
      lookBackCode(monoid.type, policy, tuningOf(gpu).faults?.stall),
      { status: atomic(u32) },
      { status },
    );
  } else {
    const totals = partialTotals(call, policy, job.reader, job.fold, tiles);
    scanInto(call, { reader: readerOf(totals), fold: { monoid }, inclusive: false }, totals, false);
    launch('scanTiles', knownPrefixCode(wgsl`${totals}[tile]`));
  }
}
