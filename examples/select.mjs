// Selections keep their count on the device.
import { createContext, u32, wgsl } from '@gridlaunch/launch-core';
import { counting, partition, selectIf, unique } from '@gridlaunch/primitives';

const gpu = await createContext();
// The count lands where an indirect draw reads its number of instances.
const [visible, drawArgs] = [gpu.alloc(u32, 10), gpu.upload(u32, [6, 0, 0, 0])];
selectIf(counting(gpu, 10), wgsl`x % ${u32(3)} == 0`, { out: visible.take(drawArgs.scalarAt(1)) });
console.log((await drawArgs.read()).join()); // 6,4,0,0

const { selected, rejected } = partition(unique(gpu.upload(u32, [1, 1, 8, 3, 3, 2])), 'x % 2 == 0');
console.log((await selected.read()).join(), (await rejected.read()).join()); // 8,2 1,3
gpu.dispose();
