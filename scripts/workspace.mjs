// Steps that the root's scripts share. Only Node's own modules may be used: nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Runs a program with its output shown, and ends this process if it fails. */
export function run(program, args, { env = {}, cwd = root } = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1', ...env },
    stdio: 'inherit',
    // On Windows, these are batch files.
    shell: process.platform === 'win32' && ['npm', 'npx'].includes(program),
  });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs the pnpm version that package.json pins, with no global install. */
export function pnpm(args, options) {
  run('npx', ['--yes', manifestIn(root).packageManager, ...args], options);
}

/** `forCases` builds only what cases need to run, in a few seconds. `alsoTasks` are other tasks of turbo.json. */
export function installAndBuild({ forCases = false, alsoTasks = [] } = {}) {
  pnpm(['install', '--frozen-lockfile', '--config.confirm-modules-purge=false']);
  const narrowed = forCases ? ['--filter=./packages/*', '--', '--no-dts'] : [];
  pnpm(['exec', 'turbo', 'run', 'build', ...alsoTasks, '--output-logs=errors-only', ...narrowed]);
}
