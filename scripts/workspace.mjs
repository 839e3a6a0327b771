// Steps that `npm start` and `npm test` share. Only Node's own modules may be used: nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program with its output shown, and ends this process if it fails. */
export function run(program, args, { env = {}, cwd = root } = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1', ...env },
    stdio: 'inherit',
    // On Windows, npx is a batch file.
    shell: process.platform === 'win32' && program === 'npx',
  });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs the pnpm version that package.json pins, with no global install. */
export function pnpm(args, options) {
  const { packageManager } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  run('npx', ['--yes', packageManager, ...args], options);
}

export function installAndBuild() {
  pnpm(['install', '--frozen-lockfile', '--config.confirm-modules-purge=false']);
  pnpm(['run', 'build', '--output-logs=errors-only']);
}
