// The process of one build. Its environment has chosen the debug level, and it sends a verdict for each run.
import '@gridlaunch/debug-levels/register';
import { calmPolling } from '@gridlaunch/testing';
import type { Job } from './job.ts';
import { judgeJob } from './judge-job.ts';
import { loadCases } from './load-cases.ts';

const [text, first] = process.argv.slice(2) as [string, string];
const job: Job = JSON.parse(text);
calmPolling();
const cases = await loadCases(job.caseModules);
await judgeJob(job, Number(first), cases, (verdict) => new Promise((sent) => process.send?.(verdict, sent)));
