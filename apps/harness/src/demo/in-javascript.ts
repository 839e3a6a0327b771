import {
  type Analysis,
  DELAY_BINS,
  type Flights,
  LATE_MINUTES,
  PERCENTS,
  type Ranking,
  rankOf,
  WORST_AIRPORTS,
} from './flights.ts';

interface Group {
  readonly code: string;
  delay: number;
  flights: number;
}

function add(group: Group, delay: number): void {
  group.delay += delay;
  group.flights++;
}

function rank(groups: readonly Group[]): Ranking {
  const origins = groups.filter(({ flights }) => flights > 0);
  return { origins: origins.length, airports: origins.sort((a, b) => b.delay - a.delay).slice(0, WORST_AIRPORTS) };
}

export function analyzeInJavaScript({ delay, origin, airports }: Flights): Analysis {
  const groups = (): Group[] => airports.map((code) => ({ code, delay: 0, flights: 0 }));
  const [all, late] = [groups(), groups()];
  const { bins, lower, upper } = DELAY_BINS;
  const delayCounts = Array.from({ length: bins }, () => 0);
  for (let flight = 0; flight < delay.length; flight++) {
    const [minutes, airport] = [delay[flight] as number, origin[flight] as number];
    add(all[airport] as Group, minutes);
    if (minutes <= LATE_MINUTES) continue;
    add(late[airport] as Group, minutes);
    if (minutes < upper) (delayCounts[Math.floor(((minutes - lower) * bins) / (upper - lower))] as number)++;
  }
  const sorted = delay.toSorted();
  return {
    totalDelay: all.reduce((total, group) => total + group.delay, 0),
    percentiles: PERCENTS.map((percent) => ({ percent, delay: sorted[rankOf(percent, sorted.length)] as number })),
    ...rank(all),
    late: { flights: late.reduce((total, group) => total + group.flights, 0), ...rank(late), delayCounts },
  };
}
