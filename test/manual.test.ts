import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { publishedPackages } from '../scripts/entry-points.mjs';
import { copyPackages } from '../scripts/umbrella.mjs';
import { node, ROOT } from './node.ts';
import { packedProject } from './packed.ts';
import { calmly, completeSnippets, expectOutputOf, readText } from './snippets.ts';

const NAMES = publishedPackages().map(({ name }) => name);
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...NAMES.map((name) => `packages/${name}/README.md`),
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((path) => `docs/${path}`),
].filter((path) => path.endsWith('.md'));

describe('the complete snippets', () => {
  const { folder, write } = packedProject(...NAMES);
  beforeAll(() => {
    write('node_modules/gridlaunch/package.json', readText(join(ROOT, 'package.json')));
    copyPackages(join(folder, 'node_modules/gridlaunch'));
  });
  const snippets = PAGES.flatMap((page) =>
    completeSnippets(join(ROOT, page)).map((code, index) => [`${page.replace(/\W/g, '-')}-${index + 1}`, code]),
  );

  test('are also strict TypeScript', async () => {
    const files = snippets.map(([name, code]) => write(`${name}.ts`, code));
    const flags = '--noEmit --strict --skipDefaultLibCheck --target es2022 --module nodenext'.split(' ');
    expect(await node(['node_modules/typescript/bin/tsc', ...flags, ...files])).toMatchObject({
      status: 0,
      stdout: '',
    });
  });

  test.each(snippets)('%s prints what its comments say', (name, code) =>
    expectOutputOf(write(`${name}.js`, code), calmly),
  );
});

test('the manual imports by the names that its own install gives', () => {
  const manual = PAGES.filter((page) => /^(README|docs)/.test(page));
  expect(manual.filter((page) => /(from|import) '@gridlaunch/.test(readText(join(ROOT, page))))).toEqual([]);
});

/** As GitHub makes them. */
function anchorsOf(page) {
  const headings = Array.from(readText(page).matchAll(/^#+ (.*)$/gm), ([, text]) => text.toLowerCase());
  return headings.map((text) => text.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

test('each link within the repository leads to a file, and to a heading if it names one', () => {
  const broken = PAGES.flatMap((page) => {
    const prose = readText(join(ROOT, page)).replace(/^```.*?^```$|`[^`\n]*`/gms, '');
    const links = Array.from(prose.matchAll(/\]\((?!https:)([^)]+)\)/g), ([, link]) => link);
    const isBroken = (link) => {
      const [path, anchor] = link.split('#');
      const target = join(ROOT, path ? join(dirname(page), path) : page);
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    };
    return links.filter(isBroken).map((link) => `${page}: ${link}`);
  });
  expect(broken).toEqual([]);
});
