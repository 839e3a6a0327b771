import { GridlaunchError } from '@gridlaunch/launch-core';
import type { CallRecord } from '@gridlaunch/launch-core/abi';
import { callSiteOf } from '../log/call-site.ts';

/** The `payload` of the error for a broken precondition. */
export interface HostFailure {
  /** The first item or range that offends. Absent for a count. */
  readonly index?: number;
  /** The values that the message names, in its order. */
  readonly values: readonly unknown[];
}

/**
 * Adds the call's place in the program to `fix`. The failure is found long after the call, so the error's own stack
 * does not show it.
 */
export function withCallSite(call: CallRecord, fix: string): string {
  const place = callSiteOf(call);
  return place ? `${fix} The call is at ${place}.` : fix;
}

export function broken(call: CallRecord, problem: string, fix: string, payload: HostFailure): never {
  throw new GridlaunchError(call, 'assertion-failed', problem, withCallSite(call, fix), { payload });
}
