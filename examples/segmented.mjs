// Three ragged rows, of which the second is empty.
import { createContext, i32, u32 } from '@gridlaunch/launch-core';
import { ops, segmentedReduce, segmentedSort, segmentedTopK } from '@gridlaunch/primitives';

const gpu = await createContext();
const [items, rows] = [gpu.upload(i32, [5, 1, 3, 9, 2]), gpu.upload(u32, [0, 3, 3, 5])];
console.log((await segmentedReduce(items, rows, ops.sum).read()).join()); // 9,0,11
console.log((await segmentedSort(items, rows).read()).join()); // 1,3,5,2,9
console.log((await segmentedTopK(items, rows, 1).read()).join()); // 5,-2147483648,9
gpu.dispose();
