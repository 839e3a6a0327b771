// Offsets from lengths, and the best score so far of each player.
import { createContext, i32, u32 } from '@gridlaunch/launch-core';
import { exclusiveSum, inclusiveScanByKey, ops } from '@gridlaunch/primitives';

const gpu = await createContext();
console.log((await exclusiveSum(gpu.upload(u32, [3, 0, 2, 4])).read()).join()); // 0,3,3,5

const [players, scores] = [gpu.upload(u32, [7, 7, 7, 2, 2]), gpu.upload(i32, [5, 3, 9, 4, 6])];
console.log((await inclusiveScanByKey(players, scores, ops.max).read()).join()); // 5,5,9,4,6
gpu.dispose();
