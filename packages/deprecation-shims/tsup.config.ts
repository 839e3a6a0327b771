import { defineConfig } from 'tsup';

export default defineConfig({
  entry: ['src/index.ts', 'src/cub.ts', 'src/unplugin.ts', 'src/hatch/closed.ts', 'src/hatch/open.ts'],
  format: 'esm',
  target: 'es2022',
  // npm builds a git URL without the bundlers whose types the plugin's hooks take. `typecheck` has them.
  dts: { compilerOptions: { noImplicitAny: false } },
  // Left to the consumer's resolver and compiler, which know the conditions.
  external: ['#gridlaunch-hatch'],
  clean: true,
});
