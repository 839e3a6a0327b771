// The examples are plain JavaScript, as users would copy them.
declare module '*/examples/particles/simulation.js' {
  import type { Context, DeviceArray, U32 } from '@gridlaunch/launch-core';
  export function createSimulation(
    gpu: Context,
    settings: { capacity: number; stepsPerFrame: number },
  ): Promise<{
    columns: { id: DeviceArray<U32> };
    drawArguments: DeviceArray<U32>;
    update(nozzle: { position: number[]; angle: number; perStep: number; life: number }): unknown;
  }>;
}

declare module '*/examples/splats/depth-sort.js' {
  import type { Context, CountedArray, DeviceArray, U32 } from '@gridlaunch/launch-core';
  export function depthSorter(
    gpu: Context,
    spheres: DeviceArray,
    order: CountedArray<U32>,
  ): Promise<{ enqueue(planes: { sides: number[][]; near: number[] }): void }>;
}
