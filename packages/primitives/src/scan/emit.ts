import { type DeviceScalar, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type DeviceData } from '@gridlaunch/launch-core/abi';
import { joined } from '../common/constants.ts';
import { gridOf, launch } from '../passes/launch.ts';
import type { Target } from '../results/results.ts';
import type { ScanPolicy } from '../tuning/policies.ts';
import { type Emitting, emitCode } from './emit.wgsl.ts';
import { marksCode } from './marks.wgsl.ts';
import { routeFor } from './plan.ts';
import { marksPolicy, selectPolicy } from './policy.ts';

export interface EmitJob extends Emitting {
  /** What the kernel's name starts with. */
  readonly name: string;
  /** Takes the route that reads each item twice, which groups floats the same way every time and can work in place. */
  readonly twoPasses?: boolean;
  readonly overwrites: readonly DeviceData[];
}

/** A kernel for such jobs. Its `code` is given the route's. */
export type Emitter = (call: Call, job: Emitting) => { policy: ScanPolicy; code(prefixes: Fragment): Fragment };

/** For any fold. */
const byQuads: Emitter = (call, job) => {
  const policy = selectPolicy(call, job.fold.monoid.type, job.reader.type);
  return { policy, code: (prefixes) => emitCode(call.context, policy, job, prefixes) };
};

/** For a `marksFold`. Its stores coalesce. `keeps` says which items are stored. */
export function byMarks(keeps: 'all' | 'marked'): Emitter {
  return (call, job) => {
    const policy = marksPolicy(call, job.reader, keeps === 'all');
    return { policy, code: (prefixes) => marksCode(call.context, policy, job, prefixes) };
  };
}

export function scanAndEmit(call: Call, job: EmitJob, emitter = byQuads): void {
  const { name, reader, fold, twoPasses, overwrites } = job;
  const { policy, code } = emitter(call, job);
  const route = routeFor(call, policy, reader, fold, !twoPasses);
  launch(call, name + route.name, gridOf(call, route.workgroups, policy.threads), code(route.code), {
    overwrites,
    itemsPerThread: 4 * policy.quads,
  });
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
  /** To the u32 in the total, such as `.marks`. */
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
