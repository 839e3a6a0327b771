import { defineConfig } from 'tsup';
import { compactWgsl } from '../../scripts/compact-wgsl.mjs';
import { compress } from '../../scripts/compress.mjs';
import { DECLARATIONS } from '../../scripts/declarations.mjs';
import { shortenMembers } from '../../scripts/internal-members.mjs';

const entry = ['src/index.ts', 'src/tuning.ts'];

export default defineConfig((given) => ({
  entry,
  format: 'esm',
  target: 'es2022',
  dts: DECLARATIONS,
  plugins: [compress],
  esbuildPlugins: [compactWgsl({ shortensNames: true })],
  minifySyntax: true,
  esbuildOptions: shortenMembers(given, entry),
  clean: true,
}));
