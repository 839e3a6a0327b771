// Every package's GPU cases. vitest.config.ts runs this file once for each build, in a process of its own.
import '@gridlaunch/debug-levels/register';
import { CaseRunner, PROFILES, profilesIn } from '@gridlaunch/testing';
import { afterAll, beforeAll, describe, inject, test } from 'vitest';

const build = inject('build');
const profiles = Object.keys(PROFILES);
const modules = import.meta.glob('../packages/*/test/*.cases.ts', { eager: true, import: 'default' });
const all = Object.entries(modules).flatMap(([path, cases]) =>
  cases.map((each) => [path.replace(/.*packages\/(.*)\/test\/(.*)\.cases\.ts/, '$1/$2'), each]),
);

for (const profile of profiles) {
  const chosen = all.filter(([, each]) => profilesIn(build, profiles, each).includes(profile));
  if (chosen.length === 0) continue;
  describe(profile, () => {
    let runner: CaseRunner;
    beforeAll(async () => {
      runner = await CaseRunner.open(profile, build);
    });
    afterAll(() => runner?.dispose());

    for (const [module, each] of chosen) {
      test(`${module}: ${each.name}`, async ({ skip }) => {
        const reason = runner.skipReason(each);
        if (reason) skip(reason);
        await runner.run(each);
      });
    }
  });
}
