// Every package's GPU cases. vitest.config.ts runs this file once for each run of the matrix, in a process of its own.
import '@gridlaunch/debug-levels/register';
import { BUILDS, idOf, PROFILES, runsOf } from '@gridlaunch/testing';
import { afterAll, beforeAll, inject, test } from 'vitest';
import { loadCases } from './all-cases.ts';
import { judgeInHost, judgeInNode } from './judges.ts';

const run = inject('run');
const chosen = runsOf(run, await loadCases(run.modules));
if (chosen.length === 0) {
  const known = `The builds are ${BUILDS.join(', ')}, and the profiles ${Object.keys(PROFILES).join(', ')}.`;
  throw new Error(`No case matches "${run.filter ?? ''}" at ${run.build} in ${run.profiles}. ${known}`);
}

function commandFor(each) {
  const place = `${run.target ? ` --on ${run.target}` : ''}${run.asGpu ? ' --as-gpu' : ''}`;
  const filter = idOf(each).replaceAll("'", "'\\''");
  return `npm run test:cases --${place} --build ${run.build} --profile ${each.profile} --filter '${filter}'`;
}

let judge: Awaited<ReturnType<typeof judgeInNode>>;
beforeAll(async () => {
  const modules = [...new Set(chosen.map(({ module }) => module))];
  judge = await (run.host ? judgeInHost(run, modules) : judgeInNode(run));
});
afterAll(() => judge?.close());

for (const each of chosen) {
  test(`${each.profile} ${idOf(each)}`, async ({ skip }) => {
    const { status, reason, error } = await judge.judge(each);
    if (status === 'skipped') skip(reason);
    if (status === 'failed') {
      throw new Error(`${reason ?? error.message}\nTo repeat it: ${commandFor(each)}`, { cause: error });
    }
  });
}
