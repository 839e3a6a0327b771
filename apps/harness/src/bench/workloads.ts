import { type Context, type DeviceArray, defineKernel, input, output, type U32, u32 } from '@gridlaunch/launch-core';
import { exclusiveSum, sort, sortPairs, sum } from '@gridlaunch/primitives';
import { indices, POISON, randomWords } from '@gridlaunch/testing';
import { checkCopy, checkExclusiveSum, checkSortedKeys, checkSortedPairs, checkSum } from './verify.ts';

/** The arrays that all workloads of one length share. */
export interface Fixture {
  readonly gpu: Context;
  readonly hostKeys: Uint32Array;
  readonly keys: DeviceArray<U32>;
  readonly values: DeviceArray<U32>;
  readonly out: { readonly keys: DeviceArray<U32>; readonly values: DeviceArray<U32> };
}

export interface Workload {
  readonly name: string;
  enqueue(fixture: Fixture): unknown;
  /** What is wrong with the result of the last `enqueue`, if anything. */
  verify(fixture: Fixture): Promise<string | undefined>;
}

const copy = defineKernel({
  name: 'copy',
  params: { source: input(u32), destination: output(u32) },
  code: /* wgsl */ `
    fn main(t: Thread) {
      if (t.index < countOf(source) / 4) {
        store4(destination, t.index, load4(source, t.index));
      } else {
        for (var i = 4 * t.index; i < countOf(source); i++) { destination[i] = source[i]; }
      }
    }`,
});

const fill = defineKernel({
  name: 'fill',
  params: { words: output(u32), word: u32 },
  code: 'fn main(t: Thread) { words[t.index] = word; }',
});

export function createFixture(gpu: Context, length: number): Fixture {
  const hostKeys = randomWords(length);
  const out = { keys: gpu.alloc(u32, length), values: gpu.alloc(u32, length) };
  return { gpu, hostKeys, keys: gpu.upload(hostKeys), values: gpu.upload(indices(length)), out };
}

export function poisonOutputs({ gpu, out }: Fixture): void {
  for (const words of [out.keys, out.values]) gpu.launch(fill, { items: words.length }, { words, word: POISON });
}

export const WORKLOADS: readonly Workload[] = [
  {
    name: 'copy',
    enqueue: ({ gpu, keys, out }) =>
      gpu.launch(copy, { items: Math.ceil(keys.length / 4) }, { source: keys, destination: out.keys }),
    verify: async ({ hostKeys, out }) => checkCopy(hostKeys, await out.keys.read()),
  },
  {
    name: 'reduce',
    enqueue: ({ keys, out }) => sum(keys, { out: out.keys.scalarAt(0) }),
    verify: async ({ hostKeys, out }) => checkSum(hostKeys, await out.keys.scalarAt(0).read()),
  },
  {
    name: 'exclusive-sum',
    enqueue: ({ keys, out }) => exclusiveSum(keys, { out: out.keys }),
    verify: async ({ hostKeys, out }) => checkExclusiveSum(hostKeys, await out.keys.read()),
  },
  {
    name: 'sort-keys',
    enqueue: ({ keys, out }) => sort(keys, { out: out.keys }),
    verify: async ({ hostKeys, out }) => checkSortedKeys(hostKeys, await out.keys.read()),
  },
  {
    name: 'sort-pairs',
    enqueue: ({ keys, values, out }) => sortPairs(keys, values, { out }),
    verify: async ({ hostKeys, out }) => checkSortedPairs(hostKeys, await out.keys.read(), await out.values.read()),
  },
];
