import { defineConfig } from 'tsup';
import { compactWgsl } from '../../scripts/compact-wgsl.mjs';
import { compress } from '../../scripts/compress.mjs';
import { DECLARATIONS } from '../../scripts/declarations.mjs';
import { shortenMembers } from '../../scripts/internal-members.mjs';

const api = Object.fromEntries(
  ['index', 'abi', 'arrow', 'cooperative', 'reflect', 'three', 'typegpu'].map((name) => [name, `src/${name}.ts`]),
);

export default defineConfig((given) => ({
  entry: { ...api, 'native-gpu': 'src/context/native-gpu.ts', 'native-gpu.node': 'src/context/native-gpu.node.ts' },
  format: 'esm',
  target: 'es2022',
  dts: {
    ...DECLARATIONS,
    entry: api,
    banner: '/// <reference types="@webgpu/types" />\n/// <reference lib="esnext.disposable" />',
  },
  // Left to the consumer's resolver, so that a browser bundle never sees the `webgpu` package.
  external: ['#native-gpu'],
  // Chunks have no side effects, so bundlers drop a bare import of one, and warn that they did.
  plugins: [
    { name: 'no-bare-imports', renderChunk: (code) => ({ code: code.replace(/^import "\.\/chunk-.*\n/gm, '') }) },
    compress,
  ],
  esbuildPlugins: [compactWgsl()],
  minifySyntax: true,
  esbuildOptions: shortenMembers(given, Object.values(api), /\/src\/(arrow|three|typegpu)\b/),
  clean: true,
}));
