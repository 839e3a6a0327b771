import { defineConfig } from 'tsup';

const api = Object.fromEntries(
  ['index', 'abi', 'arrow', 'cooperative', 'reflect', 'typegpu'].map((name) => [name, `src/${name}.ts`]),
);

export default defineConfig({
  entry: { ...api, 'native-gpu': 'src/context/native-gpu.ts', 'native-gpu.node': 'src/context/native-gpu.node.ts' },
  format: 'esm',
  target: 'es2022',
  dts: { entry: api, banner: '/// <reference types="@webgpu/types" />\n/// <reference lib="esnext.disposable" />' },
  // Left to the consumer's resolver, so that a browser bundle never sees the `webgpu` package.
  external: ['#native-gpu'],
  // The adapters import the built entries. Bundling those into them would cut the shared chunks finer, and leave bare
  // imports of them, of which bundlers warn.
  esbuildPlugins: [
    {
      name: 'built-entries',
      setup: (build) =>
        build.onResolve({ filter: /^\.\.\/(index|abi)\.ts$/ }, ({ path }) => ({
          path: path.slice(1).replace(/ts$/, 'js'),
          external: true,
        })),
    },
  ],
  clean: true,
});
