import { type Context, i32, u32, wgsl } from '@gridlaunch/launch-core';
import { aggregate, groupBy, histogramEven, mapped, quantiles } from '@gridlaunch/primitives';
import { type Analysis, analysisOf, DELAY_BINS, type Flights, FRACTIONS, LATE_MINUTES } from './flights.ts';

export interface GpuRun {
  readonly analysis: Analysis;
  readonly bytesUp: number;
  readonly bytesDown: number;
}

const bytesOf = (arrays: readonly ArrayBufferView[]): number => arrays.reduce((all, each) => all + each.byteLength, 0);

/** Three calls, from upload to read-back, with one wait at the end. */
export function analyzeOnGpu(gpu: Context, flights: Flights): Promise<GpuRun> {
  return gpu.scope(async () => {
    const [delay, origin] = [gpu.upload(flights.delay), gpu.upload(flights.origin)];
    const isLate = mapped(delay, u32, wgsl`u32(x > ${i32(LATE_MINUTES)})`);
    const byOrigin = groupBy(
      origin,
      {
        flights: aggregate.count(),
        delay: aggregate.sum(delay),
        lateFlights: aggregate.count({ where: isLate }),
        lateDelay: aggregate.sum(delay, { where: isLate }),
      },
      { maxGroups: flights.airports.length },
    );
    const [{ keys, values }, percentiles, delayCounts] = await Promise.all([
      byOrigin.read(),
      quantiles(delay, FRACTIONS).read(),
      histogramEven(delay, { ...DELAY_BINS, where: isLate }).read(),
    ]);
    const codes = Array.from(keys, (key) => flights.airports[key] as string);
    return {
      analysis: analysisOf({ codes, ...values, percentiles, delayCounts }),
      bytesUp: bytesOf([flights.delay, flights.origin]),
      bytesDown: bytesOf([keys, ...Object.values(values), percentiles, delayCounts]),
    };
  });
}
