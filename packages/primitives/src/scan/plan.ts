import { type DeviceArray, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type DeviceData } from '@gridlaunch/launch-core/abi';
import { HEADER_WORDS, lookBackCode, statusWords } from '../collectives/look-back.wgsl.ts';
import { type TileFoldCode, tileFoldCode, tilesOf } from '../collectives/tile.wgsl.ts';
import type { FittedTile } from '../collectives/tile-shape.ts';
import { type Extent, fixedExtent } from '../common/extent.ts';
import { isStandIn } from '../common/stand-in.wgsl.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { piecesOf } from '../readers/pieces.ts';
import { partialTotals } from '../reduce/plan.ts';
import { shareInAnyOrder, shareInOrder } from '../reduce/reduce.wgsl.ts';
import type { ScanPolicy } from '../tuning/policies.ts';
import { maxShortLength } from '../tuning/short.ts';
import { advanceCarry, startCarry } from './carry.ts';
import {
  inTurnCode,
  knownPrefixCode,
  type RouteCode,
  type ScannerCode,
  type Scanning,
  scanKernelCode,
} from './kernel.wgsl.ts';
import { scanPolicy } from './policy.ts';
import { storingScanner } from './quads.wgsl.ts';

export interface ScanLaunch extends Scanning {
  /** What the kernel's name starts with. */
  readonly name: string;
  /** Takes the route that reads each item twice, which groups floats the same way every time and can work in place. */
  readonly twoPasses?: boolean;
  readonly overwrites: readonly DeviceData[];
}

/** A way to load and write tiles, with the policy that suits it. */
export interface Scanner {
  readonly policy: ScanPolicy & FittedTile;
  code(tiles: TileFoldCode): ScannerCode;
}

interface Route extends RouteCode {
  /** What the kernel's name ends with. */
  readonly name: string;
  readonly workgroups: Extent;
}

/** Picks one of the routes that scan.ts describes, and enqueues what must come before its kernel. */
function routeFor(call: Call, policy: Scanner['policy'], { reader, fold, twoPasses }: ScanLaunch): Route {
  const { context } = call;
  const { monoid } = fold;
  const workgroups = tilesOf(policy, reader);
  if (workgroups.capacity <= 1 || reader.capacity <= maxShortLength(context)) {
    return {
      name: 'InTurn',
      prefixes: inTurnCode,
      inTurn: true,
      workgroups: fixedExtent(Math.min(1, workgroups.capacity)),
    };
  }
  if (!twoPasses) {
    const status = bindArray(
      zeroedScratch(call, HEADER_WORDS, statusWords(context, monoid.type), workgroups),
      'atomic',
    );
    return {
      name: 'LookingBack',
      prefixes: (tiles) => lookBackCode(context, tiles, status, monoid, policy),
      workgroups,
    };
  }
  const share = monoid.commutative ? shareInAnyOrder : shareInOrder;
  // Where values are far dearer to combine than a thread's own items, half the threads take the same tile.
  const isDear = policy.loader === 'blocked' && fold.ownItems;
  const shape = isDear ? { threads: policy.threads / 2, quads: 2 * policy.quads } : policy;
  const totals = partialTotals(call, { ...shape, share }, reader, fold, workgroups);
  scanPiece(call, { reader: totals, fold: { monoid }, inclusive: false }, totals.array as DeviceArray, false);
  return { name: 'Tiles', prefixes: (tiles) => knownPrefixCode(tiles, totals.item(wgsl`tile`)), workgroups };
}

export function launchScan(call: Call, job: ScanLaunch, { policy, code }: Scanner): void {
  const route = routeFor(call, policy, job);
  // A stand-in groups the items differently, which shows if the operator rounds.
  const standIn =
    job.twoPasses || /\bf\d/.test(job.fold.monoid.type.name) || job.fold.monoid.residue ? undefined : isStandIn();
  const tiles = tileFoldCode(call.context, policy, job.reader, job.fold, job.lifted, standIn);
  const grid = gridOf(call, route.workgroups, policy.threads);
  launch(call, job.name + route.name, grid, scanKernelCode(tiles, code(tiles), route, job), {
    overwrites: job.overwrites,
    itemsPerThread: 4 * policy.quads,
  });
}

export interface ScanJob extends Scanning {
  readonly inclusive: boolean;
  /** How tiles are loaded and stored. The default suits any fold. */
  readonly scanner?: typeof storingScanner | undefined;
}

function scanPiece(call: Call, job: ScanJob, results: DeviceArray, singlePass: boolean): void {
  const { reader, fold, inclusive, scanner = storingScanner } = job;
  const policy = scanPolicy(call, fold.monoid.type, reader);
  launchScan(
    call,
    { ...job, name: 'scan', twoPasses: !singlePass, overwrites: [results] },
    { policy, code: (tiles) => scanner(tiles, policy, fold, inclusive, results) },
  );
}

export function scanInto(call: Call, job: ScanJob, results: DeviceArray, singlePass: boolean): void {
  const { reader, fold } = job;
  // No result of an exclusive scan holds the last item, so it is left out, and cannot overflow.
  const skipsLast = fold.overflow && !job.inclusive;
  const pieces = piecesOf(reader, results);
  const carry = pieces.length > 1 ? startCarry(call, fold.monoid) : undefined;
  for (const piece of pieces) {
    if (carry && piece.begin > 0) advanceCarry(call, carry);
    // Each piece gives its scratch back for the next.
    call.context.scope(() => {
      const items = piece.of(reader);
      const lifted = skipsLast
        ? wgsl`min(${items.count}, ${reader.count} - 1 - ${piece.position(wgsl`0u`)})`
        : undefined;
      const own = { ...job, reader: items, fold: piece.folding(fold), lifted, carry };
      scanPiece(call, own, piece.in(results), singlePass);
    });
  }
}
