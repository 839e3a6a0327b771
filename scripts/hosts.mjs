// Starts the hosts other than Node: Chromium, Firefox and Deno.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CHROMIUM_FLAGS = [
  ...['--enable-unsafe-webgpu', '--disable-gpu-watchdog', '--disable-dev-shm-usage', '--no-first-run'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  // It does not start as root otherwise.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const FIREFOX_PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  // A case may keep the page busy for long.
  'dom.max_script_run_time': 0,
  'network.http.response.timeout': 0,
  'devtools.console.stdout.content': true,
  // The rest keep a new profile from calling out, and from opening pages of its own.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'extensions.update.enabled': false,
  'browser.safebrowsing.update.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'dom.ipc.processPrelaunch.enabled': false,
};

const ARGUMENTS = {
  chromium: (origin, folder) => [
    '--headless',
    '--enable-logging=stderr',
    ...CHROMIUM_FLAGS,
    `--user-data-dir=${folder}`,
    origin,
  ],
  firefox(origin, folder) {
    const lines = Object.entries(FIREFOX_PREFERENCES).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
    writeFileSync(join(folder, 'user.js'), lines.join('\n'));
    return ['--headless', '--no-remote', '--profile', folder, origin];
  },
  deno: (origin) => [
    'run',
    '--unstable-webgpu',
    '--no-config',
    '--no-lock',
    '--allow-import=127.0.0.1',
    '--allow-net=127.0.0.1',
    `${origin}/main.js`,
  ],
};

/** Has a browser open the page at `origin`, or Deno run its `main.js`. `ended` gives why it did, if it does. */
export function startHost({ host, program, env }, origin) {
  const folder = mkdtempSync(join(tmpdir(), 'gridlaunch-host-'));
  // As a group of its own, it can be ended with the processes that it starts.
  const child = spawn(program, ARGUMENTS[host](origin, folder), {
    env: { ...process.env, ...env, DENO_DIR: folder, DENO_NO_UPDATE_CHECK: '1', MOZ_CRASHREPORTER_DISABLE: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  let output = '';
  const keep = (text) => {
    output = `${output}${text}`.slice(-4000);
  };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', keep);
  const ended = once(child, 'exit').then(([status, signal]) => `${host} ended with ${signal ?? status}:\n${output}`);
  async function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
  return { ended, stop };
}
