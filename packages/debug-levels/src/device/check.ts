import { GridlaunchError } from '@gridlaunch/launch-core';
import type { LaunchRecord, LaunchResult } from '@gridlaunch/launch-core/abi';
import { withCallSite } from '../host/failure.ts';
import { outermost } from '../log/call-site.ts';
import { showText } from '../log/show.ts';
import { notice, write } from '../log/sink.ts';
import { BINDING } from './layout.ts';
import { type DeviceFailure, type DeviceFailures, readReport } from './report.ts';
import { sitesOf } from './sites.ts';

function sentenceOf({ thread, location: { source, line }, message }: DeviceFailure): string {
  return `thread ${thread} at ${source}:${line}: ${message || 'an assertion failed'}`.replace(/\.?$/, '.');
}

function errorOf({ call }: LaunchRecord, { threads, first }: DeviceFailures): GridlaunchError {
  const [lowest] = first as [DeviceFailure];
  const count = `${threads} threads failed${threads > first.length ? `, of which the first ${first.length} are` : ''}:`;
  const problem = threads === 1 ? sentenceOf(lowest) : `${[count, ...first.map(sentenceOf)].join('\n  ')}\n`;
  const details = { location: lowest.location, thread: lowest.thread, payload: { threads, first } };
  const fix = withCallSite(call, 'Correct the code or its input.');
  return new GridlaunchError(outermost(call), 'assertion-failed', problem, fix, details);
}

/** Logs what the launch printed, and throws if any thread failed. */
export function checkReport(launch: LaunchRecord, { module, bindings, error }: LaunchResult): void {
  const bytes = bindings[BINDING];
  if (!module || !bytes) return;
  const { printed, dropped, ...failures } = readReport(sitesOf(module), bytes);
  for (const { message } of printed) write(message, { kind: 'printf', launch });
  if (dropped > 0) notice(`${showText(module.kernelName)} dropped ${dropped} more lines of printf.`, launch);
  if (failures.threads === 0) return;
  // A launch has only one error. If it has failed already, the assertion's failure is logged instead.
  if (error) notice(errorOf(launch, failures).message, launch);
  else throw errorOf(launch, failures);
}
