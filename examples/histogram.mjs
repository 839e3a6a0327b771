// Bins between the least and the greatest sample, and the channels of RGBA pixels.
import { createContext, f32, u8 } from '@gridlaunch/launch-core';
import { histogramEven, histogramRange, minMax } from '@gridlaunch/primitives';

const gpu = await createContext();
const samples = gpu.upload(f32, [1, 2, 2.5, 9, 4]);
const bounds = minMax(samples);
const even = { bins: 4, lower: bounds.field('min'), upper: bounds.field('max'), includeUpper: true };
console.log((await histogramEven(samples, even).read()).join()); // 3,1,0,1

const pixels = gpu.upload(u8, [255, 0, 0, 255, 200, 130, 0, 255]);
const [red, green] = histogramRange(pixels, [0, 128, 256], { channels: 4 });
console.log((await red.read()).join(), (await green.read()).join()); // 0,2 1,1
gpu.dispose();
