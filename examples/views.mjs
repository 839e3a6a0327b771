// A squared distance that reads each input once, with no temporary array.
import { createContext, f32 } from '@gridlaunch/launch-core';
import { copy, counting, mapped, reversed, strided, sum, zipped } from '@gridlaunch/primitives';

const gpu = await createContext();
const [x, y] = [gpu.upload(f32, [1, 2, 3]), gpu.upload(f32, [4, 0, 3])];
console.log(await sum(mapped(zipped({ x, y }), f32, '(x.x - x.y) * (x.x - x.y)')).read()); // 13
console.log((await copy(reversed(strided(counting(gpu, 10), 4))).read()).join()); // 8,4,0
gpu.dispose();
