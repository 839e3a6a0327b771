import { type Choice, type LoadedCase, type Run, runsOf } from '@gridlaunch/testing';
import type { Settings } from '../command.ts';

/** The part of `check` that one process, or one Worker of the page, does. */
export interface Job extends Choice, Pick<Settings, 'caseModules'> {}

export interface Plan {
  readonly job: Job;
  readonly runs: readonly Run[];
}

/** Leaves out the jobs that have nothing to run. */
export function plansOf(jobs: readonly Job[], cases: readonly LoadedCase[]): Plan[] {
  return jobs.map((job) => ({ job, runs: runsOf(job, cases) })).filter(({ runs }) => runs.length > 0);
}

export function runCountOf(plans: readonly Plan[]): number {
  return plans.reduce((sum, { runs }) => sum + runs.length, 0);
}
