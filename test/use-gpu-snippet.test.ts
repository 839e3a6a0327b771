// The manual's other snippets run as they are, but the one with 'use gpu' needs TypeGPU's transform.
import { join } from 'node:path';
import { rollup } from 'rollup';
import typegpu from 'unplugin-typegpu/rollup';
import { expect, test } from 'vitest';
import { node, ROOT } from './node.ts';
import { link, packedProject } from './packed.ts';
import { completeSnippets, expectOutputOf } from './snippets.ts';

const { folder, write } = packedProject('launch-core', 'primitives');

test("the manual's TypeGPU program is strict TypeScript, and prints what its comments say", async () => {
  link(ROOT, folder, 'typegpu');
  const [code] = completeSnippets(join(ROOT, 'docs/ecosystem.md'), 'ts');
  // The project has the packages singly, so they go by their own names.
  const input = write('source.ts', code.replaceAll("'gridlaunch/", "'@gridlaunch/"));
  const flags = '--noEmit --strict --skipLibCheck --target es2022 --module nodenext'.split(' ');
  expect(await node(['node_modules/typescript/bin/tsc', ...flags, input])).toMatchObject({ status: 0, stdout: '' });
  const bundle = await rollup({ input, external: (id) => id !== input, plugins: [typegpu()] });
  const { output } = await bundle.generate({ format: 'es' });
  await expectOutputOf(write('built.js', output[0].code));
});
