import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Case, LoadedCase } from '@gridlaunch/testing';
import { messageOf } from '../command.ts';

/** The build puts each package's cases in this folder, beside the bundle. */
const OWN_CASES = fileURLToPath(new URL('cases', import.meta.url));

function isCase(value: Partial<Case> | null): boolean {
  return typeof value?.name === 'string' && typeof value.run === 'function' && Array.isArray(value.needs ?? []);
}

async function load(module: string, locate: () => string): Promise<LoadedCase[]> {
  let cases: unknown;
  try {
    cases = (await import(pathToFileURL(locate()).href)).default;
  } catch (cause) {
    throw new Error(`Cannot load the cases of ${module}: ${messageOf(cause).split('\n')[0]}`, { cause });
  }
  if (!Array.isArray(cases) || cases.length === 0 || !cases.every(isCase)) {
    throw new Error(`${module} must export by default a list of cases, each { name, run, needs? }.`);
  }
  return cases.map((testCase) => ({ module, testCase }));
}

/** Every package's cases, and then those of `extraModules`: paths, or packages, seen from the working folder. */
export async function loadCases(extraModules: readonly string[]): Promise<LoadedCase[]> {
  const files = (await readdir(OWN_CASES, { recursive: true })).filter((file) => file.endsWith('.js')).sort();
  const own = files.map((file) =>
    load(file.replaceAll('\\', '/').slice(0, -'.js'.length), () => join(OWN_CASES, file)),
  );
  const extra = extraModules.map((module) =>
    load(module, () => (existsSync(module) ? resolve(module) : createRequire(resolve('index.js')).resolve(module))),
  );
  return (await Promise.all([...own, ...extra])).flat();
}
