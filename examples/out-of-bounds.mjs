// This program has a bug, which docs/debugging.md tracks down. The last line should print 0,1,1,1,1.
import '@gridlaunch/debug-levels/register';
import { createContext, defineKernel, i32, input, output } from '@gridlaunch/launch-core';

const slope = defineKernel({
  name: 'slope',
  params: { row: input(i32), steps: output(i32) },
  code: `fn main(t: Thread) {
  let before = max(t.index - 1, 0);
  steps[t.index] = row[t.index] - row[before];
}`,
});

const gpu = await createContext();
const image = gpu.upload(i32, [89, 90, 91, 92, 93, 10, 11, 12, 13, 14]);
const steps = gpu.alloc(i32, 5);
gpu.launch(slope, { items: 5 }, { row: image.subarray(5, 10), steps });
console.log((await steps.read()).join()); // -4,1,1,1,1
gpu.dispose();
