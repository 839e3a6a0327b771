// The process of one build. Its environment has chosen the debug level, and it sends a verdict for each run.
import '@gridlaunch/debug-levels/register';
import { type Case, CaseRunner } from '@gridlaunch/testing';
import { messageOf } from '../command.ts';
import { type Job, runsOf, type Verdict } from './job.ts';
import { loadCases } from './load-cases.ts';

async function judge(runner: CaseRunner, testCase: Case): Promise<Omit<Verdict, 'milliseconds'>> {
  const skipReason = runner.skipReason(testCase);
  if (skipReason) return { status: 'skipped', reason: skipReason };
  try {
    await runner.run(testCase);
    return { status: 'passed', reason: null };
  } catch (error) {
    return { status: 'failed', reason: messageOf(error) };
  }
}

const [text, first] = process.argv.slice(2) as [string, string];
const job: Job = JSON.parse(text);
let runner: CaseRunner | undefined;
for (const { profile, testCase } of runsOf(job, await loadCases(job.caseModules)).slice(Number(first))) {
  if (runner?.profile !== profile) {
    runner?.dispose();
    runner = await CaseRunner.open(profile, job.build);
  }
  const start = performance.now();
  const verdict = { ...(await judge(runner, testCase)), milliseconds: Math.round(performance.now() - start) };
  await new Promise((sent) => process.send?.(verdict, sent));
}
runner?.dispose();
