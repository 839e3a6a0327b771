// The harness's page in the matrix's Chromium, worked as a user works it.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { CHROMIUM_FLAGS } from '../../../scripts/hosts.mjs';
import { CHROMIUM } from '../../../test/matrix.ts';
import { served } from './served.ts';

function launch({ program, env }) {
  return chromium.launch({ executablePath: program, env: { ...process.env, ...env }, args: CHROMIUM_FLAGS });
}

/** Gives a function that opens the page anew, or `place` as seen from it, after `prepare` has had the browser's context. */
export async function pageOpener() {
  if (!CHROMIUM) return undefined;
  const [address, browser] = await Promise.all([served(), launch(CHROMIUM)]);
  afterAll(() => browser.close());
  return async (prepare = (_context) => {}, place = '') => {
    const context = await browser.newContext();
    // A software adapter compiles for long. This only catches hangs.
    context.setDefaultTimeout(300_000);
    await prepare(context);
    const page = await context.newPage();
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('request', (sent) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(sent.url()) || problems.push(sent.url()));
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    await page.goto(new URL(place, address).href);
    return page;
  };
}

export const press = (page, name) => page.getByRole('button', { name }).click();

/** Waits until the element's text matches, and gives all of it. */
export const textOnceIt = (page, selector, hasText) => page.locator(selector, { hasText }).innerText();

export async function exportedReport(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export report')]);
  return JSON.parse(readFileSync(await download.path(), 'utf8'));
}

/** In place of one module's cases, in every build. */
export const withCases = (cases) => (context) =>
  context.route('**/cases/launch-core/launch.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: `export default ${cases};` }),
  );

/** Chooses every case, build and profile, as the command line does by default. */
export async function chooseEverything(page) {
  await textOnceIt(page, '#check-count', 'chosen');
  await page.getByLabel('Sample').selectOption('Every case');
  await page.getByText('Other builds').click();
  for (const box of await page.locator('#check-form [type=checkbox]').all()) await box.check();
  return page;
}

export async function runCases(page, filter) {
  await textOnceIt(page, '#check-count', 'chosen');
  await page.getByLabel('Module or name contains').fill(filter);
  await press(page, 'Run cases');
}

export async function finishCases(page, filter) {
  await runCases(page, filter);
  await textOnceIt(page, '#check-status', 'Finished');
  return exportedReport(page);
}

export async function chooseBench(page, workloads, fewest, most) {
  await page.getByLabel('Fewest items').selectOption(fewest);
  await page.getByLabel('Most items').selectOption(most);
  await page.getByText('Workloads:').click();
  const ticked = page.locator('#bench-workloads :checked');
  while ((await ticked.count()) > 0) await ticked.first().click();
  for (const name of workloads) await page.getByLabel(name, { exact: true }).check();
  await page.getByText('Workloads:').click();
}

export async function expectFocusInView(page, id) {
  const focus = await page.evaluate(() => {
    const { top, bottom } = document.activeElement.getBoundingClientRect();
    return { id: document.activeElement.id, isInView: top >= -1 && bottom <= innerHeight + 1 };
  });
  expect(focus).toEqual({ id, isInView: true });
}

export async function expectToFitPhone(page) {
  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), { timeout: 30_000 }).toBe(360);
}
