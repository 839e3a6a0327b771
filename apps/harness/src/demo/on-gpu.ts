import { type Context, type I32, i32, i64, type U32, u32, vec, wgsl } from '@gridlaunch/launch-core';
import {
  histogramEven,
  type Input,
  mapped,
  ops,
  reduceByKey,
  selectIf,
  sort,
  sortPairs,
  sum,
  topKPairs,
  zipped,
} from '@gridlaunch/primitives';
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

export interface GpuRun {
  readonly analysis: Analysis;
  readonly bytesUp: number;
  readonly bytesDown: number;
}

/** Minutes of delay, and flights. */
const Totals = vec(i32, 2);

/** Reads a result, and counts what that transfers. */
type Read = <R>(data: {
  read(): Promise<R>;
  readonly type: { readonly stride: number };
  readonly length?: number;
  readonly capacity?: number;
}) => Promise<R>;

/** Sorts by airport, reduces by key and takes the top few. All is enqueued before the first `await`. */
async function rankAirports(
  origin: Input<U32>,
  delay: Input<I32>,
  codes: readonly string[],
  read: Read,
): Promise<Ranking> {
  const byAirport = sortPairs(origin, delay, { endBit: 32 - Math.clz32(codes.length - 1) });
  const { keys: airport, values: totals } = reduceByKey(
    byAirport.keys,
    mapped(byAirport.values, Totals, 'vec2(x, 1)'),
    ops.sum,
  );
  const worst = topKPairs(mapped(totals, i32, 'x[0]'), zipped({ airport, totals }), WORST_AIRPORTS);
  const [origins, rows] = await Promise.all([read(airport.count), read(worst.values)]);
  return {
    origins,
    airports: rows.map((row) => ({ code: codes[row.airport] as string, delay: row.totals[0], flights: row.totals[1] })),
  };
}

/** One chain from upload to read-back, with one wait at its end. No length is read back on the way. */
export function analyzeOnGpu(gpu: Context, host: Flights): Promise<GpuRun> {
  let bytesDown = 0;
  const read: Read = (data) => {
    bytesDown += data.type.stride * (data.length ?? data.capacity ?? 1) + (data.capacity === undefined ? 0 : u32.size);
    return data.read();
  };
  return gpu.scope(async () => {
    const [delay, origin] = [gpu.upload(host.delay), gpu.upload(host.origin)];
    const sorted = sort(delay);
    const late = selectIf(zipped({ origin, delay }), wgsl`x.delay > ${i32(LATE_MINUTES)}`);
    const lateDelay = mapped(late, i32, 'x.delay');

    const [totalDelay, percentiles, ranking, lateFlights, lateRanking, delayCounts] = await Promise.all([
      read(sum(delay, { as: i64 })),
      Promise.all(PERCENTS.map((percent) => read(sorted.scalarAt(rankOf(percent, sorted.length))))),
      rankAirports(origin, delay, host.airports, read),
      read(late.count),
      rankAirports(mapped(late, u32, 'x.origin'), lateDelay, host.airports, read),
      read(histogramEven(lateDelay, DELAY_BINS)),
    ]);
    const analysis = {
      totalDelay: Number(totalDelay),
      percentiles: PERCENTS.map((percent, index) => ({ percent, delay: percentiles[index] as number })),
      ...ranking,
      late: { flights: lateFlights, ...lateRanking, delayCounts: Array.from(delayCounts) },
    };
    return { analysis, bytesUp: host.delay.byteLength + host.origin.byteLength, bytesDown };
  });
}
