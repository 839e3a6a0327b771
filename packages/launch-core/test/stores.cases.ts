// Every assignment is carried out or refused, and no index reaches past its own argument.
import { array, atomic, defineKernel, deviceFn, inout, input, struct, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { cases, ensure, equal, indices, throws } from '@gridlaunch/testing';
import { evaluate, plugin, rawBuffer } from './kernels.ts';

const Item = struct({ v: vec(u32, 2), a: u32, list: array(u32, 3) });
const STRAYS = [6, 7, 8, 64, 2 ** 30, 2 ** 31, 2 ** 32 - 1];

/** At the level `device-assertions`, an index out of range fails the launch instead. */
const unchecked = (run) => ({ builds: ['none'], run });

export default cases({
  async 'every shape of assignment gives what it gives in WGSL, however the items are spaced'({ gpu }) {
    const code = /* wgsl */ `
      var<private> calls: u32;
      fn next() -> u32 { calls++; return calls - 1; }
      fn meddle() -> u32 { y[1].a = 9; y[1].v.y = 50; return 1; }
      fn main() {
        (y[0]).a = 9;
        ((y[0]).v)[1] += 20;
        (y[0].v.r)++;
        y[0].list[next()] -= 1;
        y[0].list[next()] <<= 4;
        for ((y[0]).list[2] = 0; y[0].list[2] < 7; y[0].list[2]++) {}
        y[1].a = meddle();
        y[1].list[0] = y[1].a;
        y[1].a += meddle() + y[1].list[1] - 1;
        (y[1].v) *= 2;
      }`;
    const kernel = defineKernel({ name: 'shapes', params: { y: inout(Item) }, code });
    for (const stride of [24, 28]) {
      const y = gpu.wrap(rawBuffer(gpu.device, new Uint32Array(14).fill(1)), Item, { stride, length: 2 });
      gpu.launch(kernel, { items: 1 }, { y });
      const expected = [
        { v: [2, 21], a: 9, list: [0, 16, 7] },
        { v: [2, 100], a: 2, list: [1, 1, 1] },
      ];
      equal(await y.read(), expected, `a stride of ${stride}`);
    }
  },

  'an assignment to what the kernel may only read is refused'() {
    const params = { x: input(Item), item: Item };
    for (const [body, pattern] of [
      ['(x[0]).a = 1;', /x is read-only/],
      ['*&x[0].a += 1;', /x is read-only/],
      ['let p = &x[0]; (*p).v.x++;', /x is read-only/],
      ['let p = &(x[0]); let q = &(*p).v; let r = q; *r = vec2u();', /x is read-only/],
      ['item.a = 1;', /item is a value/],
      ['for (; ; (item).list[0]--) {}', /item is a value/],
    ]) {
      throws(() => defineKernel({ name: 'k', params, code: `fn main() { ${body} }` }), 'compile-failed', pattern);
    }
  },

  'an index out of range stays within its own argument': unchecked(async ({ gpu }) => {
    const Triple = array(u32, 3);
    const uses = [
      [inout(u32), 'y[i] += 100; seen[0] = y[i] % 100;'],
      [inout(u32), 'let p = &y[i32(i)]; seen[0] = *p % 100; *p += 100;'],
      [atomic(u32), 'seen[0] = atomicAdd(&y[i], 100) % 100;'],
      [inout(u32), 'let q = select(i, 1, i == 6); seen[0] = load4(y, q).w % 100; store4(y, q, load4(y, q) + 100);'],
      [inout(Triple), 'y[1][i] += 100; seen[0] = y[i][i] % 100;'],
    ];
    for (const [param, body] of uses) {
      const params = { y: param, behind: inout(u32), seen: inout(u32), i: u32 };
      const kernel = defineKernel({ name: 'stray', params, code: `fn main() { ${body} _ = load4(behind, 0); }` });
      for (const i of STRAYS) {
        const whole = gpu.upload(indices(80));
        const y = gpu.wrap(whole.buffer, param.type, {
          byteOffset: whole.byteOffset + 16,
          length: 24 / param.type.size,
        });
        const seen = gpu.alloc(u32, 1);
        gpu.launch(kernel, { items: 1 }, { y, behind: whole.subarray(12), seen, i });
        const outside = (words) => [...words.subarray(0, 4), ...words.subarray(10)];
        equal(outside(await whole.read()), outside(indices(80)), `${body} at ${i}`);
        const [loaded] = await seen.read();
        ensure(loaded >= 4 && loaded < 10, `${body} at ${i} loads one of its own items, and not ${loaded}`);
      }
    }
  }),

  'an array in a template is confined too, spaced out or empty': unchecked(async ({ gpu }) => {
    const whole = gpu.upload(indices(40).map((index) => index + 1));
    const spaced = gpu.wrap(whole.buffer, u32, { byteOffset: whole.byteOffset, stride: 8, length: 3 });
    const at = (data) => deviceFn({ params: { i: u32 }, returns: u32, code: wgsl`${data}[i]` });
    const code = wgsl`fn main(t: Thread) {
      let i = t.index;
      y[i] = ${whole.subarray(2, 4)}[i] + 100 * ${at(spaced)}(i) + 10000 * ${whole.subarray(9, 9)}[i];
    }`;
    equal(await evaluate(gpu, code, { length: 5 }), [103, 304, 504, 504, 504]);
  }),

  'store4 stores what fits of the last group': unchecked(async ({ gpu }) => {
    const code = 'fn main(t: Thread) { store4(y, t.index, vec4u(10, 11, 12, 13)); }';
    const kernel = defineKernel({ name: 'tail', params: { y: inout(u32) }, code });
    for (const begin of [0, 1]) {
      const whole = gpu.alloc(u32, 16);
      gpu.launch(kernel, { items: 3 }, { y: whole.subarray(begin, begin + 6) });
      equal((await whole.read()).subarray(begin, begin + 12), [10, 11, 12, 13, 10, 11, 0, 0, 0, 0, 0, 0]);
    }
  }),

  async 'an array whose single items are stored is not bound as vectors'({ open }) {
    const modules = [];
    const gpu = await open({ plugins: [plugin({ transformSource: ({ code }) => void modules.push(code) })] });
    for (const store of ['store4(y, 0, load4(y, 1) + 1);', 'y[t.index] = load4(y, 1)[t.index] + 1;']) {
      const y = gpu.upload(indices(8));
      const kernel = defineKernel({ name: 'k', params: { y: inout(u32) }, code: `fn main(t: Thread) { ${store} }` });
      gpu.launch(kernel, { items: 4 }, { y });
      equal(await y.read(), [5, 6, 7, 8, 4, 5, 6, 7]);
    }
    equal(
      modules.map((code) => /gl_buffer0: array<(\w+)>/.exec(code)[1]),
      ['vec4u', 'u32'],
    );
  },
});
