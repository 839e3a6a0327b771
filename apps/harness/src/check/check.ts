import { BUILDS, PROFILES, type ProfileName } from '@gridlaunch/testing';
import { type Finding, type Session, UsageError } from '../command.ts';
import { type Job, plansOf, runCountOf } from './job.ts';
import { loadCases } from './load-cases.ts';
import { startProcess } from './own-process.ts';
import { type CaseResult, tally, titleOf } from './results.ts';
import { supervise } from './supervise.ts';

export async function check({ settings, progress }: Session): Promise<Finding> {
  const {
    filter = '',
    builds = BUILDS,
    profiles = Object.keys(PROFILES) as ProfileName[],
    jobs: width,
    shard,
    sample,
    caseModules,
  } = settings;
  const loaded = await loadCases(caseModules);
  const parts = Array.from({ length: width }, (_, part) => ({
    index: shard.index + part * shard.count,
    count: width * shard.count,
  }));
  const jobs = builds.flatMap((build) =>
    parts.map((part): Job => ({ build, profiles, filter, shard: part, sample, caseModules })),
  );
  const plans = plansOf(jobs, loaded);
  const total = runCountOf(plans);
  if (total === 0) throw new UsageError(`No case matches "${filter}"${shard.count > 1 ? ' in this shard' : ''}.`);

  const cases: CaseResult[] = [];
  const record = (result: CaseResult): void => {
    cases.push(result);
    progress(`[${cases.length}/${total}] ${result.status} ${titleOf(result)} (${result.milliseconds} ms)`);
  };
  // The workers share one iterator, so each takes the next plan that no other has.
  const waiting = plans.values();
  const work = async (): Promise<void> => {
    for (const plan of waiting) await supervise(startProcess, plan, record);
  };
  await Promise.all(parts.map(work));

  const result = tally(cases);
  const { passed, failed, skipped } = result;
  const details = cases
    .filter(({ reason }) => reason)
    .map((each) => `${each.status.toUpperCase()} ${titleOf(each)}\n  ${each.reason}\n`);
  const text = [...details, `${passed} passed, ${failed} failed, ${skipped} skipped.`].join('\n');
  return { ok: failed === 0, result, text };
}
