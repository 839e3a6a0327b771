import { atomic, type Context, defineKernel, i32, i64, input, u32 } from '@gridlaunch/launch-core';
import { argsort, countIf, inclusiveSum, sort, sortPairs, sum } from '@gridlaunch/primitives';
import { type Analysis, type Flights, PERCENTS, rankOf } from './flights.ts';

// Sorted by airport, each airport's flights are one run. Its totals are the running totals at the run's end less
// those before its start.
const totalRuns = defineKernel({
  name: 'totalRuns',
  params: { airport: input(u32), running: input(i32), delays: atomic(i32), flights: atomic(u32) },
  code: /* wgsl */ `
    fn main(t: Thread) {
      let next = t.index + 1;
      let isLast = next == countOf(airport);
      if (!isLast && airport[next] == airport[t.index]) { return; }
      atomicAdd(&delays[airport[t.index]], running[t.index]);
      atomicAdd(&flights[airport[t.index]], next);
      if (isLast) { return; }
      atomicSub(&delays[airport[next]], running[t.index]);
      atomicSub(&flights[airport[next]], next);
    }`,
});

export interface GpuRun {
  readonly analysis: Analysis;
  readonly bytesUp: number;
  readonly bytesDown: number;
}

/** One chain from upload to read-back, with one wait at its end. */
export function analyzeOnGpu(gpu: Context, host: Flights): Promise<GpuRun> {
  return gpu.scope(async () => {
    const [delay, origin] = [gpu.upload(host.delay), gpu.upload(host.origin)];
    const sorted = sort(delay);

    const byAirport = sortPairs(origin, delay, { endBit: 32 - Math.clz32(host.airports.length - 1) });
    const [delays, flights] = [gpu.alloc(i32, host.airports.length), gpu.alloc(u32, host.airports.length)];
    gpu.launch(
      totalRuns,
      { items: delay.length },
      { airport: byAirport.keys, running: inclusiveSum(byAirport.values), delays, flights },
    );

    const [totalDelay, origins, percentiles, order, delayOf, flightsOf] = await Promise.all([
      sum(delay, { as: i64 }).read(),
      countIf(flights, 'x > 0').read(),
      Promise.all(PERCENTS.map((percent) => sorted.scalarAt(rankOf(percent, sorted.length)).read())),
      argsort(delays, { descending: true }).read(),
      delays.read(),
      flights.read(),
    ]);
    const analysis = {
      totalDelay: Number(totalDelay),
      origins,
      percentiles: PERCENTS.map((percent, index) => ({ percent, delay: percentiles[index] as number })),
      airports: Array.from(order, (at) => ({
        code: host.airports[at] as string,
        delay: delayOf[at] as number,
        flights: flightsOf[at] as number,
      })),
    };
    const bytesDown =
      i64.size +
      u32.size +
      percentiles.length * i32.size +
      order.byteLength +
      delayOf.byteLength +
      flightsOf.byteLength;
    return { analysis, bytesUp: host.delay.byteLength + host.origin.byteLength, bytesDown };
  });
}
