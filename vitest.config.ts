import { defineConfig } from 'vitest/config';
import { BUILDS, environmentOf } from './packages/testing/src/builds.ts';

const CASES = 'test/cases.test.ts';

export default defineConfig({
  test: {
    // Dawn aborts now and then in worker threads.
    pool: 'forks',
    // A software adapter compiles one kernel in seconds. These limits only catch hangs.
    testTimeout: 600_000,
    hookTimeout: 120_000,
    // The built packages run under Node's own loader, as they do for users.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'host',
          include: ['test/*.test.ts', '{packages,apps}/*/test/*.test.ts'],
          exclude: [CASES],
          env: environmentOf('none', process.env),
        },
      },
      ...BUILDS.map((build) => ({
        extends: true,
        test: { name: build, include: [CASES], env: environmentOf(build, process.env), provide: { build } },
      })),
    ],
  },
});
