// Keys alone, their order, and keys with values.
import { createContext, f32, f64, u32 } from '@gridlaunch/launch-core';
import { argsort, sort, sortPairs } from '@gridlaunch/primitives';

const gpu = await createContext();
const depths = gpu.upload(f32, [2.5, -1, 0, -7]);
console.log((await sort(depths).read()).join()); // -7,-1,0,2.5
console.log((await argsort(depths, { descending: true }).read()).join()); // 0,2,1,3

const { values } = sortPairs(gpu.upload(u32, [2, 1, 2, 1]), gpu.upload(f64, [0.1, 0.2, 0.3, 0.4]), { endBit: 2 });
console.log((await values.read()).join()); // 0.2,0.4,0.1,0.3
gpu.dispose();
