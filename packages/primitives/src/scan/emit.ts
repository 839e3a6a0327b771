// Scans whose results are not stored as they are. Each item is handed on with its prefix, to be put where that says.
import { type DeviceScalar, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { joined } from '../common/constants.ts';
import type { Target } from '../results/results.ts';
import { marksScanner } from './marks.wgsl.ts';
import { launchScan, type ScanLaunch, type Scanner } from './plan.ts';
import { marksPolicy, selectPolicy } from './policy.ts';
import { emittingScanner } from './quads.wgsl.ts';

export interface EmitJob extends ScanLaunch {
  /**
   * Statements of the item `x`, its `index`, its `own` value, and the scan `before` and `after` it. They also run past
   * the end, where `isLive` is false and `own` is the identity: most test `own` anyway, and each test costs time. Other
   * scanners for such a job say what they give instead.
   */
  readonly emit: Fragment;
}

/** Picks the scanner for a job. */
export type Emitter = (call: Call, job: EmitJob) => Scanner;

/** The emitter for any fold. */
const byQuads: Emitter = (call, { fold, reader, emit }) => {
  const policy = selectPolicy(call, fold.monoid.type, reader.type);
  return { policy, code: (tiles) => emittingScanner(tiles, policy, emit) };
};

/** The emitter for a `marksFold`, whose stores coalesce. `keeps` says which items are stored. */
export function byMarks(keeps: 'all' | 'marked'): Emitter {
  return (call, { reader, emit }) => {
    const policy = marksPolicy(call, reader, keeps === 'all');
    return { policy, code: (tiles) => marksScanner(tiles, policy, emit) };
  };
}

export function scanAndEmit(call: Call, job: EmitJob, emitter = byQuads): void {
  launchScan(call, job, emitter(call, job));
}

/** Also keeps the total. Returns what gives an expression for one u32 of it, such as `.marks`, in later launches. */
export function scanAndCount(call: Call, job: EmitJob, emitter?: Emitter): (path?: string) => Fragment {
  const total = call.scratch(job.fold.monoid.type, 1);
  const atEnd = wgsl`${job.atEnd ?? wgsl``} ${bindArray(total, 'output')}[0] = total;`;
  scanAndEmit(call, { ...job, atEnd }, emitter);
  return (path = '') => wgsl`select(0, ${total}[0]${wgsl.raw(path)}, ${job.reader.count} > 0)`;
}

/** Results whose counts follow from a scan's total. */
export interface Counts {
  readonly targets: readonly Target[];
  /** The path from the total to its u32, such as `.marks`. */
  readonly path?: string;
  /** An expression for each target's count. The default is that u32. */
  readonly of?: (total: Fragment) => Fragment[];
}

/** Returns the counts to `finish` the targets with. There are none if the scan could store them, which saves a dispatch. */
export function scanWithCounts(call: Call, job: EmitJob, emitter: Emitter, counts: Counts): Fragment[] {
  const { targets, path = '', of = (total) => targets.map(() => total) } = counts;
  if (job.reader.capacity === 0 || !targets.every(({ countsAtOnce }) => countsAtOnce)) {
    return of(scanAndCount(call, job, emitter)(path));
  }
  const scalars = targets.map(({ count }) => count as DeviceScalar);
  const stores = of(wgsl`total${wgsl.raw(path)}`).map(
    (count, index) => wgsl`${bindArray(scalars[index] as DeviceScalar, 'output')}[0] = ${count};`,
  );
  const atEnd = wgsl`${job.atEnd ?? wgsl``} ${joined(stores)}`;
  scanAndEmit(call, { ...job, atEnd, overwrites: [...job.overwrites, ...scalars] }, emitter);
  return [];
}
