// The distance of every vertex from one, level by level, in one kernel.
import '@gridlaunch/launch-core/cooperative';
import { atomic, createContext, defineKernel, fillDevice, inout, input, u32 } from '@gridlaunch/launch-core';

const VERTICES = 50_000;
const UNREACHED = 0xffff_ffff;

const search = defineKernel({
  name: 'search',
  params: { offsets: input(u32), targets: input(u32), distances: atomic(u32), queue: inout(u32), tail: atomic(u32) },
  code: /* wgsl */ `
    fn main(t: Thread) {
      var head: u32 = 0;
      var end: u32 = 1;
      for (var level: u32 = 1; head < end; level++) {
        for (var at = head + t.index; at < end; at += t.threadCount) {
          for (var edge = offsets[queue[at]]; edge < offsets[queue[at] + 1]; edge++) {
            if (atomicMin(&distances[targets[edge]], level) > level) { queue[atomicAdd(&tail[0], 1)] = targets[edge]; }
          }
        }
        gridSync();
        head = end;
        end = atomicLoad(&tail[0]);
        gridSync();
      }
    }`,
});

// Each vertex has two edges out, so the lists of targets start at even offsets.
const offsets = Uint32Array.from({ length: VERTICES + 1 }, (_, vertex) => 2 * vertex);
const targets = Uint32Array.from({ length: 2 * VERTICES }, (_, edge) => (edge * edge * 7 + edge + 1) % 49_999);
const start = new Uint32Array(VERTICES).fill(UNREACHED).fill(0, 0, 1);

const gpu = await createContext();
const distances = gpu.upload(start);
gpu.launch(search, fillDevice(gpu, search, { items: VERTICES, cooperative: true }), {
  offsets: gpu.upload(offsets),
  targets: gpu.upload(targets),
  distances,
  queue: gpu.alloc(u32, VERTICES),
  tail: gpu.scalar(u32, 1),
});
const result = await distances.read();
gpu.dispose();

const expected = start.slice();
const queue = [0];
for (const vertex of queue) {
  for (const target of targets.subarray(offsets[vertex], offsets[vertex + 1])) {
    if (expected[target] !== UNREACHED) continue;
    expected[target] = expected[vertex] + 1;
    queue.push(target);
  }
}
console.log(result.every((distance, vertex) => distance === expected[vertex])); // true
console.log(`${queue.length} vertices within ${result[queue.at(-1)]} edges`); // 22886 vertices within 25 edges
