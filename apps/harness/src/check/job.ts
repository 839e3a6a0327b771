import { type BuildName, type ProfileName, profilesIn } from '@gridlaunch/testing';
import type { Settings } from '../command.ts';
import type { LoadedCase } from './load-cases.ts';

/** The part of `check` that one process does. */
export interface Job extends Pick<Settings, 'shard' | 'caseModules'> {
  readonly build: BuildName;
  readonly profiles: readonly ProfileName[];
  readonly filter: string;
}

export interface Run extends LoadedCase {
  readonly profile: ProfileName;
}

export interface Verdict {
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Why it failed or was skipped. */
  readonly reason: string | null;
  readonly milliseconds: number;
}

export interface CaseResult extends Verdict {
  readonly build: BuildName;
  readonly profile: ProfileName;
  readonly module: string;
  readonly name: string;
}

/** A case's runs in the other modes stay with it, since they share its pipelines. */
function inShard(cases: readonly LoadedCase[], { index, count }: Settings['shard']): LoadedCase[] {
  const groupOf = ({ module, testCase }: LoadedCase): string => `${module}: ${testCase.name.replace(/ \[.*\]$/, '')}`;
  const groups = [...new Set(cases.map(groupOf))];
  return cases.filter((each) => groups.indexOf(groupOf(each)) % count === index);
}

/** In the order in which they run. */
export function runsOf({ build, profiles, filter, shard }: Job, cases: readonly LoadedCase[]): Run[] {
  const matching = cases.filter(({ module, testCase }) => `${module}: ${testCase.name}`.includes(filter));
  const chosen = inShard(matching, shard);
  return profiles.flatMap((profile) =>
    chosen
      .filter(({ testCase }) => profilesIn(build, profiles, testCase).includes(profile))
      .map((each) => ({ ...each, profile })),
  );
}
