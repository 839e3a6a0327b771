// Runs measurements in a process of their own. The build puts their programs beside the bundle.
import { fork } from 'node:child_process';
import { once } from 'node:events';

export const NO_SHADER_CACHE = { __GL_SHADER_DISK_CACHE: '0', MESA_SHADER_CACHE_DISABLE: 'true' };

/** Forks a program, sends it a question, and gives what it replies through `answer`. */
export async function ask<Answer>(
  program: string,
  question: unknown,
  env: Record<string, string> = {},
): Promise<Answer> {
  // The child's output goes to standard error, so that it cannot get into the report.
  const child = fork(new URL(`${program}.js`, import.meta.url), [JSON.stringify(question)], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  let found: unknown;
  child.on('message', (message) => {
    found = message;
  });
  const [status, signal] = await once(child, 'close');
  if (found === undefined) throw new Error(`The process of ${program} ended with ${signal ?? `status ${status}`}.`);
  return found as Answer;
}

export async function answer<Question>(work: (question: Question) => Promise<unknown>): Promise<void> {
  const found = await work(JSON.parse(process.argv[2] as string));
  // The process must be ended, since other libraries leave timers that would keep it alive.
  process.send?.(found, () => process.exit());
}
