import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/*.test.ts', '{packages,apps}/*/test/*.test.ts'],
    // Dawn aborts now and then in worker threads.
    pool: 'forks',
    // A software adapter compiles one kernel in seconds. These limits only catch hangs.
    testTimeout: 600_000,
    hookTimeout: 60_000,
    // The built packages run under Node's own loader, as they do for users.
    server: { deps: { external: [/\/dist\//] } },
  },
});
