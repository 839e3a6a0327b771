import type { BuildName, Choice, Judgement, ProfileName } from '@gridlaunch/testing';
import type { Settings } from '../command.ts';

/** The part of `check` that one process does. */
export interface Job extends Choice, Pick<Settings, 'caseModules'> {}

export interface Verdict extends Omit<Judgement, 'error'> {
  readonly milliseconds: number;
}

export interface CaseResult extends Verdict {
  readonly build: BuildName;
  readonly profile: ProfileName;
  readonly module: string;
  readonly name: string;
}
