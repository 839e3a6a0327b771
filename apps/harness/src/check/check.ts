import { BUILDS, PROFILES, type ProfileName, runsOf } from '@gridlaunch/testing';
import { type Finding, type Session, UsageError } from '../command.ts';
import type { CaseResult, Job } from './job.ts';
import { loadCases } from './load-cases.ts';
import { runInOwnProcess } from './own-process.ts';

function title({ build, profile, module, name }: CaseResult): string {
  return `${build === 'none' ? '' : `${build} `}${profile} ${module}: ${name}`;
}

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
  const plans = jobs.map((job) => ({ job, runs: runsOf(job, loaded) })).filter(({ runs }) => runs.length > 0);
  const total = plans.reduce((sum, { runs }) => sum + runs.length, 0);
  if (total === 0) throw new UsageError(`No case matches "${filter}"${shard.count > 1 ? ' in this shard' : ''}.`);

  const cases: CaseResult[] = [];
  const record = (result: CaseResult): void => {
    cases.push(result);
    progress(`[${cases.length}/${total}] ${result.status} ${title(result)} (${result.milliseconds} ms)`);
  };
  // Each takes the next plan that no other has.
  const waiting = plans.values();
  const work = async (): Promise<void> => {
    for (const { job, runs } of waiting) await runInOwnProcess(job, runs, record);
  };
  await Promise.all(parts.map(work));

  const count = (status: CaseResult['status']): number => cases.filter((each) => each.status === status).length;
  const [passed, failed, skipped] = [count('passed'), count('failed'), count('skipped')];
  const details = cases
    .filter(({ reason }) => reason)
    .map((each) => `${each.status.toUpperCase()} ${title(each)}\n  ${each.reason}\n`);
  const text = [...details, `${passed} passed, ${failed} failed, ${skipped} skipped.`].join('\n');
  return { ok: failed === 0, result: { passed, failed, skipped, cases }, text };
}
