import { type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type DeviceData } from '@gridlaunch/launch-core/abi';
import { gridOf, launch } from '../common/launch.ts';
import { type Emitting, emitCode } from './emit.wgsl.ts';
import { routeFor } from './plan.ts';
import { selectPolicy } from './policy.ts';

export interface EmitJob extends Emitting {
  /** What the kernel's name starts with. */
  readonly name: string;
  /** Takes the route that reads each item twice, which groups floats the same way every time and can work in place. */
  readonly twoPasses?: boolean;
  readonly overwrites: readonly DeviceData[];
}

export function scanAndEmit(call: Call, job: EmitJob): void {
  const { name, reader, fold, twoPasses, overwrites } = job;
  const policy = selectPolicy(call, fold.monoid.type, reader.type);
  const route = routeFor(call, policy, reader, fold, !twoPasses);
  launch(
    call,
    name + route.name,
    gridOf(call, route.workgroups, policy.threads),
    emitCode(call.context, policy, job, route.code),
    { overwrites, itemsPerThread: 4 * policy.quads },
  );
}

/** Also keeps the total. Returns what gives an expression for one u32 of it, such as `.marks`, in later launches. */
export function scanAndCount(call: Call, job: EmitJob): (path?: string) => Fragment {
  const total = call.scratch(job.fold.monoid.type, 1);
  const atEnd = wgsl`${job.atEnd ?? wgsl``} ${bindArray(total, 'output')}[0] = total;`;
  scanAndEmit(call, { ...job, atEnd });
  return (path = '') => wgsl`select(0, ${total}[0]${wgsl.raw(path)}, ${job.reader.count} > 0)`;
}
