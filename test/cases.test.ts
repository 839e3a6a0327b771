// Every package's GPU cases. vitest.config.ts runs this file once for each run of the matrix, in a process of its own.
import '@gridlaunch/debug-levels/register';
import { calmPolling, idOf, Judge, runsOf } from '@gridlaunch/testing';
import { afterAll, beforeAll, inject, test } from 'vitest';
import { RemoteJudge } from './remote-judge.ts';

const run = inject('run');
const files = import.meta.glob('../packages/*/test/*.cases.ts', { eager: true, import: 'default' });
const moduleOf = (path) => path.replace(/.*packages\/(.*)\/test\/(.*)\.cases\.ts/, '$1/$2');
const all = Object.entries(files).flatMap(([path, cases]) =>
  cases.map((testCase) => ({ module: moduleOf(path), testCase })),
);

let judge: Judge | RemoteJudge;
beforeAll(async () => {
  calmPolling();
  judge = run.host ? await RemoteJudge.start(run, Object.keys(files)) : new Judge(run.build);
});
afterAll(() => judge?.dispose());

for (const each of runsOf(run, all)) {
  test(`${each.profile} ${idOf(each)}`, async ({ skip }) => {
    const { status, reason, error } = await judge.judge(
      each,
      all.findIndex(({ testCase }) => testCase === each.testCase),
    );
    if (status === 'skipped') skip(reason);
    if (status === 'failed') throw error ?? new Error(reason);
  });
}
