import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { throughUmbrella } from '../scripts/umbrella.mjs';
import { node, ROOT, runModule } from './node.ts';
import { calmly, expectOutputOf, readText } from './snippets.ts';

const read = (path) => readText(join(ROOT, path));

const PROGRAMS = readdirSync(join(ROOT, 'examples')).filter((name) => name.endsWith('.mjs'));

test.each(PROGRAMS)('%s prints what its comments say', (name) => expectOutputOf(join(ROOT, 'examples', name), calmly));

test('the README shows a program that is run here', () => {
  expect(read('README.md')).toContain(throughUmbrella(read('examples/first-program.mjs')));
});

test('the debugging page quotes what the program with the bug really prints, and its fix works', async () => {
  const [page, program] = [read('docs/debugging.md'), read('examples/out-of-bounds.mjs')];
  const [kernel, ...outputs] = Array.from(page.matchAll(/^```\w*\n(.*?)\n```$/gms), ([, text]) => text);
  const env = { GRIDLAUNCH_DEBUG: 'device-assertions' };
  expect(program).toContain(kernel);
  const { status, stderr } = await node(['examples/out-of-bounds.mjs'], env);
  expect(status).toBe(1);
  for (const piece of outputs.slice(0, 2).join('…').split('…')) expect(stderr).toContain(piece);

  const probes = ['printf("%u - 1 is %u", t.index, t.index - 1);', 'assert(before <= t.index)'];
  for (const quoted of [...probes, 'max(t.index, 1) - 1']) expect(page).toContain(quoted);
  const fixed = program.replace('max(t.index - 1, 0)', `max(t.index, 1) - 1; ${probes.join(' ')}`);
  expect(await runModule(fixed, [], env)).toMatchObject({
    stdout: '0,1,1,1,1\n',
    stderr: expect.stringContaining('\n0 - 1 is 4294967295\n'),
  });
});
