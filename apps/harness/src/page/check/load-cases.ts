import type { Case, LoadedCase } from '@gridlaunch/testing';

/** The build defines it, as the command line's modules in the command line's order. */
declare const CASE_MODULES: readonly string[];

/** The cases of the build whose Worker is at that address. */
export async function loadCases(worker: string | URL): Promise<LoadedCase[]> {
  const modules = CASE_MODULES.map(async (module) => {
    const cases: Case[] = (await import(new URL(`cases/${module}.js`, worker).href)).default;
    return cases.map((testCase) => ({ module, testCase }));
  });
  return (await Promise.all(modules)).flat();
}
