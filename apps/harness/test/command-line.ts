import { calmNode } from '../../../test/calm.ts';

export const gridlaunch = (line, env = {}) =>
  calmNode(['apps/harness/bin/gridlaunch.js', ...line.split(' ').filter(Boolean)], env);

/** Runs a command with `--json`, and gives its report with its exit status. */
export async function report(line) {
  const { status, stdout, stderr } = await gridlaunch(`${line} --json`);
  return { status, stderr, ...JSON.parse(stdout) };
}
