import type { Process } from './choose-level.ts';

const { process } = globalThis as { process?: Process & { versions?: { node?: string } } };

/** It is also true under Deno. A bundler's stand-in for `process` names no version, and so does not count. */
export const isNode: boolean = process?.versions?.node !== undefined;

/** Gives Node's `process`, or nothing outside Node. */
export function nodeProcess(): Process | undefined {
  if (!process || !isNode) return undefined;
  try {
    return { env: { ...process.env }, execArgv: process.execArgv };
  } catch {
    // Deno refuses to show the variables without --allow-env.
    return { env: {}, execArgv: process.execArgv };
  }
}
