// What gridlaunch adds to WGSL: arithmetic on 64-bit numbers, and lists.
import {
  append,
  type DeviceArray,
  defineKernel,
  f64,
  i64,
  input,
  type U64,
  u32,
  u64,
  wgsl,
} from '@gridlaunch/launch-core';
import { copy, fill, transform } from '@gridlaunch/primitives';
import { POISON } from '@gridlaunch/testing';
import * as expected from '../expected.ts';
import type { SetUps, Workload } from '../fixture.ts';
import { checkCopy } from '../verify.ts';

type Longs = Float64Array | BigInt64Array;

/** Maps items of 8 bytes, which `make` gives for the random words. The result must have the bits of `onHost`'s. */
function mapOf<Items extends Longs>(
  make: (words: Uint32Array) => Items,
  onDevice: (items: DeviceArray, out: DeviceArray) => unknown,
  onHost: (items: Items) => Longs,
): Workload['setUp'] {
  return ({ gpu, hostKeys }) => {
    const host = make(hostKeys);
    const [items, bits] = [gpu.upload(host as Longs) as DeviceArray, gpu.alloc(u64, host.length)];
    const out = bits.reinterpret(items.type as U64);
    return {
      enqueue: () => onDevice(items, out),
      poison: () => fill(bits, POISON),
      verify: async () => checkCopy(new Uint32Array(onHost(host).buffer), new Uint32Array(await bits.readBytes())),
    };
  };
}

const prices = (words: Uint32Array): Float64Array => Float64Array.from(words, (word) => (word | 0) / 100);
const times = (words: Uint32Array): BigInt64Array => BigInt64Array.from(words, (word) => BigInt(word | 0) * 1001n);

const pushOdd = defineKernel({
  name: 'pushOdd',
  params: { x: input(u32), odd: append(u32) },
  code: 'fn main(t: Thread) { if ((x[t.index] & 1) == 1) { push(odd, x[t.index]); } }',
});

export const KERNEL_CODE: SetUps = {
  'copy-64': mapOf(
    times,
    (items, out) => copy(items, out),
    (items) => items,
  ),
  'multiply-add-64': mapOf(
    prices,
    (items, out) => transform(items, f64, wgsl`x * ${f64(1.19)} + ${f64(0.5)}`, { out: out as never }),
    (items) => items.map((price) => price * 1.19 + 0.5),
  ),
  'divide-64': mapOf(
    times,
    (items, out) => transform(items, i64, 'x / 86400000', { out: out as never }),
    (items) => items.map((time) => time / 86_400_000n),
  ),
  'push-half'({ gpu, hostKeys, keys, out }) {
    const odd = out.keys.take(gpu.scalar(u32));
    return {
      enqueue() {
        odd.count.write(0);
        gpu.launch(
          pushOdd,
          { items: keys.length, workgroupSize: Math.min(256, gpu.limits.maxComputeInvocationsPerWorkgroup) },
          { x: keys, odd },
        );
      },
      verify: async () => checkCopy(expected.withParity(hostKeys, 1).sort(), (await odd.read()).sort()),
    };
  },
};
