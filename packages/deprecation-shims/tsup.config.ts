import { defineConfig } from 'tsup';
import { DECLARATIONS } from '../../scripts/declarations.mjs';

export default defineConfig({
  entry: ['src/index.ts', 'src/cub.ts', 'src/unplugin.ts', 'src/hatch/closed.ts', 'src/hatch/open.ts'],
  format: 'esm',
  target: 'es2022',
  dts: DECLARATIONS,
  // Left to the consumer's resolver and compiler, which know the conditions.
  external: ['#gridlaunch-hatch'],
  clean: true,
});
