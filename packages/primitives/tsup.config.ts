import { defineConfig } from 'tsup';
import { compactWgsl } from '../../scripts/compact-wgsl.mjs';

export default defineConfig({
  entry: ['src/index.ts', 'src/tuning.ts'],
  format: 'esm',
  target: 'es2022',
  dts: true,
  esbuildPlugins: [compactWgsl],
  clean: true,
});
