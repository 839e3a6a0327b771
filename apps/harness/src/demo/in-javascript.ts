import { type Analysis, type Flights, PERCENTS, rankOf } from './flights.ts';

export function analyzeInJavaScript({ delay, origin, airports }: Flights): Analysis {
  const groups = airports.map((code) => ({ code, delay: 0, flights: 0 }));
  let totalDelay = 0;
  for (let flight = 0; flight < delay.length; flight++) {
    const group = groups[origin[flight] as number] as (typeof groups)[number];
    group.delay += delay[flight] as number;
    group.flights++;
    totalDelay += delay[flight] as number;
  }
  const sorted = delay.toSorted();
  return {
    totalDelay,
    origins: groups.filter(({ flights }) => flights > 0).length,
    percentiles: PERCENTS.map((percent) => ({ percent, delay: sorted[rankOf(percent, sorted.length)] as number })),
    airports: groups.sort((a, b) => b.delay - a.delay),
  };
}
