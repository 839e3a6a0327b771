// The Worker that holds the flights. Decoding the file takes seconds, which would freeze the page.
import { createContext } from '@gridlaunch/launch-core';
import { DATA_FILE } from '../../demo/flights.ts';
import { readFlights } from '../../demo/read-flights.ts';
import { answerWith, unreachable } from '../remote.ts';
import { CrossFilter } from './cross-filter.ts';
import type { Filter, Selection } from './dimensions.ts';

export interface FilterAnswer extends Selection {
  readonly rows: number;
  /** Wall-clock time from the filter to its counts. */
  readonly milliseconds: number;
}

async function load(tell: (step: string) => void): Promise<{ rows: number; crossFilter: CrossFilter }> {
  tell('Fetching the flights…');
  const refuse = (): Promise<never> => Promise.reject(unreachable('The flights'));
  const response = await fetch(DATA_FILE).catch(refuse);
  if (!response.ok) throw new Error(`${DATA_FILE} could not be fetched: the server answered ${response.status}.`);
  const file = await response.arrayBuffer().catch(refuse);
  tell('Decoding the flights…');
  const flights = await readFlights(file, ['delay', 'distance', 'date']);
  tell('Uploading the flights, and compiling kernels…');
  return { rows: flights.origin.length, crossFilter: new CrossFilter(await createContext(), flights) };
}

let loading: ReturnType<typeof load> | undefined;

answerWith<Filter, FilterAnswer, string>(async (filter, tell) => {
  loading ??= load(tell);
  const { rows, crossFilter } = await loading;
  const start = performance.now();
  const selection = await crossFilter.select(filter);
  return { ...selection, rows, milliseconds: performance.now() - start };
});
