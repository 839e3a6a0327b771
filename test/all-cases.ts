import { MODULES } from '../scripts/matrix.mjs';

/** The file of a module of cases, seen from this folder or from scripts/. */
export const fileOf = (module) => `../packages/${module.replace('/', '/test/')}.cases.ts`;

export async function loadCases(modules = MODULES) {
  const loaded = [];
  for (const module of modules) {
    const { default: cases } = await import(/* @vite-ignore */ fileOf(module));
    loaded.push(...cases.map((testCase) => ({ module, testCase })));
  }
  return loaded;
}
