// A level costs nothing that it does not use, and no level stops a launch that works at another.
import '@gridlaunch/launch-core/cooperative';
import { deviceAssertionsEnabled } from '@gridlaunch/debug-levels';
import { defineKernel, input, launchSlot, output, u32 } from '@gridlaunch/launch-core';
import { ensure, equal, LEVELS, rejects } from '@gridlaunch/testing';
import { evaluate } from '../../launch-core/test/kernels.ts';
import { atLevels, linesOf, matches } from './support.ts';

/** What a launch of `code` gives the driver. */
async function footprint(openDevice, code) {
  const gpu = await openDevice();
  const given = { createShaderModule: [], createBindGroupLayout: [], createBuffer: [] };
  for (const [method, calls] of Object.entries(given)) {
    const real = gpu.device[method].bind(gpu.device);
    gpu.device[method] = (descriptor) => calls.push(descriptor) && real(descriptor);
  }
  const kernel = defineKernel({ name: 'probed', params: { limit: input(u32), y: output(u32) }, code });
  await gpu.launch(kernel, { items: 1 }, { limit: gpu.upload(u32, [5]), y: gpu.alloc(u32, 1) });
  return {
    code: given.createShaderModule[0].code.replace(/[\s;]/g, ''),
    bindings: given.createBindGroupLayout[0].entries.length,
    buffers: given.createBuffer.map(({ size }) => size),
  };
}

/** A kernel that adds up `count` arrays into one more, and asserts what is false. */
async function launchWide(gpu, count, name, condition) {
  const names = Array.from({ length: count }, (_, index) => `x${index}`);
  const params = { y: output(u32), extra: input(u32), ...Object.fromEntries(names.map((each) => [each, input(u32)])) };
  const code = `fn main() { assert(${condition}); y[0] = ${names.map((each) => `${each}[0]`).join(' + ')}; }`;
  const args = Object.fromEntries(Object.keys(params).map((each) => [each, gpu.upload(u32, [1])]));
  gpu.launch(defineKernel({ name, params, code }), { items: 1 }, args);
  return args.y.read();
}

export default atLevels(LEVELS, {
  async 'probes leave no trace in the WGSL, the bindings or the buffers, unless the level lowers them'({ openDevice }) {
    const plain = await footprint(openDevice, 'fn main(t: Thread) { y[t.index] = 1; }');
    const probed = await footprint(
      openDevice,
      `fn isSmall(i: u32) -> bool { return i < limit[0]; }
      fn main(t: Thread) { assert(isSmall(t.index), "too large"); y[t.index] = 1; printf("at %u", t.index); }`,
    );
    equal([plain.bindings, probed.bindings], deviceAssertionsEnabled ? [3, 4] : [2, 2]);
    equal(/debug|isSmall/.test(probed.code), deviceAssertionsEnabled);
    if (!deviceAssertionsEnabled) equal(probed, plain);
  },

  'a kernel that uses every storage binding runs, and is said to go unchecked': {
    profiles: ['portable'],
    async run({ gpu, log }) {
      const most = gpu.limits.maxStorageBuffersPerShaderStage;
      equal(await launchWide(gpu, most - 1, 'full', 'extra[0] == 0'), [most - 1]);
      equal(await launchWide(gpu, most - 2, 'nearlyFull', 'extra[0] == 0'), [most - 2]);
      const roomy = launchWide(gpu, most - 2, 'roomy', 'x0[0] == 0');
      await (deviceAssertionsEnabled ? rejects(roomy, 'assertion-failed') : roomy);
      const notices = [
        /full uses every storage binding.*subarrays/,
        /nearlyFull has no assert or printf, because .*no storage binding/,
      ];
      matches(linesOf(log, 'notice'), deviceAssertionsEnabled ? notices : []);
    },
  },

  'a probe that needs what the device lacks is erased, with a notice': {
    profiles: ['portable'],
    async run({ gpu, log }) {
      const helpers = `var<workgroup> stage: array<u32>;
        fn meet() -> bool { workgroupBarrier(); return false; }
        fn spawn() -> bool { deviceLaunch(slot, 1); return false; }`;
      const reasons = {
        'subgroupAll(false)': /need subgroups/,
        '1h > 2h': /need shader-f16/,
        'spawn()': /need deviceLaunch/,
        'meet()': /add a barrier/,
        'stage[0] > 0': /workgroup array/,
      };
      for (const condition of Object.keys(reasons)) {
        const code = `${helpers} fn main(t: Thread) { assert(${condition}); y[t.index] = 4; }`;
        equal(await evaluate(gpu, code, { length: 2, config: { items: 1 } }), [4, 0]);
      }
      matches(linesOf(log, 'notice'), deviceAssertionsEnabled ? Object.values(reasons) : []);
    },
  },

  'probes that hold change nothing, in a device-side launch and across gridSync': {
    profiles: ['native', 'portable'],
    async run({ gpu, log }) {
      const code = 'fn main(t: Thread) { assert(t.index == 0); deviceLaunch(slot, 3); }';
      const slot = gpu.launchSlot();
      gpu.launch(defineKernel({ name: 'parent', params: { slot: launchSlot() }, code }), { items: 1 }, { slot });
      const child = 'fn main(t: Thread) { assert(t.index < 3); y[t.index] = 1; printf("child"); }';
      equal(await evaluate(gpu, child, { length: 4, config: { items: slot } }), [1, 1, 1, 0]);
      const meeting = 'fn main(t: Thread) { y[t.index] = 1; gridSync(); assert(y[0] + y[299] == 2); }';
      const ones = await evaluate(gpu, meeting, { length: 300, config: { items: 300, cooperative: true } });
      ensure(
        ones.every((one) => one === 1),
        'every thread ran',
      );
      equal(linesOf(log, 'printf').length, deviceAssertionsEnabled ? 3 : 0);
    },
  },
});
