// Which animals cost aviation the most on weekend nights? The file's timestamps, doubles and strings go to the device as
// they are. The data is 10,000 reports from the FAA Wildlife Strike Database: see data/make-strikes.mjs.
import { readFile } from 'node:fs/promises';
import { createContext, u32, wgsl } from '@gridlaunch/launch-core';
import { columnsFromArrow, toArrow } from '@gridlaunch/launch-core/arrow';
import { max, ops, reduceByKey, selectIf, sortPairs, topKPairs } from '@gridlaunch/primitives';
import { tableFromIPC } from 'apache-arrow';

const table = tableFromIPC(await readFile(new URL('data/strikes.arrow', import.meta.url)));
const gpu = await createContext();
const { date, species, light, cost } = columnsFromArrow(gpu, table);

// A timestamp is an i64 of milliseconds. Day 0 was a Thursday, so here Saturday is 5 and Sunday is 6.
const isWeekendNight = wgsl`(x.date / 86400000 + 3) % 7 >= 5 && x.light == ${u32(light.dictionary.indexOf('Night'))}`;
const chosen = selectIf({ date, species: species.codes, light: light.codes, cost }, isWeekendNight);
const bySpecies = sortPairs(chosen.species, chosen.cost);
const totals = reduceByKey(bySpecies.keys, bySpecies.values, ops.sum);
const worst = topKPairs(totals.values, totals.keys, 3);

const names = await toArrow({ codes: worst.values, dictionary: species.dictionary });
console.log([...names].join()); // Canada goose,Unknown bird - medium,Unknown bird - large
console.log((await worst.keys.read()).join()); // 1105014,353024,328075
console.log(new Date(Number(await max(chosen.date).read())).toISOString().slice(0, 10)); // 2002-07-06
gpu.dispose();
