// Many binary searches at once.
import { createContext, u32 } from '@gridlaunch/launch-core';
import { equal, findIf, lowerBound, upperBound } from '@gridlaunch/primitives';

const gpu = await createContext();
const [sorted, needles] = [gpu.upload(u32, [1, 3, 3, 8]), gpu.upload(u32, [3, 9])];
console.log((await lowerBound(sorted, needles).read()).join()); // 1,4
console.log((await upperBound(sorted, needles).read()).join()); // 3,4
console.log(await findIf(sorted, 'x % 2 == 0').read(), await equal(sorted, sorted).read()); // 3 1
gpu.dispose();
