import * as Plot from '@observablehq/plot';
import { grouped } from '../../table.ts';
import type { Selection } from './dimensions.ts';

export function airportChart(airports: Selection['airports'], width: number): Element {
  const bar = { x: 'flights', y: 'code' };
  return Plot.plot({
    width,
    height: 208,
    marginLeft: 44,
    marginRight: 60,
    marginTop: 8,
    marginBottom: 0,
    style: { fontSize: '11px' },
    ariaLabel: 'The airports with the most selected flights',
    x: { axis: null },
    y: { label: null, tickSize: 0, domain: airports.map(({ code }) => code) },
    marks: [
      Plot.barX(airports, { ...bar, fill: 'var(--accent)', insetTop: 2, insetBottom: 2 }),
      Plot.text(airports, { ...bar, text: ({ flights }) => grouped(flights), textAnchor: 'start', dx: 6 }),
    ],
  });
}
