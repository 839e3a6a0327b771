// Each bundler, as a function from `{ entry, conditions, plugin, node }` to the code. It rejects if the build fails.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import * as esbuild from 'esbuild';
import { rollup } from 'rollup';
import * as vite from 'vite';
import webpack from 'webpack';

// Vite and Rollup take their development condition from this, which the test runner has set.
process.env.NODE_ENV = 'production';

export const BUNDLERS = {
  async esbuild({ entry, conditions, plugin, node }) {
    const { outputFiles } = await esbuild.build({
      entryPoints: [entry],
      bundle: true,
      format: 'esm',
      platform: node ? 'node' : 'browser',
      external: ['webgpu'],
      minify: true,
      write: false,
      logLevel: 'silent',
      conditions,
      plugins: plugin ? [plugin.esbuild()] : [],
    });
    return outputFiles[0].text;
  },

  async vite({ entry, conditions = [], plugin }) {
    const { output } = await vite.build({
      root: dirname(entry),
      configFile: false,
      logLevel: 'silent',
      resolve: { conditions: [...vite.defaultClientConditions, ...conditions] },
      plugins: plugin ? [plugin.vite()] : [],
      build: { write: false, modulePreload: false, rollupOptions: { input: entry } },
    });
    return output.map(({ code }) => code).join('');
  },

  async rollup({ entry, conditions = [], plugin }) {
    const plugins = [nodeResolve({ exportConditions: conditions }), plugin?.rollup()];
    const bundle = await rollup({ input: entry, plugins, logLevel: 'silent' });
    return (await bundle.generate({ format: 'es' })).output[0].code;
  },

  async webpack({ entry, conditions = [], plugin }) {
    const output = { path: dirname(entry), filename: 'webpack.out.js' };
    const stats = await promisify(webpack)({
      mode: 'production',
      optimization: { minimize: false },
      entry,
      output,
      resolve: { conditionNames: [...conditions, '...'] },
      plugins: plugin ? [plugin.webpack()] : [],
    });
    if (stats.hasErrors()) throw new Error(stats.toString('errors-only'));
    return readFileSync(`${output.path}/${output.filename}`, 'utf8');
  },
};
