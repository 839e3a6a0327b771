import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** The workspace's package manager, and a hook of git, leave settings in the environment that a user would not have. */
const NOT_A_USERS = /^((npm_(package|lifecycle)|pnpm|git)_|NODE_PATH$)/i;

/** This process's environment as a user would have it, with `more`. */
export const usersEnv = (more = {}) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_A_USERS.test(name))),
  ...more,
});

/** Runs Node in the workspace's root, and gives its exit status and output. */
export function node(args, env = {}) {
  return new Promise((resolve) => {
    const options = { cwd: ROOT, env: usersEnv(env), maxBuffer: 1 << 26 };
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** Runs a module, given as text, in a process of its own. */
export function runModule(source, flags = [], env = {}) {
  return node([...flags, '--input-type=module', '--eval', source], env);
}
