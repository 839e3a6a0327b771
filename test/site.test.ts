// What `npm run reference` writes, served as plain files from a folder of its host.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { preview } from 'vite';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { pageOpener, press, textOnceIt } from '../apps/harness/test/browser.ts';
import { entryPoints } from '../scripts/entry-points.mjs';
import { node, ROOT } from './node.ts';
import { scratchProject } from './packed.ts';
import { readText } from './snippets.ts';

const { folder } = scratchProject();
const site = join(folder, 'host/gridlaunch');
const open = await pageOpener();

beforeAll(async () => {
  const env = { GITHUB_SERVER_URL: 'https://example.com', GITHUB_REPOSITORY: 'owner/gridlaunch' };
  expect(await node(['scripts/reference.mjs', site], env)).toMatchObject({ status: 0, stderr: '' });
}, 600_000);

async function openSite(path) {
  const options = { root: folder, configFile: false, appType: 'mpa', logLevel: 'error', build: { outDir: 'host' } };
  const server = await preview({ ...options, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  return open(undefined, `${server.resolvedUrls.local[0]}gridlaunch/${path}`);
}

test('it lists each export, under the name that it is imported by', async () => {
  for (const { specifier } of entryPoints()) {
    const page = readText(join(site, 'modules', `${specifier.replace(/[@/]/g, '_')}.html`));
    const missing = Object.keys(await import(specifier)).filter((name) => !page.includes(`id="${name.toLowerCase()}`));
    expect(missing, specifier).toEqual([]);
  }
});

test('it has each page of the manual, whose links stay within it', () => {
  const pages = readdirSync(join(site, 'documents')).map((name) => join(site, 'documents', name));
  const sources = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
  // CONTRIBUTING.md is the other one.
  expect(pages).toHaveLength(sources.length + 1);
  const broken = [join(site, 'index.html'), ...pages].flatMap((page) =>
    Array.from(readText(page).matchAll(/ href="(?!https:)([^"#]+)/g), ([, link]) => link).filter(
      (link) => !existsSync(join(dirname(page), link)),
    ),
  );
  expect(broken).toEqual([]);
});

test.runIf(open)('one search finds the manual and the API', async () => {
  const page = await openSite('');
  await page.waitForFunction(() => window.searchData);
  await press(page, 'Search');
  for (const [words, target] of [
    ['sortPairs', 'functions/'],
    ['lavapipe', 'documents/'],
  ]) {
    await expect
      .poll(
        async () => {
          // The index unpacks a moment after it has loaded, and what was typed before then finds nothing.
          await page.getByRole('combobox', { name: /search/i }).fill(words);
          await page.waitForTimeout(500);
          return page.locator(`#tsd-search-results a[href*="${target}"]`).count();
        },
        { timeout: 120_000 },
      )
      .toBeGreaterThan(0);
  }
});

test.runIf(open)('the harness runs a case from it, and links to the manual, the examples and the issues', async () => {
  const page = await openSite('harness/');
  await textOnceIt(page, '#check-count', 'chosen');
  await page.getByLabel('Module or name contains').fill('launch: saxpy');
  await press(page, 'Run cases');
  expect(await textOnceIt(page, '#check-verdict', /GPU:|failed|verdict/)).toMatch(/^No fault was found/);
  const issues = await page.getByRole('link', { name: 'a new issue' }).getAttribute('href');
  expect(issues).toBe('https://example.com/owner/gridlaunch/issues/new');
  const links = await page.locator('#link-manual, #examples-list a').evaluateAll((all) => all.map(({ href }) => href));
  expect(links.length).toBeGreaterThan(1);
  for (const link of [...links, new URL('flights-3m.parquet', page.url())]) {
    expect((await fetch(link, { method: 'HEAD' })).status, `${link}`).toBe(200);
  }
});
