// The same analysis with Arquero, a library that a web developer would use in place of a GPU.
import type * as Arquero from 'arquero';
import { type Analysis, analysisOf, DELAY_BINS, type Flights, FRACTIONS, LATE_MINUTES } from './flights.ts';

function analyze({ op, table }: typeof Arquero, { delay, origin, airports }: Flights): Analysis {
  const all = table({ delay, origin });
  const late = all.filter(`d.delay > ${LATE_MINUTES}`);
  const byOrigin = (rows: typeof all): Record<'flights' | 'delay', number[]> => {
    const totals = { flights: airports.map(() => 0), delay: airports.map(() => 0) };
    const groups = rows.groupby('origin').rollup({ flights: op.count(), delay: op.sum('delay') });
    for (const group of groups.objects() as Record<'origin' | 'flights' | 'delay', number>[]) {
      totals.flights[group.origin] = group.flights;
      totals.delay[group.origin] = group.delay;
    }
    return totals;
  };
  const wanted = Object.fromEntries(FRACTIONS.map((fraction, at) => [`q${at}`, op.quantile('delay', fraction)]));
  const { bins, lower, upper } = DELAY_BINS;
  const binned = late.groupby({ bin: `op.floor((d.delay - ${lower}) * ${bins} / ${upper - lower})` }).count();
  const counts = binned.objects() as Record<'bin' | 'count', number>[];
  const { flights: lateFlights, delay: lateDelay } = byOrigin(late);
  return analysisOf({
    codes: airports,
    ...byOrigin(all),
    lateFlights,
    lateDelay,
    percentiles: Object.values(all.rollup(wanted).object()),
    delayCounts: Array.from({ length: bins }, (_, at) => counts.find(({ bin }) => bin === at)?.count ?? 0),
  });
}

/** An install leaves Arquero out, and the demo then does without it. */
export async function openArquero(): Promise<((flights: Flights) => Analysis) | undefined> {
  try {
    const arquero = await import('arquero');
    return (flights) => analyze(arquero, flights);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    console.error('Arquero is not installed. To time it, run: npm install arquero');
    return undefined;
  }
}
