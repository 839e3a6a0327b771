import type { Process } from './choose-level.ts';

const { process } = globalThis as { process?: Process & { versions?: { node?: string } } };

/** True of Deno too. Bundlers' stand-ins for `process` name no version. */
export const isNode: boolean = process?.versions?.node !== undefined;

/** Nothing outside Node. */
export function nodeProcess(): Process | undefined {
  if (!process || !isNode) return undefined;
  try {
    return { env: { ...process.env }, execArgv: process.execArgv };
  } catch {
    // Deno refuses to show the variables without --allow-env.
    return { env: {}, execArgv: process.execArgv };
  }
}
