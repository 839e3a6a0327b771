// Where the three best scores are.
import { createContext, f32 } from '@gridlaunch/launch-core';
import { counting, topK, topKPairs } from '@gridlaunch/primitives';

const gpu = await createContext();
const scores = gpu.upload(f32, [0.2, 0.9, 0.1, 0.9, 0.5]);
console.log((await topKPairs(scores, counting(gpu, scores.length), 3).values.read()).join()); // 1,3,4
console.log((await topK(scores, 9, { smallest: true }).read()).length); // 5
gpu.dispose();
