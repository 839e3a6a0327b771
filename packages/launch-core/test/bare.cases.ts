import {
  checkConfig,
  defineKernel,
  deviceFn,
  f32,
  input,
  output,
  struct,
  u8,
  u32,
  u64,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { bareFn, bareKernel, bareWgsl, failFn, raiseFn } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, rejects, throws } from '@gridlaunch/testing';

const ONE = { items: 1, workgroupSize: 1 };

export default cases({
  async "bare code adds the words of a 64-bit number, unless any piece of its kernel is a user's"({ gpu }) {
    const x = gpu.upload(u64, [0xffffffffn]);
    const doubled = (piece, define = bareKernel) => {
      const code = bareWgsl`fn main() { ${piece} y[0] = x[0] + x[0]; }`;
      const y = gpu.alloc(u64, 1);
      gpu.launch(define({ name: 'twice', params: { x: input(u64), y: output(u64) }, code }), ONE, { x, y });
      return y.read();
    };
    const calling = (fn) => bareWgsl`${fn}();`;
    equal(await doubled(bareWgsl``), [0xfffffffen]);
    equal(await doubled(calling(bareFn({ params: {}, code: bareWgsl`` }))), [0xfffffffen]);
    equal(await doubled(bareWgsl``, defineKernel), [0x1fffffffen]);
    const pieces = [
      wgsl``,
      wgsl.raw(''),
      calling(deviceFn({ params: {}, code: '' })),
      calling(deviceFn({ params: {}, code: bareWgsl`` })),
      calling(bareFn({ params: {}, code: wgsl`` })),
    ];
    for (const piece of pieces) equal(await doubled(piece), [0x1fffffffen]);
  },

  'bare code takes as much workgroup memory as it would with the passes'({ gpu }) {
    const kernelOf = (define, threads) => {
      const code = bareWgsl`
        const THREADS = ${bareWgsl.raw(`${threads}u`)};
        const TILE = (THREADS - 1) * 3 + THREADS / 5;
        alias Item = ${struct({ a: u32, b: vec(f32, 3) })};
        var<workgroup> items: array<Item, TILE + 1>;
        var<workgroup> counts: array<atomic<u32>, max(TILE, min(2, 9) * THREADS)>;
        var<workgroup> pairs: array<vec2u, 3>;
        var<workgroup> bytes: array<${u8}, 8>;
        var<workgroup> flag: u32;
        var<workgroup> unused: array<u32, 99>;
        fn main() { flag = items[0].a + atomicLoad(&counts[0]) + pairs[0].x + bytes[0]; }`;
      return define({ name: 'shapes', params: {}, code });
    };
    for (const define of [bareKernel, defineKernel]) {
      equal(checkConfig(gpu, kernelOf(define, 7), ONE).workgroupBytes, 640 + 80 + 32 + 32 + 16);
      throws(() => checkConfig(gpu, kernelOf(define, 9999), ONE), 'invalid-config', /bytes of workgroup memory exceed/);
    }
  },

  async 'bare code raises, and refuses any other store than ='({ gpu }) {
    const y = gpu.alloc(u32, 1);
    const launch = (statement) => {
      const code = bareWgsl`fn main() { ${statement} }`;
      return gpu.launch(bareKernel({ name: 'k', params: { y: output(u32) }, code }), ONE, { y });
    };
    let thrown = new Error('nothing was thrown');
    try {
      launch(bareWgsl`y[0] += 1;`);
    } catch (error) {
      thrown = error;
    }
    ensure(/only store an item/.test(thrown.message));
    const tooMany = raiseFn('tooMany', u32, 'there are {payload}.', 'Pass fewer.');
    await rejects(launch(bareWgsl`${tooMany}(${u32(7)});`), 'device-raised', /there are 7/);
  },

  async 'of errors without payloads, the lowest thread’s first is the one that is told'({ gpu }) {
    const [odd, large] = [failFn('odd', 'it is odd.', 'Add one.'), failFn('large', 'it is large.', 'Halve it.')];
    const code = bareWgsl`fn main(t: Thread) {
      let x = t.index + first;
      if (x >= 500) { ${large}(); }
      if (x % 2 == 1 && x > 300) { ${odd}(); }
    }`;
    const kernel = bareKernel({ name: 'k', params: { first: u32 }, code });
    for (const [first, expected] of [
      [0, ['odd', 301]],
      [499, ['odd', 0]],
      [501, ['large', 0]],
    ]) {
      const error = await rejects(gpu.launch(kernel, { items: 700, workgroupSize: 64 }, { first }), 'device-raised');
      equal([error.raised, error.thread], expected);
    }
  },
});
