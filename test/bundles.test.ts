import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from './node.ts';

const KERNELS = ['reduceTiles', 'LookingBack', 'sortPass', 'mergeTiles', 'countBins', 'markSegments', 'textureLoad'];
/** A message that only the class of views has. */
const OF_VIEWS = 'Make it in this one.';

async function bundle(algorithm, more = '') {
  const contents = `${more}
    export { createContext } from '@gridlaunch/launch-core';
    export { ${algorithm} } from '@gridlaunch/primitives';`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

test.each([
  ['sum', ['reduceTiles']],
  ['exclusiveSum', ['reduceTiles', 'LookingBack']],
  // Past one binding, a sort merges its pieces.
  ['sort', ['sortPass', 'mergeTiles']],
  ['selectIf', ['reduceTiles', 'LookingBack']],
  ['mergeSort', ['mergeTiles']],
  ['histogramEven', ['countBins']],
  ['transform', []],
  ['texels', ['textureLoad']],
])('a browser bundle of %s holds only its own kernels, and nothing of Node', async (algorithm, kernels) => {
  const text = await bundle(algorithm);
  expect(KERNELS.filter((name) => text.includes(name))).toEqual(kernels);
  expect(text).not.toMatch(/import\(|node:/);
});

test.each([
  ['sum', 55_000],
  ['sort', 68_000],
])('minified and gzipped, launch-core with %s takes at most %i bytes', async (algorithm, ceiling) => {
  expect(gzipSync(await bundle(algorithm), { level: 9 }).length).toBeLessThanOrEqual(ceiling);
});

test('the class of views is in a bundle only if a view is', async () => {
  expect(await bundle('sum')).not.toContain(OF_VIEWS);
  expect(await bundle('mapped')).toContain(OF_VIEWS);
});

test('the splitter is in a bundle only if it is imported', async () => {
  expect(await bundle('sum')).not.toContain('gl_syncState');
  expect(await bundle('sum', "import '@gridlaunch/launch-core/cooperative';")).toContain('gl_syncState');
});
