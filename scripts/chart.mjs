// Draws the chart of docs/performance.md, from the report of `gridlaunch targets --json`.
import { readFileSync, writeFileSync } from 'node:fs';
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

const [path, ...others] = process.argv.slice(2);
if (!path || others.length > 0) {
  console.error('Usage: node scripts/chart.mjs REPORT.json');
  process.exit(2);
}

const verdicts = JSON.parse(readFileSync(path, 'utf8')).result?.verdicts ?? [];
const rates = verdicts.filter(({ unit, measured }) => unit === '× CUB' && measured !== null);
if (rates.length === 0) {
  console.error(`${path} has no rate beside CUB's. Run gridlaunch targets --json where there is nvcc.`);
  process.exit(1);
}

const place = { y: 'what', fx: 'log2Length' };
const chart = Plot.plot({
  document: parseHTML('<html></html>').document,
  width: 880,
  marginLeft: 190,
  style: { background: 'white', color: 'black', fontSize: '12px' },
  x: {
    type: 'log',
    ticks: [0.5, 1, 2, 5, 20],
    tickFormat: String,
    domain: [0.3, 60],
    label: 'Rate as a multiple of CUB’s. A tick is the target, and red misses it.',
    labelAnchor: 'center',
    labelArrow: 'none',
  },
  y: { domain: [...new Set(rates.map(({ what }) => what))], label: null },
  fx: { label: null, tickFormat: (log2Length) => `2^${log2Length} items` },
  marginBottom: 44,
  marks: [
    Plot.ruleX([1], { stroke: '#999' }),
    Plot.barX(rates, { ...place, x1: 0.3, x2: 'measured', fill: ({ met }) => (met ? '#7aa6d9' : '#e8806f') }),
    Plot.tickX(rates, { ...place, x: 'target' }),
    Plot.text(rates, {
      ...place,
      x: ({ measured, target }) => Math.max(1, measured, target),
      text: ({ measured }) => measured.toPrecision(3),
      textAnchor: 'start',
      dx: 5,
    }),
  ],
});
chart.querySelector('style').outerHTML = '<title>The rate of each algorithm as a multiple of CUB’s</title>';
chart.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
writeFileSync(new URL('../docs/performance.svg', import.meta.url), `${chart.outerHTML}\n`);
