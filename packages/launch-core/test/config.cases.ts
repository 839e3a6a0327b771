import {
  checkConfig,
  defineKernel,
  f32,
  fillDevice,
  inout,
  input,
  output,
  struct,
  suggestWorkgroupSize,
  u32,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { cases, ensure, equal, indices, rejects, throws } from '@gridlaunch/testing';
import { evaluate, fill, plugin } from './kernels.ts';

const rotate = defineKernel({
  name: 'rotate',
  params: { y: inout(u32) },
  defaults: { workgroupSize: 8, workgroupMemory: { ring: 8, spare: 3 } },
  code: /* wgsl */ `
    var<workgroup> ring: array<u32>;
    var<workgroup> spare: array<vec3<f32>>;
    var<workgroup> unused: array<u32>;
    fn next(i: u32) -> u32 { return (i + 1) % countOf(ring); }
    fn main(t: Thread) {
      ring[t.local] = y[t.index];
      spare[countOf(spare) - 1] = vec3(100);
      workgroupBarrier();
      y[t.index] = ring[next(t.local)] + countOf(spare) * u32(spare[countOf(spare) - 1].z);
    }`,
});

const tiled = defineKernel({
  name: 'tiled',
  params: { y: output(f32) },
  code: 'var<workgroup> tile: array<f32>;\nfn main(t: Thread) { y[t.index] = tile[t.local]; }',
});

export default cases({
  async 'workgroup arrays take their lengths from the launch, over the defaults name by name'({ gpu }) {
    const run = (config) => {
      const y = gpu.upload(indices(8));
      gpu.launch(rotate, { items: 8, ...config }, { y });
      return y.read();
    };
    equal(await run({}), [301, 302, 303, 304, 305, 306, 307, 300]);
    equal(await run({ workgroupMemory: { spare: 1 } }), [101, 102, 103, 104, 105, 106, 107, 100]);
    equal(
      await run({ workgroupSize: 4, workgroupMemory: { ring: 4, unused: 1e6 } }),
      [301, 302, 303, 300, 305, 306, 307, 304],
    );
  },

  async 'workgroup memory may be filled to the last byte, and no further'({ gpu }) {
    const limit = gpu.limits.maxComputeWorkgroupStorageSize;
    const y = gpu.alloc(f32, 1);
    const launch = (workgroupMemory) => gpu.launch(tiled, { items: 1, workgroupMemory }, { y });
    await launch({ tile: limit / 4 });
    throws(
      () => launch({ tile: limit / 4 + 1 }),
      'invalid-config',
      new RegExp(`^tiled: ${limit + 16} bytes .* of ${limit}. Use shorter`),
    );
    throws(() => launch(undefined), 'invalid-config', /tile is undefined.*workgroupMemory: \{ tile: 256 \}/);
    throws(() => launch({ tile: 0 }), 'invalid-config', /tile is 0/);
    throws(() => launch({ tile: 1, tiles: 1 }), 'invalid-config', /"tiles"/);
    throws(() => launch(64), 'invalid-config', /got 64/);
    throws(() => gpu.launch(fill, { items: 1, workgroupMemory: { tile: 1 } }, {}), 'invalid-config', /"tile"/);
    const define = (code, defaults) => () => defineKernel({ name: 'k', params: {}, code, defaults });
    throws(define('fn main() {}', { workgroupMemory: { tile: 1 } }), 'invalid-config', /"tile"/);
    throws(
      define('var<workgroup> a: array<u32>; fn main() { _ = arrayLength(&a); }'),
      'compile-failed',
      /countOf\(a\)/,
    );
  },

  // wgpu does not hold a pipeline to this limit.
  'an excess that the host cannot work out is still invalid-config': {
    needs: ['Dawn'],
    async run({ gpu }) {
      const code = 'var<workgroup> big: array<u32, u32(exp2(15.0))>; fn main(t: Thread) { y[0] = big[t.local]; }';
      await rejects(evaluate(gpu, code), 'invalid-config', /workgroup storage/);
    },
  },

  async 'definitions that repeat or refer to themselves do not stall the host'({ gpu }) {
    const chain = Array.from({ length: 50 }, (_, n) => `const c${n + 1} = max(c${n}, c${n});`).join(' ');
    const main = 'var<workgroup> a: array<u32, c50>; fn main() { y[0] = a[0] + 1; }';
    equal(await evaluate(gpu, `const c0 = 4; ${chain} ${main}`), [1]);
    await rejects(evaluate(gpu, `const c50 = c50 + c50; ${main}`), 'compile-failed', /cyclic|recursive/);
  },

  async 'checkConfig says what a configuration comes to, and launches nothing'({ open }) {
    const records = [];
    const gpu = await open({ plugins: [plugin({ beforeSubmit: (launch) => void records.push(launch) })] });
    const code = wgsl`
      const SIDE = (1u << 2) + 0x1;
      alias Row = array<vec3f, SIDE * 2>;
      struct Cell { flag: bool, @align(32) turn: mat3x2<f32>, @size(20) count: atomic<u32>, }
      var<workgroup> rows: array<Row, min(3, SIDE)>;
      var<workgroup> cell: Cell;
      var<workgroup> pairs: array<${struct({ a: u32, b: vec(f32, 2) })}>;
      fn main() { y[0] = u32(rows[0][0].x) + atomicLoad(&cell.count) + pairs[0].a; }`;
    const kernel = defineKernel({ name: 'shapes', params: { y: output(u32) }, code });
    const config = { items: [20, 9], workgroupSize: [8, 4], workgroupMemory: { pairs: 5 } };
    const resolved = { workgroupSize: [8, 4, 1], workgroups: [3, 3, 1], workgroupBytes: 480 + 96 + 80 };
    equal(checkConfig(gpu, kernel, config), resolved);
    equal(checkConfig(gpu, fill, { items: gpu.launchSlot() }).workgroups, undefined);
    throws(
      () => checkConfig(gpu, fill, { items: 1, workgroupSize: 4096 }),
      'invalid-config',
      /^fill: workgroupSize 4096 exceeds/,
    );
    throws(() => checkConfig(fill, gpu, {}), 'invalid-argument', /the context is/);
    await gpu.launch(kernel, config, { y: gpu.alloc(u32, 1) });
    equal(
      records.map(({ workgroupSize, workgroups, workgroupBytes }) => ({ workgroupSize, workgroups, workgroupBytes })),
      [resolved],
    );
  },

  'a suggested size suits the device, the items and the memory'({ gpu }) {
    const { maxComputeInvocationsPerWorkgroup: most, maxComputeWorkgroupStorageSize: bytes } = gpu.limits;
    const usual = Math.min(256, most);
    equal(suggestWorkgroupSize(gpu, fill), [usual, 1, 1]);
    equal(suggestWorkgroupSize(gpu, fill, { items: 10 }), [64, 1, 1]);
    equal(suggestWorkgroupSize(gpu, fill, { items: [640, 480] }), [16, usual / 16, 1]);
    equal(suggestWorkgroupSize(gpu, rotate), [8, 1, 1]);
    equal(
      suggestWorkgroupSize(gpu, tiled, { workgroupMemory: (threads) => ({ tile: (threads * bytes) / 128 }) }),
      [32, 1, 1],
    );
    const huge = defineKernel({
      name: 'huge',
      params: {},
      code: 'fn main() {}',
      defaults: { workgroupSize: 4 * most },
    });
    equal(suggestWorkgroupSize(gpu, huge), [most, 1, 1]);
    throws(() => suggestWorkgroupSize(gpu, tiled), 'invalid-config', /tile is undefined/);
  },

  async 'a grid-stride launch covers any number of items with a bounded grid'({ gpu }) {
    const kernel = defineKernel({
      name: 'strided',
      params: { x: input(u32), y: inout(u32) },
      code: 'fn main(t: Thread) { for (var i = t.index; i < countOf(x); i += t.threadCount) { y[i] += x[i]; } }',
    });
    for (const items of [0, 1, 1000, 600_001]) {
      const y = gpu.alloc(u32, items);
      const config = fillDevice(gpu, kernel, { items, workgroupSize: 64 });
      ensure(
        config.workgroups <= Math.min(Math.ceil(items / 64), 4096),
        `${config.workgroups} workgroups all have work`,
      );
      gpu.launch(kernel, config, { x: gpu.upload(indices(items)), y });
      equal(await y.read(), indices(items));
    }
    equal(fillDevice(gpu, kernel), fillDevice(gpu, kernel, { items: 2 ** 30 }));
    throws(() => fillDevice(gpu, kernel, { items: -1 }), 'invalid-config', /items is -1/);
  },
});
