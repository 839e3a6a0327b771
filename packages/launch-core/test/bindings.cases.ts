import { deviceAssertionsEnabled } from '@gridlaunch/debug-levels';
import { atomic, defineKernel, f32, i32, inout, input, output, struct, u8, u32, vec } from '@gridlaunch/launch-core';
import { cases, equal, indices, POISON, rejects, throws } from '@gridlaunch/testing';
import { copy, rawBuffer } from './kernels.ts';

const copyQuads = defineKernel({
  name: 'copyQuads',
  params: { x: input(u32), y: output(u32) },
  code: 'fn main(t: Thread) { store4(y, t.index, load4(x, t.index)); }',
});

function summing(count) {
  const names = Array.from({ length: count }, (_, index) => `x${index}`);
  const params = { ...Object.fromEntries(names.map((name) => [name, input(u32)])), y: output(u32) };
  const code = `fn main() { y[0] = ${names.map((name) => `${name}[0]`).join(' + ')}; }`;
  return (gpu, arrayFor) => {
    const y = gpu.alloc(u32, 1);
    const args = Object.fromEntries(names.map((name, index) => [name, arrayFor(index)]));
    gpu.launch(defineKernel({ name: 'summing', params, code }), { items: 1 }, { ...args, y });
    return y.read();
  };
}

