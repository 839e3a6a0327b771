import type { Process } from './choose-level.ts';

/** Nothing outside Node. Bundlers' stand-ins for `process` name no version. */
export function nodeProcess(): Process | undefined {
  const { process } = globalThis as { process?: Process & { versions?: { node?: string } } };
  return process?.versions?.node ? process : undefined;
}
