// Every package's GPU cases. vitest.config.ts runs this file once for each run of the matrix, in a process of its own.
import '@gridlaunch/debug-levels/register';
import { calmPolling, idOf, Judge, runsOf } from '@gridlaunch/testing';
import { afterAll, beforeAll, inject, test } from 'vitest';
import { ALL_CASES, CASE_FILES } from './all-cases.ts';
import { RemoteJudge } from './remote-judge.ts';

const run = inject('run');

let judge: Judge | RemoteJudge;
beforeAll(async () => {
  calmPolling();
  judge = run.host ? await RemoteJudge.start(run, CASE_FILES) : new Judge(run.build);
});
afterAll(() => judge?.dispose());

for (const each of runsOf(run, ALL_CASES)) {
  test(`${each.profile} ${idOf(each)}`, async ({ skip }) => {
    const { status, reason, error } = await judge.judge(
      each,
      ALL_CASES.findIndex(({ testCase }) => testCase === each.testCase),
    );
    if (status === 'skipped') skip(reason);
    if (status === 'failed') throw error ?? new Error(reason);
  });
}
