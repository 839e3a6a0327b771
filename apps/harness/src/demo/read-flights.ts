import { type AsyncBuffer, parquetMetadataAsync, parquetRead } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf } from '../command.ts';
import { DATA_FILE, type Flights } from './flights.ts';

/** `delay` is in minutes, `distance` in miles, and `date` in minutes of local time since 1970. */
export type Column = 'delay' | 'distance' | 'date';

export type FlightColumns<C extends Column> = Omit<Flights, 'delay'> & Readonly<Record<C, Int32Array<ArrayBuffer>>>;

/** Reads the origins, and those columns. */
export function readFlights<C extends Column>(file: AsyncBuffer, columns: readonly C[]): Promise<FlightColumns<C>> {
  return decode(file, columns).catch((cause) => {
    throw new Error(`${DATA_FILE} could not be read (${messageOf(cause)}). Install vega-datasets again.`, { cause });
  });
}

async function decode<C extends Column>(file: AsyncBuffer, columns: readonly C[]): Promise<FlightColumns<C>> {
  const metadata = await parquetMetadataAsync(file);
  const length = Number(metadata.num_rows);
  const numbers = Object.fromEntries(columns.map((name) => [name, new Int32Array(length)]));
  const origin = new Uint32Array(length);
  const codes = new Map<string, number>();
  const codeOf = (airport: string): number => codes.get(airport) ?? codes.set(airport, codes.size).size - 1;
  await parquetRead({
    file,
    metadata,
    compressors,
    columns: [...columns, 'origin'],
    parsers: { timestampFromMicroseconds: (microseconds) => Number(microseconds) / 60e6 },
    onChunk({ columnName, columnData, rowStart }) {
      const column = numbers[columnName];
      for (let row = 0; row < columnData.length; row++) {
        if (column) column[rowStart + row] = Number(columnData[row]);
        else origin[rowStart + row] = codeOf(columnData[row]);
      }
    },
  });
  return { ...(numbers as Record<C, Int32Array<ArrayBuffer>>), origin, airports: [...codes.keys()] };
}
