import { join } from 'node:path';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../../test/node.ts';
import { expectToFitPhone, exportedReport, pageOpener, press, textOnceIt } from './browser.ts';

const open = await pageOpener();

/** Row by row, and with none of the page's code. The flights pass if 20 minutes late or more, and before 23:00. */
async function filterInJavaScript() {
  const file = await asyncBufferFromFile(join(ROOT, 'apps/harness/dist/flights-3m.parquet'));
  const metadata = await parquetMetadataAsync(file);
  const [delays, hours, distances] = [0, 1, 2].map(() => new Array(24).fill(0));
  const binOf = (place) => Math.max(0, Math.min(23, Math.floor(place)));
  const origins = {};
  let [rowEnd, flights, totalDelay] = [0, 0, 0];
  for (const group of metadata.row_groups) {
    const rowStart = rowEnd;
    rowEnd += Number(group.num_rows);
    const columns = ['date', 'delay', 'distance', 'origin'];
    for (const row of await parquetReadObjects({ file, metadata, compressors, columns, rowStart, rowEnd })) {
      const [delay, hour] = [Number(row.delay), row.date.getUTCHours()];
      if (hour < 23) delays[binOf((delay + 60) / 10)]++;
      if (delay >= 20) hours[hour]++;
      if (delay < 20 || hour >= 23) continue;
      distances[binOf(Number(row.distance) / 125)]++;
      origins[row.origin] = (origins[row.origin] ?? 0) + 1;
      flights++;
      totalDelay += delay;
    }
  }
  const airports = Object.entries(origins).map(([code, count]) => ({ code, flights: count }));
  const histograms = { delay: delays, time: hours, distance: distances };
  return { flights, totalDelay, histograms, airports: airports.sort((a, b) => b.flights - a.flights).slice(0, 8) };
}

/** In place of the Worker: it takes its time over each filter, and counts the width of the delay's range. */
const SLOW_WORKER = `onmessage = async ({ data: filter }) => {
  await fetch('turn');
  const bins = new Array(24).fill(1);
  const counts = { flights: filter.delay[1] - filter.delay[0], rows: 24, totalDelay: 0, milliseconds: 1, airports: [] };
  postMessage({ answer: { ...counts, histograms: { delay: bins, time: bins, distance: bins } } });
};`;

/** Opens the flights on that Worker, which answers once the promise in `turn.next` has resolved. */
async function openWithSlowWorker(turn = {}) {
  const page = await open(async (context) => {
    await context.route('**/flights.js', (route) =>
      route.fulfill({ contentType: 'text/javascript', body: SLOW_WORKER }),
    );
    await context.route('**/turn', async (route) => route.fulfill({ body: (await turn.next) ?? '' }));
  });
  await page.setViewportSize({ width: 375, height: 740 });
  await press(page, 'Load the flights');
  await textOnceIt(page, '#flights-facts', '100.0%');
  return page;
}

describe.runIf(open)('the page’s flights', () => {
  test('are all filtered again as sliders move, and each histogram follows the others', async () => {
    const page = await open();
    await press(page, 'Load the flights');
    const expected = await filterInJavaScript();
    expect(await textOnceIt(page, '#flights-facts', '100.0%')).toMatch(/selected\s+3,000,000/);

    await page.getByLabel('Delay from').fill('8');
    await page.getByLabel('Time of day to').press('ArrowLeft');
    const facts = await page.locator('#flights-explorer[aria-busy=false] #flights-facts').innerText();
    expect(facts).toContain(expected.flights.toLocaleString('en-US'));
    expect((await exportedReport(page)).result.flights).toMatchObject({ ...expected, rows: 3_000_000, error: null });
    const bars = page.getByRole('figure', { name: 'Distance' }).locator('rect title');
    const counts = (await bars.allTextContents()).map((title) => Number(title.replace(/.*: |,/g, '')));
    expect(counts).toEqual(expected.histograms.distance);
    await expectToFitPhone(page);
  });

  test('show that a slow filter is at work, and end at the latest position', async () => {
    const turn = {};
    const page = await openWithSlowWorker(turn);
    let release = () => {};
    turn.next = new Promise((resolve) => {
      release = resolve;
    });
    for (const position of ['3', '9', '5']) await page.getByLabel('Delay from').fill(position);
    await page.getByText('Filtering…').waitFor();
    release();
    expect(await page.locator('#flights-explorer[aria-busy=false] #flights-facts').innerText()).toMatch(
      /selected\s+19/,
    );
    expect(await page.getByText('Filtering…').count()).toBe(0);
  });

  test('have thumbs that a tap moves, and that both move after they have met on a phone', async () => {
    const page = await openWithSlowWorker();
    const track = page.getByRole('figure', { name: 'Delay' }).locator('.sliders');
    await track.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await track.boundingBox();
    // A thumb's middle is 10 pixels outside its end of the range.
    async function drag(from, to, offset = 0) {
      await page.mouse.move(x + (width * from) / 24 + offset, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + (width * to) / 24 + offset, y + height / 2, { steps: 3 });
      await page.mouse.up();
      return Promise.all(['from', 'to'].map(async (end) => Number(await page.getByLabel(`Delay ${end}`).inputValue())));
    }
    expect([await drag(6, 6), await drag(18, 18)]).toEqual([
      [6, 24],
      [6, 18],
    ]);
    expect([await drag(6, 22, -10), await drag(18, 21, 10)]).toEqual([
      [17, 18],
      [17, 21],
    ]);
    expect([await drag(21, 2, 10), await drag(17, 12, -10)]).toEqual([
      [17, 18],
      [12, 18],
    ]);
  });

  test('say how they are added, if they are absent, and are found once they are there', async () => {
    const page = await open((context) => context.route('**/*.parquet', (route) => route.fulfill({ status: 404 })));
    await page.getByText('npm install vega-datasets').waitFor();
    expect(await page.getByRole('button', { name: 'Load the flights' }).count()).toBe(0);
    await page.context().unrouteAll();
    await press(page, 'Look again');
    await page.getByRole('button', { name: 'Load the flights' }).waitFor();
    expect(await page.getByText('npm install vega-datasets').isVisible()).toBe(false);
  });

  test('report a file that is damaged, and offer another try', async () => {
    const page = await open((context) => context.route('**/*.parquet', (route) => route.fulfill({ body: 'not one' })));
    await press(page, 'Load the flights');
    const message = await textOnceIt(page, '#flights-error', /./);
    expect(message).toMatch(/flights-3m\.parquet could not be read/);
    expect(await exportedReport(page)).toMatchObject({ ok: false, error: message });
    expect(await page.getByRole('button', { name: 'Load the flights' }).isEnabled()).toBe(true);
  });
});
