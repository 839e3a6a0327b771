// A kernel that sorts each tile of four, and adds up the tiles' greatest items.
import { createContext, defineKernel, f32, wgsl } from '@gridlaunch/launch-core';
import {
  atomicAddFloat,
  ops,
  workgroupLoad,
  workgroupReduce,
  workgroupSort,
  workgroupStore,
} from '@gridlaunch/primitives';

const gpu = await createContext();
const shape = { threads: 2, itemsPerThread: 2 };
const [items, total] = [gpu.upload(f32, [4, 1, 3, 2, 9, 7, 8, 6]), gpu.alloc(f32, 1)];
const sortTiles = defineKernel({
  name: 'sortTiles',
  params: {},
  code: wgsl`
    fn main(t: Thread) {
      let own = ${workgroupLoad(items, shape)}(4 * t.workgroup, t.local);
      let sorted = ${workgroupSort(gpu, f32, shape)}(own, 4, t.local);
      ${workgroupStore(items, shape)}(sorted, 4 * t.workgroup, t.local);
      let greatest = ${workgroupReduce(gpu, f32, ops.max, { threads: 2 })}(sorted[1], t.local);
      if (t.local == 0) { ${atomicAddFloat(total)}(0, greatest); }
    }`,
});
gpu.launch(sortTiles, { workgroups: 2, workgroupSize: shape.threads }, {});
console.log((await items.read()).join(), (await total.read())[0]); // 1,2,3,4,6,7,8,9 13
gpu.dispose();
