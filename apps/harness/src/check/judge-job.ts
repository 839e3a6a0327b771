import { Judge, type LoadedCase, runsOf } from '@gridlaunch/testing';
import type { Job } from './job.ts';
import type { Verdict } from './results.ts';

/** Runs the job from the run at `first` on, and sends a verdict for each. */
export async function judgeJob(
  job: Job,
  first: number,
  cases: readonly LoadedCase[],
  send: (verdict: Verdict) => Promise<unknown>,
): Promise<void> {
  const judge = new Judge(job.build);
  for (const run of runsOf(job, cases).slice(first)) {
    const start = performance.now();
    const { status, reason } = await judge.judge(run);
    await send({ status, reason, milliseconds: Math.round(performance.now() - start) });
  }
  judge.dispose();
}
