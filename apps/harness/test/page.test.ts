import { BUILDS } from '@gridlaunch/testing';
import { describe, expect, test } from 'vitest';
import { node } from '../../../test/node.ts';
import {
  chooseBench,
  chooseEverything,
  expectToFitPhone,
  exportedReport,
  finishCases,
  pageOpener,
  press,
  runCases,
  textOnceIt,
  withCases,
} from './browser.ts';

const open = await pageOpener();
const MARKUP = '</pre><b id="injected">&amp;<img src="x" onerror="alert(1)">';

describe.runIf(open)('the page', () => {
  test('shows the adapter, and exports it in the command line’s format', async () => {
    const page = await open();
    const vendor = await page.evaluate(async () => (await navigator.gpu.requestAdapter()).info.vendor);
    expect(await textOnceIt(page, '#adapter-facts', 'Largest binding')).toContain(vendor);
    expect(await exportedReport(page)).toMatchObject({
      format: 'gridlaunch-report',
      version: 1,
      command: 'page',
      ok: true,
      adapter: { vendor },
      result: { userAgent: expect.stringContaining('Chrome'), info: { profile: 'native' }, check: null },
    });
  });

  test.each(['launch: saxpy', 'flags: CUB’s trailing flag'])('runs the command line’s cases of %s', async (filter) => {
    const outcomesOf = (cases) => cases.map(({ milliseconds: _, ...outcome }) => outcome);
    const { stdout } = await node(['apps/harness/bin/gridlaunch.js', 'check', '--json', '--filter', filter]);
    const { ok, result } = await finishCases(await chooseEverything(await open()), filter);
    expect(outcomesOf(result.check.cases)).toEqual(outcomesOf(JSON.parse(stdout).result.cases));
    expect([ok, result.check.passed]).toEqual([true, result.check.planned]);
  });

  test('gives each build a Worker, with that build’s debug level', async () => {
    // No case starts at another level than its build's.
    const run = '() => { throw new Error(location.pathname); }';
    const cases = `[{ name: 'level', profiles: ['native'], builds: ${JSON.stringify(BUILDS)}, run: ${run} }]`;
    const { result } = await finishCases(await chooseEverything(await open(withCases(cases))), 'launch: level');
    expect(result.check.cases.map(({ reason }) => reason)).toEqual(BUILDS.map((build) => `/${build}/worker.js`));
  });

  test('stops a case that hangs, keeps what ran, and can run again', async () => {
    const cases = `[{ name: 'quick', run() {} }, { name: 'endless', run() { for (;;); } }]`;
    const page = await chooseEverything(await open(withCases(cases)));
    await runCases(page, 'launch-core/launch: ');
    expect(await textOnceIt(page, '#check-status', 'endless')).toMatch(/^1 of 10 done/);
    expect(await page.locator('#check-progress').evaluate(({ position }) => position)).toBe(0.1);
    await press(page, 'Stop the cases');
    expect(await textOnceIt(page, '#check-status', 'Stopped')).toBe('Stopped after 1 of 10.');
    expect((await exportedReport(page)).result.check).toMatchObject({ state: 'stopped', planned: 10, passed: 1 });
    expect((await finishCases(page, 'launch: quick')).result.check).toMatchObject({ state: 'finished', passed: 5 });
  });

  test('fails a case that leaves a rejection unhandled, and goes on', async () => {
    const only = "profiles: ['native'], builds: ['none']";
    const cases = `[{ name: 'careless', ${only}, run() { Promise.reject(new Error('lost')); } }, { name: 'next', ${only}, run() {} }]`;
    const { ok, result } = await finishCases(
      await chooseEverything(await open(withCases(cases))),
      'launch-core/launch: ',
    );
    expect([ok, ...result.check.cases.map(({ reason }) => reason)]).toEqual([
      false,
      'its Worker ended with an unhandled rejection: lost',
      null,
    ]);
  });

  test('shows names, labels and the adapter’s words as text', async () => {
    const text = JSON.stringify(MARKUP);
    const run = `({ gpu }) => gpu.upload(new Uint32Array(1), { label: ${text}, unknown: 1 })`;
    const page = await open(async (context) => {
      await withCases(`[{ name: ${text}, profiles: ['native'], builds: ['none'], run: ${run} }]`)(context);
      await context.addInitScript(`Object.defineProperty(GPUAdapterInfo.prototype, 'description', { value: ${text} })`);
    });
    expect((await finishCases(page, MARKUP)).result.check.cases).toMatchObject([{ name: MARKUP, status: 'failed' }]);
    for (const selector of ['#adapter-facts', '#check-failed-list .title', '#check-failed-list pre']) {
      expect(await page.locator(selector).textContent()).toContain(MARKUP);
    }
    expect(await page.locator('#injected, main img').count()).toBe(0);
    await expectToFitPhone(page);
  });

  test('charts the throughput of verified runs against their size', async () => {
    const page = await open();
    await chooseBench(page, ['reduce'], '14', '16');
    await press(page, 'Measure');
    expect(await textOnceIt(page, '#bench-status', /Finished|Stopped/)).toBe('Finished 4 of 4.');
    const { rows } = (await exportedReport(page)).result.bench;
    expect(rows.map(({ workload, log2Length, problem }) => `${workload} ${log2Length} ${problem}`)).toEqual(
      ['copy 14', 'reduce 14', 'copy 16', 'reduce 16'].map((cell) => `${cell} null`),
    );
    // A browser may round a brief run's time to zero, and then it has no rate.
    const rates = rows.map(({ log2Length, milliseconds }) => 2 ** log2Length / milliseconds / 1e6);
    const shown = (rate) => (Number.isFinite(rate) ? `${Number(rate.toPrecision(3))}` : 'too brief');
    expect(await page.locator('#bench-table td').allInnerTexts()).toEqual([0, 2, 1, 3].map((at) => shown(rates[at])));
    expect(await page.locator('#bench-chart [aria-label=dot] path').count()).toBe(rates.filter(Number.isFinite).length);
    await expectToFitPhone(page);
  });

  test.each([
    ['delete Navigator.prototype.gpu', /has no WebGPU/, /enable-unsafe-webgpu/],
    ['GPU.prototype.requestAdapter = async () => null', /opened no GPU/, /hardware acceleration/],
    ['Object.defineProperty(window, "isSecureContext", { value: false })', /secure context/, /HTTPS/],
  ])('explains what is missing after %s', async (script, fact, fix) => {
    const page = await open((context) => context.addInitScript(script));
    expect(await textOnceIt(page, '#lack', fact)).toMatch(fix);
    expect(await page.locator('#sections').isVisible()).toBe(false);
    expect(await exportedReport(page)).toMatchObject({ ok: false, adapter: null, error: expect.stringMatching(fact) });
  });
});
