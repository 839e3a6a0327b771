import type { Context, DeviceArray, U32 } from '@gridlaunch/launch-core';
import { u32, wgsl } from '@gridlaunch/launch-core';
import { copy, counting, fill, transform } from '@gridlaunch/primitives';
import { POISON, randomWords } from '@gridlaunch/testing';
import type { Session } from '../command.ts';
import { adapterOf } from '../report.ts';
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
  /**
   * Spoils the trial's own outputs, so that an earlier run's result cannot pass. The fixture's outputs are spoiled for
   * it.
   */
  poison?(): unknown;
  /** What is wrong with the result of the last `enqueue`, if anything. */
  verify(): Promise<Problem>;
}

export interface Workload {
  readonly name: string;
  /** The size of an item in the workload's largest array, which bounds the length that fits a binding. */
  readonly itemBytes: number;
  /** Whether the workload also runs on arrays that are larger than one binding. */
  readonly inPieces: boolean;
  /** Makes the inputs that the fixture lacks. This is not timed. */
  setUp(fixture: Fixture): Trial;
}

/** The `setUp` functions of several workloads, by name. */
export type SetUps = Readonly<Record<string, Workload['setUp']>>;

function createFixture(gpu: Context, length: number): Fixture {
  const hostKeys = randomWords(length);
  const out = { keys: gpu.alloc(u32, length), values: gpu.alloc(u32, length) };
  return { gpu, hostKeys, keys: gpu.upload(hostKeys), values: copy(counting(gpu, length)), out };
}

/** Gives numbers to add: the high bits of the keys, so few of them that the total fits in 32 bits. */
export function addendsOf({ hostKeys, keys }: Fixture): { host: Uint32Array; device: DeviceArray<U32> } {
  const shift = Math.min(31, Math.ceil(Math.log2(keys.length)));
  return { host: hostKeys.map((key) => key >>> shift), device: transform(keys, u32, wgsl`x >> ${u32(shift)}`) };
}

export function poisonOutputs({ out }: Fixture): void {
  for (const words of [out.keys, out.values]) fill(words, POISON);
}

/** Calls `work` with a fixture, and frees it. */
export async function withFixture<R>(
  gpu: Context,
  log2Length: number,
  work: (fixture: Fixture) => Promise<R>,
): Promise<R> {
  const result = await gpu.scope(() => work(createFixture(gpu, 2 ** log2Length)));
  gpu.trim();
  return result;
}

/** The largest power of two that one binding holds. */
export function largestSize({ limits }: Context, itemBytes = 4): number {
  return Math.floor(Math.log2(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / itemBytes));
}

export function runsAt(gpu: Context, { inPieces, itemBytes }: Workload, log2Length: number): boolean {
  return inPieces || log2Length <= largestSize(gpu, itemBytes);
}

/**
 * Gives the sizes of `--sizes`. The default is those of `usual` that the device can bind, or one small size on a
 * software adapter.
 */
export function chooseSizes({ gpu, settings }: Session, usual: readonly number[]): readonly number[] {
  return settings.log2Lengths ?? (adapterOf(gpu).software ? [16] : usual.filter((size) => size <= largestSize(gpu)));
}

export function repeatsOf({ gpu, settings }: Session<'repeats'>): number {
  return settings.repeats ?? (adapterOf(gpu).software ? 3 : 21);
}
