// Kernels that add to a counted array.
import { hostAssertionsEnabled } from '@gridlaunch/debug-levels';
import { append, defineKernel, f64, inout, struct, u8, u32, wgsl } from '@gridlaunch/launch-core';
import '@gridlaunch/launch-core/cooperative';
import { cases, equal, indices, POISON, randomWords, rejects, throws } from '@gridlaunch/testing';
import { rawBuffer, repeat, WAYS } from './kernels.ts';

const listOf = (gpu, type, capacity) => gpu.alloc(type, capacity).take(gpu.scalar(u32));
const sorted = async (list) => (await list.read()).sort();
const repeated = (times) => Array.from(times).flatMap((count, index) => Array(count).fill(index));

export default cases({
  async 'each item that is pushed arrives once, after the live ones'({ gpu, poisoned }) {
    for (const [way, run] of Object.entries(WAYS)) {
      for (const [seed, threads] of [0, 1, 63, 64, 65, 3000].entries()) {
        const times = randomWords(threads, seed).map((word) => [0, 0, 1, 1, 1, 2, 7][word % 7]);
        const expected = repeated(times);
        const whole = poisoned(u32, expected.length + 5);
        const list = whole.subarray(1, expected.length + 3).take(gpu.scalar(u32, 2));
        const args = { times: gpu.upload(times), list };
        await run(gpu, (stream) => gpu.launch(repeat, { items: threads, workgroupSize: 64 }, args, { stream }));
        const found = await whole.read();
        found.subarray(3, -2).sort();
        equal(found, [POISON, POISON, POISON, ...expected, POISON, POISON], `${threads} threads, ${way},`);
        equal(await list.count.read(), expected.length + 2);
      }
    }
  },

  async 'a list that is too short tells the number wanted, and is left full'({ gpu, poisoned }) {
    const times = randomWords(1000).map((word) => word % 4);
    const total = repeated(times).length;
    for (const [capacity, live] of [
      [0, 0],
      [1, 0],
      [700, 5],
      [total - 1, 0],
      // Host assertions refuse a count that is past the capacity.
      [10, hostAssertionsEnabled ? 10 : 2 ** 32 - 1],
    ]) {
      const whole = poisoned(u32, capacity + 4);
      const list = whole.subarray(0, capacity).take(gpu.scalar(u32, live));
      const launch = gpu.launch(repeat, { items: 1000, workgroupSize: 64 }, { times: gpu.upload(times), list });
      const wanted = Math.min(live, capacity) + total;
      const error = await rejects(launch, 'device-raised', new RegExp(`list would have ${wanted} items`));
      equal([error.raised, error.payload], ['capacityExceeded', wanted]);
      await rejects(list.read(), 'device-raised');
      list.clearError();
      equal(
        [await list.count.read(), await whole.subarray(capacity).read()],
        [Math.max(live, capacity), Array(4).fill(POISON)],
      );
    }
  },

  async 'a push does not hide a failure among the live items'({ gpu }) {
    const [list, times] = [listOf(gpu, u32, 5), gpu.upload(u32, [1])];
    list.count.write(0);
    gpu.launch(repeat, { items: 1 }, { times, list });
    const failing = defineKernel({
      name: 'k',
      params: { y: inout(u32) },
      errors: { bad: null },
      code: 'fn main() { raise(bad); }',
    });
    await rejects(gpu.launch(failing, { items: 1 }, { y: list }), 'device-raised');
    await rejects(gpu.launch(repeat, { items: 1 }, { times, list }), 'dependency-failed');
  },

  async 'a kernel with barriers pushes to two lists, and reads one as it was at the start'({ gpu }) {
    const Child = struct({ parent: u32, weight: f64 });
    const code = wgsl`fn main(t: Thread) {
      workgroupBarrier();
      if (!t.inRange) { return; }
      push(own, own[t.index] + 100 * countOf(own) + 1000 * capacityOf(own));
      push(children, ${Child}(t.index, 0.1));
    }`;
    const kernel = defineKernel({ name: 'spawn', params: { own: append(u32), children: append(Child) }, code });
    const own = gpu.upload(indices(8)).take(gpu.scalar(u32, 3));
    const children = gpu.wrap(rawBuffer(gpu.device, new Uint32Array(20)), Child, { stride: 20 }).take(gpu.scalar(u32));
    gpu.launch(kernel, { items: own, workgroupSize: 2 }, { own, children });
    equal(await sorted(own), [0, 1, 2, 8300, 8301, 8302]);
    equal(
      (await children.read()).sort((a, b) => a.parent - b.parent),
      [0, 1, 2].map((parent) => ({ parent, weight: 0.1 })),
    );
  },

  async 'a cooperative kernel pushes on both sides of a sync'({ gpu }) {
    const code = 'fn main(t: Thread) { push(list, f64(t.index)); gridSync(); if (t.index > 0) { push(list, 0.5); } }';
    const list = listOf(gpu, f64, 5);
    gpu.launch(
      defineKernel({ name: 'k', params: { list: append(f64) }, code }),
      { items: 3, workgroupSize: 2, cooperative: true },
      { list },
    );
    equal(await sorted(list), [0, 0.5, 0.5, 1, 2]);
  },

  'what is no list is refused'({ gpu }) {
    const launch = (list) => () => gpu.launch(repeat, { items: 1 }, { times: gpu.alloc(u32, 1), list });
    throws(launch(gpu.alloc(u32, 4)), 'invalid-argument', /list is a DeviceArray of u32.*take\(/);
    throws(launch(listOf(gpu, f64, 4)), 'invalid-argument', /list is a CountedArray of f64/);
    throws(launch(listOf(gpu, u32, 4).subarray(1)), 'invalid-argument', /no count to add to/);
    throws(launch(undefined), 'invalid-argument', /list is missing/);
    throws(() => append(u8), 'invalid-argument', /cannot store u8/);
    const define = (body) => () =>
      defineKernel({ name: 'k', params: { y: inout(u32) }, code: `fn main() { ${body} }` });
    throws(define('push(y, 1);'), 'compile-failed', /y is not a list.*append/);
    throws(define('push(y);'), 'compile-failed', /Write push\(x, item\)/);
  },
});
