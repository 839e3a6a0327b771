// The page as someone meets it who has come to test a GPU.
import { describe, expect, test } from 'vitest';
import {
  chooseBench,
  expectFocusInView,
  exportedReport,
  finishCases,
  pageOpener,
  press,
  runCases,
  textOnceIt,
  withCases,
} from './browser.ts';

const open = await pageOpener();

const GOOD_AND_BAD = `[{ name: 'good', run() {} }, { name: 'bad', run() { throw new Error('wrong'); } },
  { name: 'endless', run: () => new Promise(() => {}) }]`;

describe.runIf(open)('a visitor', () => {
  test('is told what this is, what to do first, and where the manual is and a report goes', async () => {
    const page = await open();
    await textOnceIt(page, '#check-count', 'chosen');
    const text = await page.locator('main').innerText();
    for (const words of [/gridlaunch is a TypeScript library/, /Press Run cases/, /Press Measure/, /examples\/three/]) {
      expect(text).toMatch(words);
    }
    expect(text).not.toMatch(/0 of 0/);
    const manual = await page.getByRole('link', { name: 'Read the manual' }).evaluate(({ href }) => href);
    expect(await (await fetch(manual)).text()).toMatch(/^# gridlaunch/);
    await page.getByRole('link', { name: 'Send us a report' }).click();
    expect(await page.locator(':target').innerText()).toMatch(/Attach it to a new issue/);
  });

  test('starts with a short check of the build that ships, which has every kernel', async () => {
    // Each case passes at once here, since a software adapter would take minutes over them.
    const worker = `onmessage = () => setInterval(() => postMessage({ news: { status: 'passed', reason: null, milliseconds: 1 } }), 1)`;
    const page = await open((context) =>
      context.route('**/none/worker.js', (route) => route.fulfill({ contentType: 'text/javascript', body: worker })),
    );
    const planned = Number.parseInt(await textOnceIt(page, '#check-count', 'chosen'), 10);
    expect(planned).toBeLessThan(100);
    await press(page, 'Run cases');
    await page
      .locator('#check-passed-list li')
      .nth(planned - 1)
      .waitFor({ state: 'attached' });
    const { chosen, cases } = (await exportedReport(page)).result.check;
    expect(chosen).toMatchObject({ builds: ['none'], profiles: ['native'] });
    expect(cases.filter(({ name }) => /every kernel of the library/.test(name))).toHaveLength(3);
    await page.getByText('Other builds').click();
    await page.getByRole('checkbox', { name: /none.*the build that ships/ }).waitFor();
  });

  test('gets a plain verdict, and a report that keeps a failure through later runs', async () => {
    const page = await open(withCases(GOOD_AND_BAD));
    await finishCases(page, 'launch: bad');
    expect(await page.locator('#check-verdict').innerText()).toMatch(/^1 case failed on this GPU/);
    const { ok, result } = await finishCases(page, 'launch: good');
    expect(await page.locator('#check-verdict').innerText()).toMatch(/1 case passed\. In earlier runs 1 case failed/);
    expect(result.runs.check.map(({ cases }) => cases.map(({ name, reason }) => [name, reason]))).toEqual([
      [['bad', 'wrong']],
      [['good', null]],
    ]);
    expect([ok, result.check]).toEqual([false, result.runs.check[1]]);
  });

  test('finds cases in any case of letters, and gets a sample of however few matches', async () => {
    const page = await open();
    await textOnceIt(page, '#check-count', 'chosen');
    const field = page.getByLabel('Module or name contains');
    const countFor = async (filter) => {
      await field.fill(filter);
      return Number.parseInt((await page.locator('#check-count').innerText()).replace(',', ''), 10);
    };
    const example = await field.getAttribute('placeholder');
    const sampled = await countFor(example);
    expect([sampled > 0, await countFor('launch: saxpy')]).toEqual([true, 1]);
    await page.getByLabel('Sample').selectOption('Every case');
    expect(await countFor(example)).toBeGreaterThan(sampled);
    const sorts = await countFor('sort');
    expect([sorts > 0, await countFor('Sort'), await countFor('sort ')]).toEqual([true, sorts, sorts]);
  });

  test('keeps the focus in view, when starting and stopping by keyboard', async () => {
    const page = await open(withCases(GOOD_AND_BAD));
    await page.setViewportSize({ width: 375, height: 400 });
    await textOnceIt(page, '#check-count', 'chosen');
    await page.getByText('Other builds').press('Enter');
    await page.getByLabel('Module or name contains').fill('launch: endless');
    await page.keyboard.press('Enter');
    await expectFocusInView(page, 'check-stop');
    await page.keyboard.press('Enter');
    await textOnceIt(page, '#check-verdict', 'did not finish');
    await expectFocusInView(page, 'check-run');
  });

  test('lands on the section that the address names', async () => {
    const page = await open(undefined, '#flights');
    await textOnceIt(page, '#check-count', 'chosen');
    const { y } = await page.locator('#flights').boundingBox();
    expect(y).toBeGreaterThanOrEqual(0);
    expect(y).toBeLessThan(page.viewportSize().height / 2);
  });

  test('is told which sizes do not fit, and gets a rate for a call that is briefer than the timer', async () => {
    const page = await open();
    await chooseBench(page, ['merge-sort'], '28', '28');
    await page.locator('#bench-profile').selectOption('portable');
    await press(page, 'Measure');
    await textOnceIt(page, '#bench-error', 'Choose fewer items');
    expect(await page.locator('#bench-left-out').innerText()).toMatch(
      /merge-sort is left out at 2²⁸: .*33,554,432 items/,
    );

    await chooseBench(page, ['reduce'], '10', '10');
    await press(page, 'Measure');
    await textOnceIt(page, '#bench-status', 'Finished');
    const { runs } = (await exportedReport(page)).result;
    expect(runs.bench.map(({ rows }) => rows.map(({ milliseconds }) => milliseconds > 0))).toEqual([[], [true, true]]);
    const legend = page.locator('#bench-chart span', { hasText: 'reduce' });
    expect(await legend.evaluate((span) => Number.parseFloat(getComputedStyle(span).fontSize))).toBeGreaterThan(14);
  });

  test.each([
    ['everything', '**/*'],
    ['the files that a Worker loads', /\/cases\/|\.parquet$/],
  ])('is told what to do once the server no longer gives %s', async (what, files) => {
    const page = await open();
    await textOnceIt(page, '#check-count', 'chosen');
    await page.getByRole('button', { name: 'Load the flights' }).waitFor();
    await page.context().route(files, (route) => route.abort('connectionrefused'));
    await runCases(page, 'launch: saxpy');
    const errors = [await textOnceIt(page, '#check-error', /./)];
    await press(page, 'Load the flights');
    errors.push(await textOnceIt(page, '#flights-error', /./));
    if (what === 'everything') {
      await press(page, 'Measure');
      errors.push(await textOnceIt(page, '#bench-error', /./));
    }
    for (const error of errors) expect(error).toMatch(/did not load\. Check .* gridlaunch serve is still running/);
    expect(await page.locator('main').innerText()).not.toMatch(/0 of 0|Failed to fetch/);
  });
});
