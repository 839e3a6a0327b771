// From which states do flights run latest? Joins 3,000,000 flights to their airports, and ranks the states by mean delay.
// It needs the packages vega-datasets, hyparquet and hyparquet-compressors.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { createContext, u32, wgsl } from '@gridlaunch/launch-core';
import { aggregate, gather, groupBy, join, topKPairs } from '@gridlaunch/primitives';
import { asyncBufferFromFile, parquetRead } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';

const dataFile = (name) => fileURLToPath(new URL(`../data/${name}`, import.meta.resolve('vega-datasets')));

// A code of up to four letters fits in a word, so the two tables need no dictionary in common.
const wordOf = (code) => Number.parseInt(code, 36);
const codeOf = (word) => word.toString(36).toUpperCase();

async function readFlights(gpu) {
  const columns = { origin: new Uint32Array(3_000_000), delay: new Int32Array(3_000_000) };
  await parquetRead({
    file: await asyncBufferFromFile(dataFile('flights-3m.parquet')),
    compressors,
    columns: Object.keys(columns),
    onChunk({ columnName, columnData, rowStart }) {
      columns[columnName].set(Array.from(columnData, columnName === 'origin' ? wordOf : Number), rowStart);
    },
  });
  return { origin: gpu.upload(columns.origin), delay: gpu.upload(columns.delay) };
}

async function readAirports(gpu) {
  const [, ...lines] = (await readFile(dataFile('airports.csv'), 'utf8')).trim().split('\n');
  // Names may have commas in them, so the state is counted from the end.
  const column = (place) => Uint32Array.from(lines, (line) => wordOf(line.split(',').at(place)));
  return { code: gpu.upload(u32, column(0)), state: gpu.upload(u32, column(-4)) };
}

const gpu = await createContext();
const [flights, airports] = await Promise.all([readFlights(gpu), readAirports(gpu)]);

const pairs = join(flights.origin, airports.code);
const delay = gather(flights.delay, pairs.left);
const { keys: state, values } = groupBy(
  gather(airports.state, pairs.right),
  { flights: aggregate.count(), delay: aggregate.mean(delay) },
  // The file has NA for an airport whose state is not known.
  { where: wgsl`x != ${u32(wordOf('NA'))}` },
);
const worst = await topKPairs(values.delay, { state, flights: values.flights }, 3).read();

console.log(Array.from(worst.values.state, codeOf).join()); // WY,CO,ME
console.log(Array.from(worst.keys, (minutes) => minutes.toFixed(2)).join()); // 12.62,10.63,10.04
console.log(worst.values.flights.join()); // 446,74465,6088
gpu.dispose();
