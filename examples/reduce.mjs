// Reductions give a scalar on the device.
import { createContext, f32, i64, u32, wgsl } from '@gridlaunch/launch-core';
import { argMin, countIf, sum } from '@gridlaunch/primitives';

const gpu = await createContext();
const temperatures = gpu.upload(f32, [12.5, Number.NaN, -3, 7, -3]);
console.log(await argMin(temperatures).read()); // { index: 2, value: -3 }
console.log(await countIf(temperatures, wgsl`x < ${f32(0)}`).read()); // 2
console.log(await sum(gpu.upload(u32, [4e9, 4e9]), { as: i64 }).read()); // 8000000000n
gpu.dispose();
