// Commands as a user would run them, outside the workspace.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { ROOT, usersEnv } from './node.ts';

export const env = usersEnv();

export const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env, shell: process.platform === 'win32' }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });

export const npmInstall = (cwd, specs) =>
  run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs);

export async function expectSoundTarball(tarball) {
  expect((await run(ROOT, 'npx', 'publint', 'run', '--strict', tarball)).stdout).toContain('All good');
  await run(ROOT, 'npx', 'attw', '--profile', 'esm-only', tarball);
}
