// The Worker that runs cases. It is bundled once for each build, under that build's export conditions.
import '@gridlaunch/debug-levels/register';
import type { Job } from '../../check/job.ts';
import { judgeJob } from '../../check/judge-job.ts';
import type { Verdict } from '../../check/results.ts';
import { answerWith } from '../remote.ts';
import { loadCases } from './load-cases.ts';

export interface CheckRequest {
  readonly job: Job;
  readonly first: number;
}

answerWith<CheckRequest, void, Verdict>(async ({ job, first }, send) =>
  judgeJob(job, first, await loadCases(location.href), async (verdict) => {
    // A rejection that the case left unhandled is reported in a later task, and must not fall on the next case.
    await new Promise((resolve) => setTimeout(resolve));
    send(verdict);
  }),
);
