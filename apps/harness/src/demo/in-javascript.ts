import { type Analysis, analysisOf, DELAY_BINS, type Flights, FRACTIONS, LATE_MINUTES } from './flights.ts';

export function analyzeInJavaScript({ delay, origin, airports }: Flights): Analysis {
  const totals = (): Record<'flights' | 'delay', Float64Array> => ({
    flights: new Float64Array(airports.length),
    delay: new Float64Array(airports.length),
  });
  const [all, late] = [totals(), totals()];
  const { bins, lower, upper } = DELAY_BINS;
  const delayCounts = new Uint32Array(bins);
  for (let flight = 0; flight < delay.length; flight++) {
    const [minutes, airport] = [delay[flight] as number, origin[flight] as number];
    (all.flights[airport] as number)++;
    (all.delay[airport] as number) += minutes;
    if (minutes <= LATE_MINUTES) continue;
    (late.flights[airport] as number)++;
    (late.delay[airport] as number) += minutes;
    if (minutes < upper) (delayCounts[Math.floor(((minutes - lower) * bins) / (upper - lower))] as number)++;
  }
  const sorted = delay.toSorted();
  const percentiles = FRACTIONS.map((fraction) => sorted[Math.floor(fraction * (sorted.length - 1))] as number);
  return analysisOf({
    codes: airports,
    ...all,
    lateFlights: late.flights,
    lateDelay: late.delay,
    percentiles,
    delayCounts,
  });
}
