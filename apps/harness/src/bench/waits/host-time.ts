// The host's time for repeated sorts, beside that of encoding the very same dispatches by hand.
import { type Context, createContext } from '@gridlaunch/launch-core';
import { sort } from '@gridlaunch/primitives';
import { randomWords, withMembers } from '@gridlaunch/testing';
import { type Contender, measureInTurns } from '../in-turns.ts';
import type { Measurement } from '../measure.ts';
import { checkSortedKeys } from '../verify.ts';

/** This length is enough for a sort to take its usual passes, whose cost to the host does not depend on the length. */
export const CALL_LOG2_LENGTH = 13;
const CALLS_AT_ONCE = 20;

interface Dispatched {
  /** It is absent if the dispatch keeps the pipeline of the one before. */
  readonly pipeline: GPUComputePipeline | undefined;
  readonly group: GPUBindGroup;
  readonly offsets: number[];
  readonly workgroups: number;
}

/** What one batch gave WebGPU. */
interface Transcript {
  readonly dispatches: Dispatched[];
  params?: { readonly buffer: GPUBuffer; readonly bytes: ArrayBuffer };
}

/** Wraps a compute pass, so that each dispatch is noted as well as encoded. */
function overhear(pass: GPUComputePassEncoder, { dispatches }: Transcript): GPUComputePassEncoder {
  let next: Partial<Dispatched> = {};
  const overheard = {
    setPipeline(pipeline: GPUComputePipeline) {
      next = { pipeline };
      pass.setPipeline(pipeline);
    },
    setBindGroup(index: number, group: GPUBindGroup, offsets: number[]) {
      next = { ...next, group, offsets: [...offsets] };
      pass.setBindGroup(index, group, offsets);
    },
    dispatchWorkgroups(workgroups: number) {
      dispatches.push({ ...next, workgroups } as Dispatched);
      next = {};
      pass.dispatchWorkgroups(workgroups);
    },
    end: () => pass.end(),
  };
  return overheard as unknown as GPUComputePassEncoder;
}

/** Wraps a device, so that it notes its commands in `listener.transcript` whenever that is set. */
function overheardDevice(device: GPUDevice, listener: { transcript?: Transcript | undefined }): GPUDevice {
  const { queue } = device;
  return withMembers(device, {
    createCommandEncoder() {
      const [encoder, { transcript }] = [device.createCommandEncoder(), listener];
      const begin = encoder.beginComputePass.bind(encoder);
      return transcript ? Object.assign(encoder, { beginComputePass: () => overhear(begin(), transcript) }) : encoder;
    },
    queue: {
      submit: (commands: GPUCommandBuffer[]) => queue.submit(commands),
      onSubmittedWorkDone: () => queue.onSubmittedWorkDone(),
      writeBuffer(buffer: GPUBuffer, offset: number, data: ArrayBuffer, start?: number, length?: number) {
        if (listener.transcript) listener.transcript.params = { buffer, bytes: data.slice(0, length) };
        queue.writeBuffer(buffer, offset, data, start, length);
      },
    } as unknown as GPUQueue,
  });
}

function encodeByHand(device: GPUDevice, { dispatches, params }: Transcript): void {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  for (const { pipeline, group, offsets, workgroups } of dispatches) {
    if (pipeline) pass.setPipeline(pipeline);
    pass.setBindGroup(0, group, offsets);
    pass.dispatchWorkgroups(workgroups);
  }
  pass.end();
  if (params) device.queue.writeBuffer(params.buffer, 0, params.bytes);
  device.queue.submit([encoder.finish()]);
}

function sorting(gpu: Context): Contender<unknown> {
  const keys = randomWords(2 ** CALL_LOG2_LENGTH);
  const [input, out] = [gpu.upload(keys), gpu.upload(keys)];
  return {
    prepare: () => out.write(keys),
    run() {
      for (let call = 0; call < CALLS_AT_ONCE; call++) sort(input, { out });
      return gpu.flush();
    },
    verify: async () => checkSortedKeys(keys, await out.read()),
  };
}

/** Gives gridlaunch's time and then the time by hand. Each is for one sort, up to the submission of its work. */
export async function measureHostTime(gpu: Context, repeats: number): Promise<Measurement[]> {
  const listener: { transcript?: Transcript | undefined } = {};
  using other = await createContext({ device: overheardDevice(gpu.device, listener) });
  const [model, transcript] = [sorting(other), { dispatches: [] }];
  await model.run(0);
  listener.transcript = transcript;
  await model.run(0);
  listener.transcript = undefined;
  const byHand = { ...model, run: async () => encodeByHand(gpu.device, transcript) };
  const rows = await gpu.scope(() => measureInTurns(gpu, [sorting(gpu), byHand], repeats));
  const each = (milliseconds: number): number => milliseconds / CALLS_AT_ONCE;
  return rows.map((row) => ({ ...row, milliseconds: each(row.milliseconds), samples: row.samples.map(each) }));
}
