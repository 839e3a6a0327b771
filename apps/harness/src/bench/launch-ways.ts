// The same small launches, made in three ways. Each folds its own argument into one word, so the word shows whether
// all ran, once each and in order.
import { type Context, type DeviceArray, defineKernel, inout, type U32, u32 } from '@gridlaunch/launch-core';

export const LAUNCHES = 2000;

/** Makes all the launches, and resolves when the device has finished them. */
export type Way = () => PromiseLike<unknown>;

const UNIFORM_AND_COPY_DST = 0x40 | 0x8;
const COMPUTE_STAGE = 0x4;
const SLOT_BYTES = 256;
const CONFIG = { items: 1, workgroupSize: 1 };

export function expectedWord(start: number): number {
  let word = start;
  for (let argument = 0; argument < LAUNCHES; argument++) word = (Math.imul(31, word) + argument) >>> 0;
  return word;
}

/** WebGPU at its cheapest: no checks, one upload, one pass, one bind group, and a dynamic offset for each launch. */
export function byHand({ device }: Context, word: DeviceArray<U32>): Way {
  const code = /* wgsl */ `
    @group(0) @binding(0) var<uniform> argument: u32;
    @group(0) @binding(1) var<storage, read_write> word: array<u32>;
    @compute @workgroup_size(1) fn main() { word[0] = 31 * word[0] + argument; }`;
  const layout = device.createBindGroupLayout({
    entries: [
      { binding: 0, visibility: COMPUTE_STAGE, buffer: { type: 'uniform', hasDynamicOffset: true } },
      { binding: 1, visibility: COMPUTE_STAGE, buffer: { type: 'storage' } },
    ],
  });
  const pipeline = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }) },
  });
  const slots = new Uint32Array((LAUNCHES * SLOT_BYTES) / 4);
  const uniforms = device.createBuffer({ size: slots.byteLength, usage: UNIFORM_AND_COPY_DST });
  const group = device.createBindGroup({
    layout,
    entries: [
      { binding: 0, resource: { buffer: uniforms, size: 4 } },
      { binding: 1, resource: { buffer: word.buffer, size: 4 } },
    ],
  });
  const offsets = Array.from({ length: LAUNCHES }, (_, launch) => [launch * SLOT_BYTES]);
  return () => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    for (let launch = 0; launch < LAUNCHES; launch++) {
      slots[(launch * SLOT_BYTES) / 4] = launch;
      pass.setBindGroup(0, group, offsets[launch]);
      pass.dispatchWorkgroups(1);
    }
    pass.end();
    device.queue.writeBuffer(uniforms, 0, slots);
    device.queue.submit([encoder.finish()]);
    return device.queue.onSubmittedWorkDone();
  };
}

const fold = defineKernel({
  name: 'fold',
  params: { word: inout(u32), argument: u32 },
  code: 'fn main() { word[0] = 31 * word[0] + argument; }',
});

export function byLaunch(gpu: Context, word: DeviceArray<U32>): Way {
  return () => {
    for (let argument = 0; argument < LAUNCHES; argument++) gpu.launch(fold, CONFIG, { word, argument });
    return gpu.synchronize();
  };
}

export function byGraph(gpu: Context, word: DeviceArray<U32>): Way {
  const graph = gpu.capture((stream) => {
    for (let argument = 0; argument < LAUNCHES; argument++) gpu.launch(fold, CONFIG, { word, argument }, { stream });
  });
  return () => graph.launch();
}
