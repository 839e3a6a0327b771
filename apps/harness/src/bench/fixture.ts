import type { Context, DeviceArray, U32 } from '@gridlaunch/launch-core';
import { u32 } from '@gridlaunch/launch-core';
import { copy, counting, fill } from '@gridlaunch/primitives';
import { POISON, randomWords } from '@gridlaunch/testing';
import type { Problem } from './verify.ts';

/** The arrays that all workloads of one length share. */
export interface Fixture {
  readonly gpu: Context;
  readonly hostKeys: Uint32Array;
  readonly keys: DeviceArray<U32>;
  /** The keys' indices. */
  readonly values: DeviceArray<U32>;
  readonly out: { readonly keys: DeviceArray<U32>; readonly values: DeviceArray<U32> };
}

export interface Trial {
  enqueue(): unknown;
  /** Spoils an output that is not the fixture's. */
  poison?(): unknown;
  /** What is wrong with the result of the last `enqueue`, if anything. */
  verify(): Promise<Problem>;
}

export interface Workload {
  readonly name: string;
  /** Of its largest array. */
  readonly itemBytes: number;
  /** It also runs past one binding. */
  readonly inPieces: boolean;
  /** Makes whatever else it reads, which is not timed. */
  setUp(fixture: Fixture): Trial;
}

export function createFixture(gpu: Context, length: number): Fixture {
  const hostKeys = randomWords(length);
  const out = { keys: gpu.alloc(u32, length), values: gpu.alloc(u32, length) };
  return { gpu, hostKeys, keys: gpu.upload(hostKeys), values: copy(counting(gpu, length)), out };
}

export function poisonOutputs({ out }: Fixture): void {
  for (const words of [out.keys, out.values]) fill(words, POISON);
}
