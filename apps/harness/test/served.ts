// `gridlaunch serve`, in a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { ROOT } from '../../../test/node.ts';

/** Gives the address that the command prints. It serves until this file's tests are over. */
export async function served() {
  const server = spawn(process.execPath, [join(ROOT, 'apps/harness/bin/gridlaunch.js'), 'serve', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  afterAll(() => void server.kill());
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  return new URL(/http\S+/.exec(output)?.[0] ?? `gridlaunch serve ended with ${output}`);
}
