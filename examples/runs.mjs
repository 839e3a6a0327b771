// A group-by, and run lengths there and back.
import { createContext, f32, u32 } from '@gridlaunch/launch-core';
import { ops, reduceByKey, runLengthDecode, runLengthEncode, sortPairs } from '@gridlaunch/primitives';

const gpu = await createContext();
const sorted = sortPairs(gpu.upload(u32, [3, 1, 3, 1, 2]), gpu.upload(f32, [10, 1, 20, 2, 5]));
const { keys, values } = reduceByKey(sorted.keys, sorted.values, ops.sum);
console.log((await keys.read()).join(), (await values.read()).join()); // 1,2,3 3,5,30

const runs = runLengthEncode(sorted.keys);
console.log((await runs.counts.read()).join()); // 2,1,2
console.log((await runLengthDecode(runs.values, runs.counts, { capacity: 8 }).read()).join()); // 1,1,2,3,3
gpu.dispose();
