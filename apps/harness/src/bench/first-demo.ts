import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { NO_SHADER_CACHE } from './apart.ts';
import type { Comparison } from './waits/comparison.ts';

/** The demo's 3,000,000 flights are about this many. */
export const DEMO_LOG2_LENGTH = 22;

interface DemoResult {
  readonly milliseconds: { readonly gpuFirst: number; readonly javaScriptFirst: number };
  readonly problem: string | null;
}

/**
 * Times the demo's first run beside JavaScript's, in a process that has compiled nothing. Gives no row if the demo's
 * data is missing.
 */
export async function measureFirstDemo(): Promise<Comparison[]> {
  const args = [fileURLToPath(new URL('cli.js', import.meta.url)), 'demo', '--json'];
  const env = { ...process.env, ...NO_SHADER_CACHE };
  // A demo that fails still prints its report.
  const { stdout } = await promisify(execFile)(process.execPath, args, { env }).catch((error) => error);
  const { result } = JSON.parse(stdout) as { result: DemoResult | null };
  if (!result) return [];
  const { gpuFirst: milliseconds, javaScriptFirst: baseMilliseconds } = result.milliseconds;
  const [what, log2Length, samples] = ['first-demo', DEMO_LOG2_LENGTH, [milliseconds]];
  return [{ what, log2Length, milliseconds, samples, baseMilliseconds, problem: result.problem }];
}
