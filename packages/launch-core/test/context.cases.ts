import { syncEnabled } from '@gridlaunch/debug-levels';
import { createContext, defineKernel, output, u32, wgsl } from '@gridlaunch/launch-core';
import { cases, ensure, equal, indices, rejects, throws } from '@gridlaunch/testing';
import { append, broken, CREATORS, evaluate, readRaw, watch } from './kernels.ts';

const churn = defineKernel({
  name: 'churn',
  params: { y: output(u32), rounds: u32 },
  code: 'fn main(t: Thread) { var x = t.index; for (var i = 0u; i < rounds; i++) { x = x * x + i; } y[t.index] = x; }',
});

export default cases({
  async 'after flush, the caller’s own submissions follow'({ gpu }) {
    const y = gpu.upload(u32, [1]);
    const { buffer, byteOffset } = y;
    gpu.launch(append, { items: 1 }, { y, digit: 2 });
    await gpu.flush();
    equal(new Uint32Array(await readRaw(gpu.device, buffer, byteOffset, 4)), [12]);
    gpu.device.queue.writeBuffer(buffer, byteOffset, Uint32Array.of(5));
    gpu.launch(append, { items: 1 }, { y, digit: 6 });
    equal(await y.read(), [56]);
  },

  async 'a launch runs though nothing waits for it'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.upload(u32, [1]);
    const submit = gpu.device.queue.submit.bind(gpu.device.queue);
    await new Promise((resolve) => {
      gpu.device.queue.submit = (commands) => resolve(submit(commands));
      gpu.launch(append, { items: 1 }, { y, digit: 2 });
    });
    equal(new Uint32Array(await readRaw(gpu.device, y.buffer, 0, 4)), [12]);
  },

  async 'repeated launches share a submission, and create nothing'({ openDevice }) {
    const gpu = await openDevice();
    const y = gpu.alloc(u32, 1);
    await gpu.launch(append, { items: 1 }, { y, digit: 0 });
    const calls = [watch(gpu.device, ...CREATORS), watch(gpu.device.queue, 'submit')];
    for (const digit of [1, 2, 3, 4, 5]) gpu.launch(append, { items: 1 }, { y, digit });
    equal(await y.read(), [12_345]);
    equal(calls, [[], Array(syncEnabled ? 5 : 1).fill('submit')]);
  },

  async 'changing what a template holds compiles nothing'({ openDevice }) {
    const gpu = await openDevice();
    const compiled = watch(gpu.device, 'createShaderModule');
    for (const k of [1, 2, 3]) {
      const [table, scalar] = [gpu.upload(indices(9)).subarray(k), gpu.scalar(u32, 10 * k)];
      equal(await evaluate(gpu, wgsl`fn main() { y[0] = ${u32(100 * k)} + ${scalar} + ${table}[0]; }`), [111 * k]);
    }
    equal(compiled.length, 1);
  },

  async 'the caller’s error scopes and the context’s do not catch each other’s errors'({ openDevice }) {
    const gpu = await openDevice();
    const { device } = gpu;
    const y = gpu.alloc(u32, 1);
    device.pushErrorScope('validation');
    const good = gpu.launch(append, { items: 1 }, { y, digit: 1 });
    await Promise.resolve();
    device.createBuffer({ size: 4, usage: 0 });
    await good;
    ensure(await device.popErrorScope(), 'the caller sees its own error');
    device.pushErrorScope('validation');
    await rejects(gpu.launch(broken, { items: 1 }, { y }), 'compile-failed');
    equal(await device.popErrorScope(), null);
  },

  'time gives the span of work that ran, and rejects for work that did not': {
    needs: ['timestamp-query'],
    async run({ gpu }) {
      const y = gpu.alloc(u32, 1 << 16);
      const milliseconds = await gpu.time(() => gpu.launch(churn, { items: y.length }, { y, rounds: 3 }));
      ensure(Number.isFinite(milliseconds) && milliseconds > 0, `${milliseconds} is a positive time`);
      equal(await y.scalarAt(1).read(), 6);
      await rejects(
        gpu.time(() => gpu.launch(broken, { items: 1 }, { y })),
        'compile-failed',
      );
    },
  },

  async 'time without its feature is unsupported'({ openDevice }) {
    const gpu = await openDevice({ features: [] });
    throws(() => gpu.time(() => {}), 'unsupported', /timestamp-query/);
  },

  async 'wrong options of createContext'({ gpu }) {
    await rejects(createContext({ devise: gpu.device }), 'invalid-argument', /"devise"/);
    await rejects(createContext({ device: {} }), 'invalid-argument', /GPUDevice/);
    await rejects(createContext({ device: gpu.device, limits: {} }), 'invalid-argument', /borrowed/);
    await rejects(createContext({ onError: 'log' }), 'invalid-argument', /onError/);
    await rejects(createContext({ limits: { maxBindGroups: 1e6 } }), 'unsupported', /lower limits/);
  },
});
