// Flights from the U.S. Bureau of Transportation Statistics, as published in vega-datasets.
import { fileURLToPath } from 'node:url';
import { asyncBufferFromFile, parquetMetadataAsync, parquetRead } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

export interface Flights {
  /** In minutes; negative if early. */
  readonly delay: Int32Array<ArrayBuffer>;
  /** Indices into `airports`. */
  readonly origin: Uint32Array<ArrayBuffer>;
  readonly airports: readonly string[];
}

export interface Ranking {
  readonly origins: number;
  /** The few with the most delay, worst first. */
  readonly airports: readonly { readonly code: string; readonly delay: number; readonly flights: number }[];
}

/** What the demo computes, once on the GPU and once in JavaScript. */
export interface Analysis extends Ranking {
  readonly totalDelay: number;
  readonly percentiles: readonly { readonly percent: number; readonly delay: number }[];
  /** Of the flights that were more than `LATE_MINUTES` late. */
  readonly late: Ranking & { readonly flights: number; readonly delayCounts: readonly number[] };
}

export const LATE_MINUTES = 15;
export const WORST_AIRPORTS = 10;
/** Hours. */
export const DELAY_BINS = { bins: 6, lower: 0, upper: 360 };

export const PERCENTS = [5, 25, 50, 75, 95, 99];

/** Where a percentile stands in sorted order, by the nearest-rank rule. */
export function rankOf(percent: number, length: number): number {
  return Math.ceil((percent * length) / 100) - 1;
}

export async function readFlights(): Promise<Flights> {
  const file = await asyncBufferFromFile(fileURLToPath(new URL('flights-3m.parquet', import.meta.url)));
  const metadata = await parquetMetadataAsync(file);
  const length = Number(metadata.num_rows);
  const [delay, origin] = [new Int32Array(length), new Uint32Array(length)];
  const codes = new Map<string, number>();
  const codeOf = (airport: string): number => codes.get(airport) ?? codes.set(airport, codes.size).size - 1;
  await parquetRead({
    file,
    metadata,
    compressors,
    columns: ['delay', 'origin'],
    onChunk({ columnName, columnData, rowStart }) {
      for (let row = 0; row < columnData.length; row++) {
        if (columnName === 'delay') delay[rowStart + row] = Number(columnData[row]);
        else origin[rowStart + row] = codeOf(columnData[row]);
      }
    },
  });
  return { delay, origin, airports: [...codes.keys()] };
}
