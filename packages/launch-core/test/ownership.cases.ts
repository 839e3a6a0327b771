import { u32, wgsl } from '@gridlaunch/launch-core';
import { cases, ensure, equal, indices, throws } from '@gridlaunch/testing';
import { append, copy, evaluate, fill, rawBuffer, readRaw, watch } from './kernels.ts';

/** The least that an array takes from the pool. */
const BLOCK = 256;

/** Takes whatever the pool would hand out next, and spoils it. */
function reuseMemory(gpu) {
  gpu.scope(() => {
    for (let count = 0; count < 4; count++) gpu.launch(fill, { items: 64 }, { y: gpu.alloc(u32, 64), word: 999 });
  });
}

export default cases({
  async 'disposing with work pending is safe'({ open }) {
    const gpu = await open();
    const y = gpu.alloc(u32, 4);
    {
      using x = gpu.upload(indices(4));
      gpu.launch(copy, { items: 4 }, { x, y });
    }
    reuseMemory(gpu);
    const read = y.read();
    y.dispose();
    y.dispose();
    reuseMemory(gpu);
    gpu.trim();
    equal(await read, indices(4));
    throws(() => y.read(), 'invalid-argument', /disposed/);
  },

  async 'subarrays, scalars and counted arrays keep their storage alive'({ open }) {
    const gpu = await open();
    const [whole, count] = [gpu.upload(indices(8)), gpu.scalar(u32, 2)];
    const parts = [whole.subarray(6), whole.scalarAt(3), whole.take(count)];
    whole.dispose();
    count.dispose();
    reuseMemory(gpu);
    equal(await Promise.all(parts.map((part) => part.read())), [[6, 7], 3, [0, 1]]);
    equal(gpu.memory.used, 2 * BLOCK);
    for (const part of parts) part.dispose();
    equal(gpu.memory.used, 0);
  },

  async 'a scope frees what it allocated, except what it returns'({ open }) {
    const gpu = await open();
    const outside = gpu.alloc(u32, 1);
    let temporary = outside;
    const kept = gpu.scope(() => {
      temporary = gpu.scope(() => gpu.alloc(u32, 1));
      outside.subarray(0, 1);
      const code = wgsl`fn main() { y[0] = ${gpu.scalar(u32, 3)}; }`;
      return { list: [gpu.upload(u32, [1])], map: new Map([['part', gpu.upload(u32, [9, 2]).subarray(1)]]), code };
    });
    equal(gpu.memory.used, 4 * BLOCK);
    reuseMemory(gpu);
    const reads = [outside.read(), kept.list[0].read(), kept.map.get('part').read(), evaluate(gpu, kept.code)];
    equal(await Promise.all(reads), [[0], [1], [2], [3]]);
    throws(() => temporary.read(), 'invalid-argument', /return it from its scope/);
  },

  async 'a scope that throws or rejects frees everything'({ open }) {
    const gpu = await open();
    const failure = new Error('stop');
    const work = () => {
      gpu.alloc(u32, 1);
      throw failure;
    };
    for (const scope of [async () => gpu.scope(work), () => gpu.scope(async () => work())]) {
      equal(await scope().catch((error) => error), failure);
      equal(gpu.memory.used, 0);
    }
  },

  async 'an async scope never takes what another task allocates'({ open }) {
    const gpu = await open();
    const done = gpu.scope(async (scope) => {
      const early = gpu.upload(u32, [1]);
      await gpu.synchronize();
      scope.own(gpu.alloc(u32, 1));
      return (await early.subarray(0, 1).read())[0];
    });
    const other = gpu.upload(u32, [2]);
    equal(await done, 1);
    equal(await other.read(), [2]);
    equal(gpu.memory.used, BLOCK);
  },

  async 'the pool reuses buffers, and trim empties it'({ openDevice }) {
    const gpu = await openDevice();
    gpu.alloc(u32, 1024).dispose();
    equal(gpu.memory, { used: 0, pooled: 4096, peak: 4096 });
    const created = watch(gpu.device, 'createBuffer');
    gpu.alloc(u32, 1020).dispose();
    equal(created, []);
    gpu.trim();
    equal(gpu.memory, { used: 0, pooled: 0, peak: 0 });
  },

  async 'a buffer that the caller took or brought is never reused or destroyed'({ gpu: { device }, open }) {
    const gpu = await open();
    const taken = gpu.upload(indices(4));
    const buffers = [taken.buffer, rawBuffer(device, indices(4))];
    taken.dispose();
    gpu.wrap(buffers[1], u32).dispose();
    reuseMemory(gpu);
    gpu.trim();
    const finished = gpu.synchronize();
    gpu.dispose();
    await finished;
    for (const buffer of buffers) equal(new Uint32Array(await readRaw(device, buffer, 0, 16)), indices(4));
  },

  async 'a disposed context finishes its work, and takes no more'({ open, openDevice }) {
    for (const gpu of [await open(), await openDevice()]) {
      const y = gpu.upload(u32, [1]);
      gpu.launch(append, { items: 1 }, { y, digit: 2 });
      const read = y.read();
      gpu[Symbol.dispose]();
      gpu.dispose();
      equal(await read, [12]);
      for (const call of [() => y.read(), () => gpu.alloc(u32, 1), () => gpu.flush(), () => gpu.scope(() => {})]) {
        throws(call, 'invalid-argument', /context has been disposed/);
      }
    }
  },

  async 'a context destroys its own device, and leaves a borrowed one'({ open, openDevice }) {
    const owner = await openDevice();
    const borrower = await open({ device: owner.device });
    ensure(borrower.device === owner.device, 'the device is the one that was given');
    borrower.dispose();
    equal(await owner.upload(u32, [1]).read(), [1]);
    equal(await owner.upload(u32, [2]).read(), [2]);
    owner.dispose();
    equal((await owner.device.lost).reason, 'destroyed');
  },
});
