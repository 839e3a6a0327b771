// Writes strikes.arrow, from the FAA Wildlife Strike Database (a public-domain work of the U.S. government), as the
// package vega-datasets has it in birdstrikes.csv. Only four columns are kept, and no value is changed.
import { readFileSync, writeFileSync } from 'node:fs';
import {
  Dictionary,
  Float64,
  Int8,
  Table,
  TimestampMillisecond,
  tableToIPC,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';

const csv = new URL('../../apps/harness/node_modules/vega-datasets/data/birdstrikes.csv', import.meta.url);
const [names, ...rows] = readFileSync(csv, 'utf8')
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(','));
const column = (name, type, parse) =>
  vectorFromArray(
    rows.map((row) => parse(row[names.indexOf(name)])),
    type,
  );
const strings = (name) => column(name, new Dictionary(new Utf8(), new Int8()), String);
const table = new Table({
  date: column('Flight Date', new TimestampMillisecond(), Date.parse),
  species: strings('Wildlife Species'),
  light: strings('Time of day'),
  cost: column('Cost Total $', new Float64(), Number),
});
writeFileSync(new URL('strikes.arrow', import.meta.url), tableToIPC(table, 'file'));
