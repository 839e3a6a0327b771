import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { entryPoints } from '../scripts/entry-points.mjs';
import { ROOT } from './node.ts';

const LIBRARIES = {
  '@gridlaunch/launch-core/arrow': ['apache-arrow'],
  '@gridlaunch/launch-core/three': ['three/webgpu'],
  '@gridlaunch/launch-core/typegpu': ['typegpu'],
};
const SPECIFIERS = entryPoints()
  .map(({ specifier }) => specifier)
  .filter((name) => name.includes('launch-core'));

test.each(SPECIFIERS)('%s imports only the library that it adapts, if any', async (specifier) => {
  const { metafile, warnings } = await build({
    stdin: { contents: `export * from '${specifier}';`, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    external: Object.values(LIBRARIES).flat(),
    metafile: true,
    write: false,
  });
  expect(warnings).toEqual([]);
  // What the files import, and not what is left of it in a bundle, since Node drops nothing.
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) => imports.filter(({ external }) => external));
  const names = new Set(imported.map(({ path }) => path).filter((path) => !/^[.<]/.test(path)));
  expect([...names]).toEqual(LIBRARIES[specifier] ?? []);
});
