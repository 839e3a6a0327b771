import type { BuildName, Judgement, ProfileName } from '@gridlaunch/testing';
import type { Plan } from './job.ts';

export interface Verdict extends Omit<Judgement, 'error'> {
  readonly milliseconds: number;
}

export interface CaseName {
  readonly build: BuildName;
  readonly profile: ProfileName;
  readonly module: string;
  readonly name: string;
}

export interface CaseResult extends CaseName, Verdict {}

export interface Tally extends Readonly<Record<Verdict['status'], number>> {
  readonly cases: readonly CaseResult[];
}

export function namesOf({ job: { build }, runs }: Plan): CaseName[] {
  return runs.map(({ profile, module, testCase }) => ({ build, profile, module, name: testCase.name }));
}

export function titleOf({ build, profile, module, name }: CaseName): string {
  return `${build === 'none' ? '' : `${build} `}${profile} ${module}: ${name}`;
}

export function tally(cases: readonly CaseResult[]): Tally {
  const count = (status: Verdict['status']): number => cases.filter((each) => each.status === status).length;
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped'), cases };
}
