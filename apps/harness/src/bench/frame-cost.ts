// What a steady frame of each example costs the host, and what it makes.
import { type Context, createContext } from '@gridlaunch/launch-core';
import { median } from '../median.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { SCENES, type Scene } from './frames/scenes.ts';
import type { Measurement } from './measure.ts';

export interface FrameCost extends Measurement {
  readonly what: string;
  readonly length: number;
  /** How many buffers, pipelines and bind groups all the measured frames made. */
  readonly made: number;
}

/** More than gridlaunch takes from `submitted` to its submission. */
const MICROTASKS = 16;

const MAKERS = ['createBuffer', 'createBindGroup', 'createComputePipeline', 'createComputePipelineAsync'] as const;

/** Counts the calls of those methods until it is disposed. A proxy would add to the time of all the others. */
function countCalls(device: GPUDevice, names: typeof MAKERS): Disposable & { count: number } {
  const counter = {
    count: 0,
    [Symbol.dispose]() {
      for (const name of names) Reflect.deleteProperty(device, name);
    },
  };
  for (const name of names) {
    const make: (descriptor: never) => unknown = device[name].bind(device);
    Object.assign(device, { [name]: (descriptor: never) => ++counter.count && make(descriptor) });
  }
  return counter;
}

/**
 * The milliseconds in `record`, in `submitted`, and in the submission by which gridlaunch then asks how the frame went.
 * Making, finishing and submitting the frame's encoder are the renderer's.
 */
async function timeFrame(gpu: Context, scene: Scene, frame: number): Promise<number> {
  const encoder = gpu.device.createCommandEncoder();
  const start = performance.now();
  const stream = gpu.record(encoder, () => scene.enqueue(frame));
  const recorded = performance.now();
  gpu.device.queue.submit([encoder.finish()]);
  // gridlaunch's submission waits for the device's verdict on the recording. With that in, only microtasks precede it.
  await gpu.device.queue.onSubmittedWorkDone();
  const submitted = performance.now();
  stream.submitted();
  for (let turn = 0; turn < MICROTASKS; turn++) await undefined;
  const milliseconds = recorded - start + performance.now() - submitted;
  await gpu.synchronize();
  return milliseconds;
}

export async function measureFrameCost(outer: Context): Promise<FrameCost[]> {
  // On a GPU, that is a page's first twenty seconds, and then ten more.
  const [skipped, measured, shrink] = adapterOf(outer).software ? [3, 3, 40] : [1200, 600, 1];
  const rows: FrameCost[] = [];
  for (const { what, length, open } of SCENES) {
    using made = countCalls(outer.device, MAKERS);
    using gpu = await createContext({ device: outer.device, standIns: false });
    const scene = await open(gpu, length / shrink);
    const samples: number[] = [];
    for (let frame = 0; frame < skipped + measured; frame++) {
      if (frame === skipped) made.count = 0;
      const milliseconds = await timeFrame(gpu, scene, frame);
      if (frame >= skipped) samples.push(milliseconds);
    }
    const row = { what, length: length / shrink, made: made.count, milliseconds: median(samples), samples };
    rows.push({ ...row, problem: (await scene.verify(skipped + measured)) ?? null });
  }
  return rows;
}

export function describeFrameCost(rows: readonly FrameCost[]): string {
  const cells = rows.map(({ what, length, milliseconds, made, problem }) => [
    what,
    `${length}`,
    milliseconds.toFixed(3),
    `${made}`,
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['a steady frame of', 'items', 'ms on the host', 'objects made', 'result'], ...cells]);
}
