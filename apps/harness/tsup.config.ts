// Builds a folder that needs only Node and the package webgpu, so that it runs on an offline host.
import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { defineConfig } from 'tsup';

const PACKAGES = '../../packages';

function caseModules(): [entry: string, path: string][] {
  return readdirSync(PACKAGES).flatMap((name) => {
    const folder = `${PACKAGES}/${name}/test`;
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith('.cases.ts')) : [];
    return files.map((file): [string, string] => [
      `cases/${name}/${file.replace('.cases.ts', '')}`,
      `${folder}/${file}`,
    ]);
  });
}

export default defineConfig({
  entry: {
    cli: 'src/cli.ts',
    worker: 'src/check/worker.ts',
    'cold-start': 'src/bench/cold-start.ts',
    peers: 'src/bench/peers/main.ts',
    ...Object.fromEntries(caseModules()),
  },
  format: 'esm',
  target: 'node20',
  external: ['webgpu'],
  // Without the condition `module`, the debug level is left to each process's environment.
  esbuildOptions: (options) => Object.assign(options, { conditions: [] }),
  clean: true,
  async onSuccess() {
    const datasets = dirname(dirname(createRequire(import.meta.url).resolve('vega-datasets')));
    copyFileSync(join(datasets, 'data/flights-3m.parquet'), 'dist/flights-3m.parquet');
    copyFileSync('assets/cub.cu', 'dist/cub.cu');
    writeFileSync('dist/package.json', '{ "type": "module" }\n');
  },
});
