// The logic of the two examples that are render loops, without their drawing.
import { type Context, f32, u32, vec } from '@gridlaunch/launch-core';
import { indices, randomWords } from '@gridlaunch/testing';
import { createSimulation } from '../../../../../examples/particles/simulation.js';
import { depthSorter } from '../../../../../examples/splats/depth-sort.js';
import { checkCopy, type Problem } from '../verify.ts';

export interface Scene {
  /** Makes the calls of the frame with this number. */
  enqueue(frame: number): void;
  /** Checks what so many frames have left. */
  verify(frames: number): Promise<Problem>;
}

async function particles(gpu: Context, capacity: number): Promise<Scene> {
  // The example is written for a browser, which has these as a global.
  (globalThis as { GPUBufferUsage?: object }).GPUBufferUsage ??= { VERTEX: 0x20, INDIRECT: 0x100 };
  const [stepsPerFrame, perStep] = [2, 4];
  const { columns, drawArguments, update } = await createSimulation(gpu, { capacity, stepsPerFrame });
  return {
    enqueue: (frame) => void update({ position: [128, 110], angle: Math.sin(frame / 140), perStep, life: 2 ** 30 }),
    // None dies, so those that were born until the box was full must each be there once.
    async verify(frames) {
      const ids = await columns.id.take(drawArguments.scalarAt(1)).read();
      return checkCopy(indices(Math.min(capacity, frames * stepsPerFrame * perStep)), ids.sort());
    },
  };
}

async function splats(gpu: Context, length: number): Promise<Scene> {
  // The depths are whole numbers, so the CPU gets the same.
  const depths = Array.from(randomWords(length), (word) => word >> 12);
  const spheres = gpu.upload(
    vec(f32, 4),
    depths.flatMap((depth) => [0, 0, depth, 1]),
  );
  const order = gpu.alloc(u32, length).take(gpu.scalar(u32));
  const sorter = await depthSorter(gpu, spheres, order);
  const sides = Array.from({ length: 4 }, () => [0, 0, 0, 1]);
  return {
    enqueue: (frame) => sorter.enqueue({ sides, near: [0, 0, 1, frame] }),
    async verify(frames) {
      const visible = indices(length).filter((at) => (depths[at] as number) + frames - 1 > 0);
      visible.sort((a, b) => (depths[b] as number) - (depths[a] as number) || a - b);
      return checkCopy(visible, await order.read());
    },
  };
}

/** Each with the number of items that its page starts with. */
export const SCENES = [
  { what: 'particles', length: 20_000, open: particles },
  { what: 'splats', length: 300_000, open: splats },
] as const;
