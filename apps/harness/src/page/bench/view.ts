import * as Plot from '@observablehq/plot';
import { cellIn, type Row, rateOf } from '../../bench/algorithms.ts';
import { byId, type Child, element, responsive, tableParts, tell } from '../dom.ts';
import type { BenchNews, LeftOut } from './worker.ts';

/** Seven colours and six symbols, so that no two workloads have both alike. */
const COLOURS = [1, 2, 3, 4, 5, 6, 7].map((index) => `var(--series-${index})`);
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'wye'];

export function powerOfTwo(exponent: number): string {
  return `2${Array.from(`${exponent}`, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]).join('')}`;
}

function chart(workloads: string[], sizes: number[], rows: readonly Row[], width: number): Element {
  const points = rows.map((row) => ({ ...row, rate: rateOf(row.log2Length, row.milliseconds) }));
  const place = { x: 'log2Length', y: 'rate' };
  const title = ({ workload, log2Length, rate }: (typeof points)[number]): string =>
    `${workload} at ${powerOfTwo(log2Length)}\n${rate} G items/s`;
  return Plot.plot({
    width,
    height: Math.min(400, Math.max(280, width / 2)),
    marginLeft: 56,
    marginTop: 32,
    marginBottom: 44,
    style: { fontSize: '12px' },
    ariaLabel: 'Throughput against size. The table after it has the same figures.',
    x: {
      label: 'Items',
      domain: [Math.min(...sizes) - 0.3, Math.max(...sizes) + 0.3],
      ticks: sizes,
      tickFormat: powerOfTwo,
    },
    y: { label: 'G items/s', type: 'log', grid: true, nice: true, ticks: 5, tickFormat: '~r' },
    color: { domain: workloads, range: COLOURS },
    symbol: { domain: workloads, range: SYMBOLS, legend: true },
    marks: [
      Plot.line(points, { ...place, z: 'workload', stroke: 'workload', strokeWidth: 2 }),
      Plot.dot(points, { ...place, fill: 'workload', symbol: 'workload', r: 4 }),
      Plot.tip(points, Plot.pointer({ ...place, title })),
    ],
  });
}

function cellOf(row: Row | undefined): Child {
  if (!row) return element('span', { class: 'zero' }, '–');
  if (row.problem) return element('span', { class: 'failed' }, 'wrong');
  return row.milliseconds > 0 ? `${rateOf(row.log2Length, row.milliseconds)}` : 'too brief';
}

const TOO_BRIEF = "this browser's timer is too coarse for it, even many times over. Choose more items";

/** One line for each workload and reason. */
function linesAbout(leftOut: readonly LeftOut[]): string[] {
  const lines = leftOut.map(({ workload, reason }) => {
    const alike = leftOut.filter((each) => each.workload === workload && each.reason === reason);
    return `${workload} is left out at ${alike.map(({ log2Length }) => powerOfTwo(log2Length)).join(', ')}: ${reason}.\n`;
  });
  return [...new Set(lines)];
}

/** Gives a function that shows what has been measured so far. */
export function benchView(): (news: BenchNews) => void {
  const draw = responsive(byId('bench-chart'));
  return ({ cells, leftOut, rows }) => {
    const wanted = [...cells, ...leftOut];
    const workloads = [...new Set(wanted.map(({ workload }) => workload))];
    const sizes = [...new Set(wanted.map(({ log2Length }) => log2Length))].sort((a, b) => a - b);
    // A wrong result has no rate, and nor has a time that the browser rounded to zero.
    const rated = rows.filter(({ problem, milliseconds }) => !problem && milliseconds > 0);
    const unrated = rows.filter(({ milliseconds }) => milliseconds === 0).map((row) => ({ ...row, reason: TOO_BRIEF }));
    tell('bench-left-out', ...linesAbout([...leftOut, ...unrated]));
    byId('bench-idle').hidden = true;
    byId('bench-results').hidden = false;
    byId('bench-figures').hidden = rows.length === 0;
    byId('bench-chart').hidden = rated.length === 0;
    if (rated.length > 0) draw((width) => chart(workloads, sizes, rated, width));
    const lines = workloads.map((workload) => [
      workload,
      ...sizes.map((log2Length) => cellOf(cellIn(rows, { workload, log2Length }))),
    ]);
    byId('bench-table').replaceChildren(...tableParts(['G items/s', ...sizes.map(powerOfTwo)], lines));
    const wrong = rows.filter(({ problem }) => problem);
    tell('bench-wrong', ...wrong.map((row) => `${row.workload} at ${powerOfTwo(row.log2Length)}: ${row.problem}.\n`));
  };
}
