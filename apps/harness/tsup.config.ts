// Builds a folder that needs only Node and the package webgpu, so that it runs on an offline host.
// npm builds a git URL without the demo's data and the benchmark's peers, which are then sought at run time.
import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { packagesOf } from './src/bench/peers/packages.ts';

const PACKAGES = '../../packages';
const FLIGHTS = 'node_modules/vega-datasets/data/flights-3m.parquet';

const absentPeers = [...packagesOf('playcanvas'), ...packagesOf('luma.gl'), ...packagesOf('arquero')]
  .map(([name]) => name)
  .filter((name) => !existsSync(`node_modules/${name}`));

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
    'first-call': 'src/bench/first-call.ts',
    peers: 'src/bench/peers/main.ts',
    ...Object.fromEntries(caseModules()),
  },
  format: 'esm',
  target: 'node20',
  external: ['webgpu', ...absentPeers],
  // Without the condition `module`, the debug level is left to each process's environment.
  esbuildOptions: (options) => Object.assign(options, { conditions: [] }),
  clean: true,
  async onSuccess() {
    if (existsSync(FLIGHTS)) copyFileSync(FLIGHTS, 'dist/flights-3m.parquet');
    for (const program of ['cub.cu', 'torch_topk.py']) copyFileSync(`assets/${program}`, `dist/${program}`);
    writeFileSync('dist/package.json', '{ "type": "module" }\n');
  },
});
