// A kernel of your own, and what happens when one is wrong.
import { createContext, defineKernel, f32, inout, input } from '@gridlaunch/launch-core';

const params = { a: f32, x: input(f32), y: inout(f32) };
const saxpy = defineKernel({
  name: 'saxpy',
  params,
  code: /* wgsl */ `fn main(t: Thread) { y[t.index] += a * x[t.index]; }`,
});
const misspelt = defineKernel({
  name: 'misspelt',
  params,
  code: /* wgsl */ `fn main(t: Thread) { y[t.index] += alpha * x[t.index]; }`,
});

const gpu = await createContext();
const x = gpu.upload(Float32Array.of(1, 2, 3));
const [y, z] = [gpu.alloc(f32, 3), gpu.alloc(f32, 3)];
gpu.launch(misspelt, { items: 3 }, { a: 2, x, y: z });
gpu.launch(saxpy, { items: 3 }, { a: 2, x, y });

const [good, bad] = await Promise.allSettled([y.read(), z.read()]);
console.log(good.value.join()); // 2,4,6
console.log(bad.reason.code, bad.reason.location.column); // compile-failed 36
gpu.dispose();
