import type { Case, LoadedCase } from '@gridlaunch/testing';
import { unreachable } from '../remote.ts';

/** The build defines it, as the command line's modules in the command line's order. */
declare const CASE_MODULES: readonly string[];

/** The error of a module that could not be fetched has no code, but every browser's words for it have these. */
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
