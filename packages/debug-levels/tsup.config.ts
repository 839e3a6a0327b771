import { defineConfig } from 'tsup';
import { DECLARATIONS } from '../../scripts/declarations.mjs';

const api = ['src/index.ts', 'src/register.ts'];
const common = { format: 'esm', target: 'es2022' } as const;

export default defineConfig([
  {
    ...common,
    entry: [...api, 'src/conditions/*.ts'],
    dts: { ...DECLARATIONS, entry: api },
    // Left to the consumer's resolver, which knows the conditions.
    external: ['#debug-conditions'],
    clean: ['!off/**'],
  },
  // Bundling would make variables of its constants, which esbuild then does not fold.
  { ...common, entry: ['src/off/*.ts'], outDir: 'dist/off', bundle: false, splitting: false, clean: true },
]);
