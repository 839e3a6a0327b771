import { availableParallelism, totalmem } from 'node:os';
import typegpu from 'unplugin-typegpu/vite';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { environmentOf } from './packages/testing/src/builds.ts';
import { RUNS } from './test/matrix.ts';

const CASES = 'test/cases.test.ts';

/** The matrix lists its longest runs first, and the short tests of the host fill in at the end. */
class InMatrixOrder extends BaseSequencer {
  async sort(files) {
    const place = ({ project }) => [...RUNS.map(({ name }) => name), 'host'].indexOf(project.name);
    return (await super.sort(files)).sort((a, b) => place(a) - place(b));
  }
}

export default defineConfig({
  test: {
    // Dawn aborts now and then in worker threads.
    pool: 'forks',
    // A long run keeps a few GiB of compiled kernels.
    maxWorkers: Math.min(availableParallelism(), Math.ceil(totalmem() / 2 ** 32)),
    sequence: { sequencer: InMatrixOrder },
    // A software adapter compiles one kernel in seconds. These limits only catch hangs.
    testTimeout: 600_000,
    hookTimeout: 120_000,
    // The built packages run under Node's own loader, as they do for users.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        plugins: [typegpu({ include: [/typegpu-\w+\.test\.ts$/] })],
        test: {
          name: 'host',
          include: ['test/*.test.ts', '{packages,apps}/*/test/*.test.ts'],
          exclude: [CASES],
          env: environmentOf('none', process.env),
        },
      },
      ...RUNS.map((run) => ({
        extends: true,
        test: {
          name: run.name,
          include: [CASES],
          env: { ...run.env, ...environmentOf(run.build, process.env) },
          provide: { run },
        },
      })),
    ],
  },
});
