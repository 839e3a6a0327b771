// The documents that have both words, either word, or only the first.
import { createContext, u32 } from '@gridlaunch/launch-core';
import { setDifference, setIntersection, setUnion } from '@gridlaunch/primitives';

const gpu = await createContext();
const [cats, dogs] = [gpu.upload(u32, [1, 2, 5, 8]), gpu.upload(u32, [2, 3, 8])];
console.log((await setIntersection(cats, dogs).read()).join()); // 2,8
console.log((await setUnion(cats, dogs).read()).join()); // 1,2,3,5,8
console.log((await setDifference(cats, dogs).read()).join()); // 1,5
gpu.dispose();
