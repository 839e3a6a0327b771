import { CaseRunner, runsIn } from '@gridlaunch/testing';
import { afterAll, beforeAll, describe, test } from 'vitest';

const modules = import.meta.glob('../packages/*/test/*.cases.ts', { eager: true, import: 'default' });

/** Makes a vitest test of every package's GPU cases, on one profile. */
export function registerCases(profile) {
  let runner: CaseRunner;
  beforeAll(async () => {
    runner = await CaseRunner.open(profile);
  });
  afterAll(() => runner?.dispose());

  for (const [path, cases] of Object.entries(modules)) {
    describe(path.replace(/.*packages\/(.*)\/test\/(.*)\.cases\.ts/, '$1/$2'), () => {
      for (const each of cases.filter((each) => runsIn(profile, each))) {
        test(each.name, async ({ skip }) => {
          const reason = runner.skipReason(each);
          if (reason) skip(reason);
          await runner.run(each);
        });
      }
    });
  }
}
