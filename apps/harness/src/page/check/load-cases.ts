import type { Case, LoadedCase } from '@gridlaunch/testing';
import { unreachable } from '../remote.ts';

/** The build defines this list. It has the same modules as the command line, in the same order. */
declare const CASE_MODULES: readonly string[];

/**
 * A module that could not be fetched throws an error with no code, so it is told by words that every browser's message
 * has.
 */
const isFailedImport = (error: unknown): boolean =>
  error instanceof TypeError && /import.* module/i.test(error.message);

/** The cases of the build whose Worker is at that address. */
export async function loadCases(worker: string | URL): Promise<LoadedCase[]> {
  const modules = CASE_MODULES.map(async (module) => {
    const { default: cases }: { default: Case[] } = await import(new URL(`cases/${module}.js`, worker).href).catch(
      (error) => Promise.reject(isFailedImport(error) ? unreachable('The cases') : error),
    );
    return cases.map((testCase) => ({ module, testCase }));
  });
  return (await Promise.all(modules)).flat();
}
