// The harness's page in the matrix's Chromium, worked as a user works it.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { CHROMIUM_FLAGS } from '../../../scripts/hosts.mjs';
import { CHROMIUM } from '../../../test/matrix.ts';
import { served } from './served.ts';

function launch({ program, env }) {
  const executablePath = isAbsolute(program) ? program : execFileSync('which', [program], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, env: { ...process.env, ...env }, args: CHROMIUM_FLAGS });
}

/** Gives a function that opens the page anew, after `prepare` has had the browser's context. */
export async function pageOpener() {
  if (!CHROMIUM) return undefined;
  const [address, browser] = await Promise.all([served(), launch(CHROMIUM)]);
  afterAll(() => browser.close());
  return async (prepare = (_context) => {}) => {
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
    await page.goto(address.href);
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

export async function expectToFitPhone(page) {
  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), { timeout: 30_000 }).toBe(360);
}
