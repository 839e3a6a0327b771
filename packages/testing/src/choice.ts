// Which cases one process runs.
import type { BuildName } from './builds.ts';
import type { Case } from './case.ts';
import { randomWords } from './inputs.ts';
import type { ProfileName } from './profiles.ts';

export interface LoadedCase {
  readonly module: string;
  readonly testCase: Case;
}

export interface Run extends LoadedCase {
  readonly profile: ProfileName;
}

export interface Sample {
  readonly oneIn: number;
  readonly seed: number;
  /** It takes in full the modules whose names start with one of these. */
  readonly whole?: readonly string[];
}

export interface Choice {
  readonly build: BuildName;
  readonly profiles: readonly ProfileName[];
  /** What `idOf` must contain. */
  readonly filter?: string | undefined;
  /** `index` counts from 0. */
  readonly shard?: { readonly index: number; readonly count: number } | undefined;
  readonly sample?: Sample | undefined;
}

export function idOf({ module, testCase }: LoadedCase): string {
  return `${module}: ${testCase.name}`;
}

/** A case's runs in the other modes stay with it, since they share its pipelines. */
function groupOf(each: LoadedCase): string {
  return idOf(each).replace(/ \[.*\]$/, '');
}

/** It depends on the case's name alone, so that a new case moves no other into a sample or out of it. */
function isDrawn(each: LoadedCase, { oneIn, seed, whole = [] }: Sample): boolean {
  const hash = Array.from(groupOf(each)).reduce(
    (word, letter) => randomWords(1, word ^ letter.charCodeAt(0))[0] as number,
    seed,
  );
  const isWhole = whole.some((start) => each.module.startsWith(start));
  return each.testCase.inEverySample === true || isWhole || hash % oneIn === 0;
}

/** Those of the `chosen` profiles in which the case runs in that build. */
function profilesIn(build: BuildName, chosen: readonly ProfileName[], { builds, profiles }: Case): ProfileName[] {
  const own = chosen.filter((profile) => profiles?.includes(profile) ?? true);
  if (builds) return builds.includes(build) ? own : [];
  return build === 'none' ? own : own.slice(0, build === 'device-assertions' ? 1 : 0);
}

/** In the order in which they run. */
export function runsOf(
  { build, profiles, filter = '', shard = { index: 0, count: 1 }, sample }: Choice,
  cases: readonly LoadedCase[],
): Run[] {
  const matching = cases.filter((each) => idOf(each).includes(filter) && (!sample || isDrawn(each, sample)));
  const groups = [...new Set(matching.map(groupOf))];
  const chosen = matching.filter((each) => groups.indexOf(groupOf(each)) % shard.count === shard.index);
  return profiles.flatMap((profile) =>
    chosen
      .filter(({ testCase }) => profilesIn(build, profiles, testCase).includes(profile))
      .map((each) => ({ ...each, profile })),
  );
}
