// The process of one build. Its environment has chosen the debug level, and it sends a verdict for each run.
import '@gridlaunch/debug-levels/register';
import { calmPolling, Judge, runsOf } from '@gridlaunch/testing';
import type { Job, Verdict } from './job.ts';
import { loadCases } from './load-cases.ts';

const [text, first] = process.argv.slice(2) as [string, string];
const job: Job = JSON.parse(text);
const judge = new Judge(job.build);
calmPolling();
for (const run of runsOf(job, await loadCases(job.caseModules)).slice(Number(first))) {
  const start = performance.now();
  const { status, reason } = await judge.judge(run);
  const verdict: Verdict = { status, reason, milliseconds: Math.round(performance.now() - start) };
  await new Promise((sent) => process.send?.(verdict, sent));
}
judge.dispose();
