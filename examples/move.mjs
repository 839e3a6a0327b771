// SAXPY in place, and a permutation there and back.
import { createContext, f32, u32, wgsl } from '@gridlaunch/launch-core';
import { adjacentDifference, fill, gather, scatter, transform, zipped } from '@gridlaunch/primitives';

const gpu = await createContext();
const [x, y] = [gpu.upload(f32, [1, 2, 3]), fill(gpu.alloc(f32, 3), 10)];
transform(zipped({ x, y }), f32, wgsl`${f32(2)} * x.x + x.y`, { out: y });
console.log((await adjacentDifference(y).read()).join()); // 12,2,2

const order = gpu.upload(u32, [2, 0, 1]);
const moved = gather(y, order);
console.log((await moved.read()).join()); // 16,12,14
console.log((await scatter(moved, order, x).read()).join()); // 12,14,16
gpu.dispose();
