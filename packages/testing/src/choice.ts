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
  /**
   * The cases that it has whatever is drawn, by how their `idOf` starts. It then also has each case that a whole run at
   * `none` in `native` would miss. The default is the cases with `inEverySample`.
   */
  readonly always?: readonly string[];
}

export interface Choice {
  readonly build: BuildName;
  readonly profiles: readonly ProfileName[];
  /** What `idOf` must contain, in any case of letters. Spaces around it do not count. */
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

/**
 * Draws a number for a case. It depends on the seed and the name alone, so that a new case moves no other into a sample
 * or out of it.
 */
function lotOf(each: LoadedCase, { oneIn, seed }: Sample): number {
  const mix = (word: number, letter: string): number => randomWords(1, word ^ letter.charCodeAt(0))[0] as number;
  return Array.from(groupOf(each)).reduce(mix, seed) % oneIn;
}

/** The sample has the cases with the lowest lot. That is 0 unless there are few cases, so no sample is empty. */
function drawn(cases: readonly LoadedCase[], sample: Sample): LoadedCase[] {
  const isCertain = (each: LoadedCase): boolean =>
    sample.always
      ? sample.always.some((start) => idOf(each).startsWith(start)) ||
        profilesIn('none', ['native'], each.testCase).length === 0
      : each.testCase.inEverySample === true;
  const lots = cases.map((each) => (isCertain(each) ? 0 : lotOf(each, sample)));
  const lowest = Math.min(...lots);
  return cases.filter((_, index) => lots[index] === lowest);
}

/** Those of the `chosen` profiles in which the case runs in that build. */
function profilesIn(build: BuildName, chosen: readonly ProfileName[], { builds, profiles }: Case): ProfileName[] {
  const own = chosen.filter((profile) => profiles?.includes(profile) ?? true);
  if (builds) return builds.includes(build) ? own : [];
  return build === 'none' ? own : own.slice(0, build === 'device-assertions' ? 1 : 0);
}

/** Gives the chosen cases, in the order in which they run. */
export function runsOf(
  { build, profiles, filter = '', shard = { index: 0, count: 1 }, sample }: Choice,
  cases: readonly LoadedCase[],
): Run[] {
  const text = filter.trim().toLowerCase();
  const matching = cases.filter(
    (each) => idOf(each).toLowerCase().includes(text) && profilesIn(build, profiles, each.testCase).length > 0,
  );
  const sampled = sample ? drawn(matching, sample) : matching;
  const groups = [...new Set(sampled.map(groupOf))];
  const chosen = sampled.filter((each) => groups.indexOf(groupOf(each)) % shard.count === shard.index);
  return profiles.flatMap((profile) =>
    chosen
      .filter(({ testCase }) => profilesIn(build, profiles, testCase).includes(profile))
      .map((each) => ({ ...each, profile })),
  );
}
