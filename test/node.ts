import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Runs Node in the workspace's root, and gives its exit status and output. */
export function node(args, env = {}) {
  return new Promise((resolve) => {
    const options = { cwd: ROOT, env: { ...process.env, ...env }, maxBuffer: 1 << 26 };
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** Runs a module, given as text, in a process of its own. */
export function runModule(source, flags = [], env = {}) {
  return node([...flags, '--input-type=module', '--eval', source], env);
}
