import { defineConfig } from 'tsup';

const api = { index: 'src/index.ts', abi: 'src/abi.ts', cooperative: 'src/cooperative.ts', reflect: 'src/reflect.ts' };

export default defineConfig({
  entry: { ...api, 'native-gpu': 'src/context/native-gpu.ts', 'native-gpu.node': 'src/context/native-gpu.node.ts' },
  format: 'esm',
  target: 'es2022',
  dts: { entry: api, banner: '/// <reference types="@webgpu/types" />\n/// <reference lib="esnext.disposable" />' },
  // Left to the consumer's resolver, so that a browser bundle never sees the `webgpu` package.
  external: ['#native-gpu'],
  clean: true,
});