export default cases({
  async 'an input and an output anywhere in one buffer, by item and by quad'({ poisoned }) {
    for (const [from, to] of [
      [0, 40],
      [1, 41],
      [44, 4],
      [63, 130],
      [64, 128],
      [300, 3],
      [7, 7],
    ]) {
      for (const [kernel, items] of [
        [copy, 40],
        [copyQuads, 10],
      ]) {
        const whole = poisoned(u32, 400);
        const [x, y] = [whole.subarray(from, from + 40), whole.subarray(to, to + 40)];
        x.write(indices(40));
        whole.context.launch(kernel, { items }, { x, y });
        const expected = new Uint32Array(400).fill(POISON);
        for (const at of [from, to]) expected.set(indices(40), at);
        equal(await whole.read(), expected, `${kernel.name} from ${from} to ${to}`);
      }
    }
  },

  async 'subarrays of items whose size does not divide the alignment'({ gpu }) {
    const Triple = struct({ a: u32, b: i32, c: f32 });
    const code = 'fn main(t: Thread) { let item = &y[t.index]; (*item).b = -1; y[t.index].a += 1000; }';
    const mark = defineKernel({ name: 'mark', params: { y: inout(Triple) }, code });
    const expected = Array.from(indices(200), (a) => ({ a, b: 0, c: 0.5 }));
    const whole = gpu.upload(Triple, expected);
    for (const begin of [1, 22, 65, 198]) {
      gpu.launch(mark, { items: 2 }, { y: whole.subarray(begin, begin + 2) });
      for (const a of [begin, begin + 1]) expected[a] = { a: a + 1000, b: -1, c: 0.5 };
    }
    equal(await whole.read(), expected);
  },

  async 'several types interleaved in one buffer, with every form of assignment'({ gpu }) {
    const records = new DataView(new ArrayBuffer(48));
    for (const at of [0, 24]) {
      records.setFloat32(at, 1.5, true);
      records.setInt32(at + 12, -4, true);
      records.setUint8(at + 17, 200);
    }
    const buffer = rawBuffer(gpu.device, new Uint8Array(records.buffer));
    const field = (type, byteOffset) => gpu.wrap(buffer, type, { byteOffset, stride: 24 });
    const args = { point: field(vec(f32, 3), 0), level: field(i32, 12), tint: field(u8, 17), hits: field(u32, 20) };
    const kernel = defineKernel({
      name: 'records',
      params: { point: inout(vec(f32, 3)), level: inout(i32), tint: input(u8), hits: inout(u32) },
      code: /* wgsl */ `fn main(t: Thread) {
        point[t.index].y = point[t.index].x + f32(t.index);
        point[t.index][2] -= 1;
        level[t.index] <<= 1;
        level[t.index]--;
        for (hits[t.index] = 0; hits[t.index] < tint[t.index]; hits[t.index]++) {}
      }`,
    });
    gpu.launch(kernel, { items: 2 }, args);
    const expected = [
      [
        [1.5, 1.5, -1],
        [1.5, 2.5, -1],
      ],
      [-9, -9],
      [200, 200],
      [200, 200],
    ];
    equal(await Promise.all(Object.values(args).map((array) => array.read())), expected);
  },

  async 'an index with an effect is evaluated once'({ gpu }) {
    const code =
      'var<private> calls: u32; fn next() -> u32 { calls++; return calls - 1; } fn main() { y[next()] += 10; y[next()] += 20; }';
    const kernel = defineKernel({ name: 'effects', params: { y: inout(u32) }, code });
    const buffer = rawBuffer(gpu.device, indices(8));
    for (const stride of [4, 16]) gpu.launch(kernel, { items: 1 }, { y: gpu.wrap(buffer, u32, { stride }) });
    equal(await gpu.wrap(buffer, u32).read(), [20, 21, 2, 3, 24, 5, 6, 7]);
  },

  async 'an atomic array beside plain ones in one buffer'({ gpu }) {
    const whole = gpu.upload(u32, [0, 5, 6, 7, 0, 0, 0]);
    const kernel = defineKernel({
      name: 'mixed',
      params: { total: atomic(u32), x: input(u32), y: output(f32) },
      code: 'fn main(t: Thread) { atomicAdd(&total[0], x[t.index]); y[t.index] = f32(x[t.index]) / 2; }',
    });
    const y = whole.subarray(4).reinterpret(f32);
    gpu.launch(kernel, { items: 3 }, { total: whole.scalarAt(0), x: whole.subarray(1, 4), y });
    equal([await whole.scalarAt(0).read(), await y.read()], [18, [2.5, 3, 3.5]]);
  },

  async 'a store to an empty array lands in no neighbour'({ gpu, poisoned }) {
    const whole = poisoned(u32, 8);
    const stray = gpu.launch(copy, { items: 1 }, { x: gpu.alloc(u32, 0), y: whole.subarray(4, 4) });
    await (deviceAssertionsEnabled ? rejects(stray, 'assertion-failed') : stray);
    equal(await whole.read(), new Uint32Array(8).fill(POISON));
  },

  async 'a kernel may use every storage binding of the device, and subarrays share one'({ gpu }) {
    const limit = gpu.limits.maxStorageBuffersPerShaderStage;
    const apart = (index) => gpu.upload(u32, [index + 1]);
    equal(await summing(limit - 1)(gpu, apart), [(limit * (limit - 1)) / 2]);
    throws(
      () => summing(limit)(gpu, apart),
      'unsupported',
      new RegExp(`needs ${limit + 1} storage bindings.*is ${limit}`),
    );
    const whole = gpu.upload(indices(40));
    equal(await summing(40)(gpu, (index) => whole.subarray(index)), [780]);
  },

  'an item that has no address cannot be pointed at'({ gpu }) {
    const kernel = defineKernel({
      name: 'point',
      params: { y: inout(u32) },
      code: 'fn main() { let p = &y[0]; *p = 1; }',
    });
    const y = gpu.wrap(rawBuffer(gpu.device, indices(8)), u32, { stride: 8 });
    throws(() => gpu.launch(kernel, { items: 1 }, { y }), 'unsupported', /items of y have no address/);
    for (const body of ['*&y[0] = 1;', '*(&(y[0])) += 1;']) {
      const other = defineKernel({ name: 'point', params: { y: inout(u32) }, code: `fn main() { ${body} }` });
      throws(() => gpu.launch(other, { items: 1 }, { y }), 'unsupported', /items of y have no address/);
    }
  },
});
