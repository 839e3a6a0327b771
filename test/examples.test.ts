import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { node, ROOT } from './node.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

test.each(readdirSync(join(ROOT, 'examples')))('%s prints what its comments say', async (name) => {
  const promised = Array.from(
    read(`examples/${name}`).matchAll(/^console\.log\(.*; \/\/ (.*)$/gm),
    (match) => match[1],
  );
  const { status, stdout, stderr } = await node([`examples/${name}`], { NO_COLOR: '1', FORCE_COLOR: undefined });
  expect(status, stderr).toBe(0);
  expect(stdout.trim().split(/\r?\n/)).toEqual(promised);
});

test('the README shows a program that is run here', () => {
  expect(read('README.md')).toContain(read('examples/first-program.mjs'));
});
