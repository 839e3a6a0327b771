import type { LaunchRecord, LaunchResult } from '@gridlaunch/launch-core/abi';
import { callSiteOf, outermost } from './call-site.ts';
import { show, showSize, showText } from './show.ts';
import { write } from './sink.ts';

const starts = new WeakMap<LaunchRecord, { readonly number: number; readonly time: number }>();
let launchCount = 0;

function titleOf({ kernel, call }: LaunchRecord, number: number): string {
  const { name } = outermost(call);
  const label = call.label === undefined ? '' : ` (${call.label})`;
  return `gridlaunch #${number} ${showText(`${name === kernel.name ? '' : `${name}/`}${kernel.name}${label}`)}`;
}

export function logStart(launch: LaunchRecord): void {
  const { workgroups, workgroupSize, itemsPerThread, workgroupBytes, args, captures, stream, call } = launch;
  const number = ++launchCount;
  starts.set(launch, { number, time: performance.now() });
  const all = [...Object.entries(args).map(([name, value]) => `${name}: ${show(value)}`), ...captures.map(show)];
  const facts = [
    `grid ${workgroups ? showSize(workgroups) : 'sized on the device'}`,
    `workgroup size ${showSize(workgroupSize)}`,
    `items per thread ${itemsPerThread}`,
    `workgroup memory ${workgroupBytes} B`,
    `arguments (${all.join(', ')})`,
    `stream ${stream.id}${stream.mode === 'record' ? ' (recorded)' : ''}`,
    `at ${callSiteOf(call) ?? 'an unknown place'}`,
  ];
  write(`${titleOf(launch, number)}: ${facts.join(', ')}`, { kind: 'launch', launch });
}

function endingOf({ dispatched, milliseconds, error }: LaunchResult, elapsed: number): string {
  if (!dispatched) return `did not run${error ? `: ${error.code}` : ''}`;
  if (error) return `failed with ${error.code}`;
  if (milliseconds !== undefined) return `took ${milliseconds.toFixed(3)} ms on the GPU`;
  return `took ${elapsed.toFixed(3)} ms by the host's clock, as the device lacks timestamp-query`;
}

export function logFinish(launch: LaunchRecord, result: LaunchResult): void {
  const start = starts.get(launch);
  if (!start) return;
  const line = `${titleOf(launch, start.number)} ${endingOf(result, performance.now() - start.time)}`;
  write(line, { kind: 'finish', launch, milliseconds: result.milliseconds });
}
