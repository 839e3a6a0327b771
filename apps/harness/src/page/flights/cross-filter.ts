import { type Context, type DeviceArray, type I32, i32, i64, type U32, wgsl } from '@gridlaunch/launch-core';
import { histogramEven, mapped, sum, transform, type View, zipped } from '@gridlaunch/primitives';
import type { Column, FlightColumns } from '../../demo/read-flights.ts';
import { byDimension, DIMENSIONS, type DimensionName, type Filter, NAMES, type Selection } from './dimensions.ts';

const BUSIEST_AIRPORTS = 8;

/** Keeps the flights on the device. A filter reads them all again, and only its counts come back. */
export class CrossFilter {
  readonly #airports: readonly string[];
  readonly #origin: DeviceArray<U32>;
  readonly #delay: DeviceArray<I32>;
  readonly #bins: Record<DimensionName, DeviceArray<I32>>;

  constructor(
    private readonly gpu: Context,
    { airports, origin, delay, distance, date }: FlightColumns<Column>,
  ) {
    const values = { delay, distance, time: date.map((minutes) => minutes % (24 * 60)) };
    this.#airports = airports;
    this.#origin = gpu.upload(origin);
    this.#delay = gpu.upload(delay);
    this.#bins = byDimension((name) => {
      const { lower, step, bins } = DIMENSIONS[name];
      using column = gpu.upload(values[name]);
      return transform(column, i32, wgsl`clamp((x - ${i32(lower)}) / ${i32(step)}, 0, ${i32(bins - 1)})`);
    });
  }

  select(filter: Filter): Promise<Selection> {
    return this.gpu.scope(async () => {
      const airportCount = this.#airports.length;
      const histograms = NAMES.map((name) => {
        const { bins } = DIMENSIONS[name];
        const passing = this.#where({ ...filter, [name]: [0, bins] }, this.#bins[name], -1);
        return histogramEven(passing, { bins, lower: 0, upper: bins }).read();
      });
      const origins = this.#where(filter, this.#origin.reinterpret(i32), -1);
      const perAirport = histogramEven(origins, { bins: airportCount, lower: 0, upper: airportCount });
      const [counts, departures, totalDelay] = await Promise.all([
        Promise.all(histograms),
        perAirport.read(),
        sum(this.#where(filter, this.#delay, 0), { as: i64 }).read(),
      ]);
      const airports = this.#airports
        .map((code, index) => ({ code, flights: departures[index] as number }))
        .filter(({ flights }) => flights > 0)
        .sort((a, b) => b.flights - a.flights);
      return {
        flights: airports.reduce((total, { flights }) => total + flights, 0),
        totalDelay: Number(totalDelay),
        histograms: byDimension((name) => Array.from(counts[NAMES.indexOf(name)] as Uint32Array)),
        airports: airports.slice(0, BUSIEST_AIRPORTS),
      };
    });
  }

  /**
   * A view of the column that shows `otherwise` for the flights that fail the filter. The ranges are passed as values,
   * so a new filter compiles nothing.
   */
  #where(filter: Filter, value: DeviceArray<I32>, otherwise: number): View<I32> {
    const tests = NAMES.map((name) => {
      const [bin, [begin, end]] = [wgsl.raw(`x.${name}`), filter[name]];
      return wgsl`${bin} >= ${i32(begin)} && ${bin} < ${i32(end)}`;
    });
    const passes = tests.reduce((all, test) => wgsl`${all} && ${test}`);
    return mapped(zipped({ ...this.#bins, value }), i32, wgsl`select(${i32(otherwise)}, x.value, ${passes})`);
  }
}
