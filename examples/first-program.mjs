import { createContext, defineKernel, i32, inout } from '@gridlaunch/launch-core';
import { sort, sum } from '@gridlaunch/primitives';

const scale = defineKernel({
  name: 'scale',
  params: { by: i32, x: inout(i32) },
  code: 'fn main(t: Thread) { x[t.index] *= by; }',
});

const gpu = await createContext();
const x = gpu.upload(Int32Array.of(3, -1, 2));
gpu.launch(scale, { items: x.length }, { by: 10, x });
console.log((await sort(x).read()).join()); // -10,20,30
console.log(await sum(x).read()); // 40
gpu.dispose();
