// `gridlaunch serve`, in a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { ROOT, usersEnv } from '../../../test/node.ts';

/** Gives the address that the command prints. `root` is the umbrella's folder, and `until` a hook that ends it. */
export async function served(root = ROOT, until = afterAll) {
  const command = join(root, 'apps/harness/bin/gridlaunch.js');
  const server = spawn(process.execPath, [command, 'serve', '--port', '0'], {
    cwd: root,
    env: usersEnv(),
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  until(() => void server.kill());
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  return new URL(/http\S+/.exec(output)?.[0] ?? `gridlaunch serve ended with ${output}`);
}
