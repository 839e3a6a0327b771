import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CHROMIUM_FLAGS = [
  ...['--enable-unsafe-webgpu', '--disable-gpu-watchdog', '--disable-dev-shm-usage', '--no-first-run'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  // It does not start as root otherwise.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const ARGUMENTS = {
  chromium: (origin, folder) => [
    '--headless',
    '--enable-logging=stderr',
    ...CHROMIUM_FLAGS,
    `--user-data-dir=${folder}`,
    origin,
  ],
  deno: (origin) => [
    'run',
    '--unstable-webgpu',
    '--no-config',
    '--no-lock',
    '--allow-import=127.0.0.1',
    '--allow-net=127.0.0.1',
    `${origin}/cases.js`,
  ],
};

/** Has Chromium open the page at `origin`, or Deno run its `cases.js`. `ended` gives why it did, if it does. */
export function startHost({ host, program, env }, origin) {
  const folder = mkdtempSync(join(tmpdir(), 'gridlaunch-host-'));
  // As a group of its own, it can be ended with the processes that it starts.
  const child = spawn(program, ARGUMENTS[host](origin, folder), {
    env: { ...process.env, ...env, DENO_DIR: folder, DENO_NO_UPDATE_CHECK: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
  });
  let output = '';
  child.stderr.on('data', (text) => {
    output = `${output}${text}`.slice(-4000);
  });
  const ended = once(child, 'exit').then(([status, signal]) => `${host} ended with ${signal ?? status}:\n${output}`);
  async function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
  return { ended, stop };
}
