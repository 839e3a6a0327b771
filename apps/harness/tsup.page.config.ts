// Builds the page into dist/page. It runs after tsup.config.ts, which empties dist.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { BUILDS, type BuildName, environmentOf } from '@gridlaunch/testing';
import { defineConfig, type Options } from 'tsup';
import cli from './tsup.config.ts';

const CASE_ENTRIES = Object.entries((cli as Options).entry ?? {}).filter(([entry]) => entry.startsWith('cases/'));
const CASE_MODULES = CASE_ENTRIES.map(([entry]) => entry.slice('cases/'.length)).sort();

const EXAMPLES = readdirSync('../../examples')
  .filter((folder) => existsSync(`../../examples/${folder}/index.html`))
  .map((folder) => ({
    folder,
    title: /<title>(.*)<\/title>/.exec(readFileSync(`../../examples/${folder}/index.html`, 'utf8'))?.[1] ?? folder,
  }));

/** Away from the site, the page links to the manual's own text. */
async function copyManual(): Promise<void> {
  for (const name of ['README.md', 'docs']) cpSync(`../../${name}`, `dist/page/manual/${name}`, { recursive: true });
}

function conditionsOf(build: BuildName): string[] {
  const { GRIDLAUNCH_DEBUG: level, GRIDLAUNCH_IGNORE_RUNTIME_DEBUG_SYNC: hatch } = environmentOf(build, {});
  return [`gridlaunch-debug-${level}`, ...(hatch ? ['gridlaunch-ignore-runtime-debug-sync'] : [])];
}

function bundle(build: BuildName, options: Options): Options {
  return {
    outDir: 'dist/page',
    format: 'esm',
    platform: 'browser',
    target: 'es2022',
    noExternal: [/./],
    silent: true,
    define: { CASE_MODULES: JSON.stringify(CASE_MODULES), EXAMPLES: JSON.stringify(EXAMPLES) },
    // A chunk is named by its contents, so the builds share those that their conditions do not change.
    esbuildOptions: (esbuild) =>
      Object.assign(esbuild, { conditions: conditionsOf(build), chunkNames: 'chunks/[hash]' }),
    ...options,
  };
}

export default defineConfig([
  bundle('none', {
    entry: { main: 'src/page/main.ts', bench: 'src/page/bench/worker.ts', flights: 'src/page/flights/worker.ts' },
    publicDir: 'assets/page',
    minify: true,
    onSuccess: copyManual,
  }),
  ...BUILDS.map((build) =>
    bundle(build, {
      entry: Object.fromEntries(
        [['worker', 'src/page/check/worker.ts'], ...CASE_ENTRIES].map(([entry, path]) => [`${build}/${entry}`, path]),
      ),
      // The log finds call sites by the names of functions.
      minifyWhitespace: true,
    }),
  ),
]);
