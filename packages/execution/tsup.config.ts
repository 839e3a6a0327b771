import { defineConfig } from 'tsup';
import { DECLARATIONS } from '../../scripts/declarations.mjs';

export default defineConfig({
  entry: ['src/index.ts'],
  format: 'esm',
  target: 'es2022',
  dts: DECLARATIONS,
  clean: true,
});
