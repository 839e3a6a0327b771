import { type DeviceArray, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { HEADER_WORDS, lookBackCode, statusWords } from '../collectives/look-back.wgsl.ts';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import { type Extent, fixedExtent } from '../common/extent.ts';
import type { Fold } from '../operators/monoid.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { piecesOf } from '../readers/pieces.ts';
import type { Reader } from '../readers/reader.ts';
import { partialTotals } from '../reduce/plan.ts';
import type { ScanPolicy } from '../tuning/policies.ts';
import { maxShortLength } from '../tuning/short.ts';
import { advanceCarry, startCarry } from './carry.ts';
import { scanPolicy } from './policy.ts';
import { inTurnCode, knownPrefixCode, type ScanJob, scanCode } from './scan.wgsl.ts';

export interface Route {
  /** What the kernel's name ends with. */
  readonly name: string;
  /**
   * Declares `scanTiles(workgroup)`, which calls the kernel's `scanTile(tile)`; and for that, `announce(tile, total)` and
   * `tilePrefix(tile, total)`.
   */
  readonly code: Fragment;
  readonly workgroups: Extent;
}

/**
 * Enqueues what lets each tile learn what the earlier ones add up to, by one of three routes:
 *
 * - One workgroup takes the tiles of a short input in turn.
 * - With `singlePass`, each item is read once, and tiles look back for their prefixes.
 * - Otherwise the tiles' totals are computed and scanned first, which reads each item twice. The grouping is then
 *   fixed, and no tile reads another's input, which may already be overwritten.
 */
export function routeFor(call: Call, policy: ScanPolicy, reader: Reader, fold: Fold, singlePass: boolean): Route {
  const { monoid } = fold;
  const tiles = tilesOf(policy, reader);
  if (tiles.capacity <= 1 || reader.capacity <= maxShortLength(call.context)) {
    return { name: 'InTurn', code: inTurnCode(), workgroups: fixedExtent(Math.min(1, tiles.capacity)) };
  }
  if (singlePass) {
    const status = bindArray(
      zeroedScratch(call, HEADER_WORDS, statusWords(call.context, monoid.type), tiles),
      'atomic',
    );
    return {
      name: 'LookingBack',
      code: lookBackCode(call.context, status, monoid.type, policy),
      workgroups: tiles,
    };
  }
  const totals = partialTotals(call, policy, reader, fold, tiles);
  scanPiece(call, { reader: totals, fold: { monoid }, inclusive: false }, totals.array as DeviceArray, false);
  return { name: 'Tiles', code: knownPrefixCode(totals.item(wgsl`tile`)), workgroups: tiles };
}

function scanPiece(call: Call, job: ScanJob, results: DeviceArray, singlePass: boolean): void {
  const { reader, fold } = job;
  const policy = scanPolicy(call, fold.monoid.type, reader.capacity);
  const route = routeFor(call, policy, reader, fold, singlePass);
  launch(
    call,
    `scan${route.name}`,
    gridOf(call, route.workgroups, policy.threads),
    scanCode(call.context, policy, job, results, route.code),
    { overwrites: [results], itemsPerThread: 4 * policy.quads },
  );
}

export function scanInto(call: Call, job: ScanJob, results: DeviceArray, singlePass: boolean): void {
  const pieces = piecesOf(job.reader, results);
  const carry = pieces.length > 1 ? startCarry(call, job.fold.monoid) : undefined;
  for (const piece of pieces) {
    if (carry && piece.begin > 0) advanceCarry(call, carry);
    // Each piece gives its scratch back for the next.
    call.context.scope(() => {
      const own = { ...job, reader: piece.of(job.reader), fold: piece.folding(job.fold), carry };
      scanPiece(call, own, piece.in(results), singlePass);
    });
  }
}
