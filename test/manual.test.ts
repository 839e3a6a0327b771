import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { entryPoints, publishedPackages } from '../scripts/entry-points.mjs';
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
    const flags = '--noEmit --strict --target es2022 --module nodenext'.split(' ');
    expect(await node(['node_modules/typescript/bin/tsc', ...flags, ...files])).toMatchObject({
      status: 0,
      stdout: '',
    });
  });

  test.each(snippets)('%s prints what its comments say', (name, code) =>
    expectOutputOf(write(`${name}.js`, code), calmly),
  );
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

test('the API reference lists each export, under the name that it is imported by', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gridlaunch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(await node(['scripts/reference.mjs', folder])).toMatchObject({ status: 0, stderr: '' });
  for (const { specifier } of entryPoints()) {
    const page = readText(join(folder, 'modules', `${specifier.replace(/[@/]/g, '_')}.html`));
    const missing = Object.keys(await import(specifier)).filter((name) => !page.includes(`id="${name.toLowerCase()}`));
    expect(missing, specifier).toEqual([]);
  }
});
