// Sorting structs by two fields, and merging.
import { createContext, f32, struct, u32 } from '@gridlaunch/launch-core';
import { isSorted, merge, mergeSort } from '@gridlaunch/primitives';

const gpu = await createContext();
const Runner = struct({ laps: u32, seconds: f32 });
const runners = gpu.upload(Runner, [
  { laps: 9, seconds: 50 },
  { laps: 10, seconds: 62 },
  { laps: 10, seconds: 61 },
]);
const ranked = mergeSort(runners, 'a.laps > b.laps || (a.laps == b.laps && a.seconds < b.seconds)');
console.log((await ranked.read()).map(({ seconds }) => seconds).join()); // 61,62,50

const both = merge(gpu.upload(u32, [1, 4, 6]), gpu.upload(u32, [2, 4]));
console.log((await both.read()).join(), await isSorted(both).read()); // 1,2,4,4,6 1
gpu.dispose();
