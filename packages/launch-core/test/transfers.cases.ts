import { defineKernel, f16, f32, f64, i16, mat, output, struct, u8, u32, vec } from '@gridlaunch/launch-core';
import { compound } from '@gridlaunch/launch-core/abi';
import { cases, ensure, equal, indices, randomWords, rejects, throws } from '@gridlaunch/testing';
import { broken, copy, fill, rawBuffer, USAGE, watchEncoders } from './kernels.ts';

export default cases({
  async 'a read fills the caller’s array, and gives the filled part'({ gpu }) {
    const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
    for (const [type, Kind] of [
      [u8, Uint8Array],
      [i16, Int16Array],
      [f16, Float32Array],
      [f64, Float64Array],
      [vec(f32, 3), Float32Array],
      [vec(u32, 2), Uint32Array],
      [mat(f32, 2, 3), Float32Array],
    ]) {
      const whole = new Kind(16).fill(99);
      const filled = await gpu.upload(type, numbers).read({ into: whole.subarray(1) });
      equal([filled, whole, filled.buffer === whole.buffer], [numbers, [99, ...numbers, 99, 99, 99], true], type.name);
    }
    const spaced = gpu.wrap(rawBuffer(gpu.device, indices(6)), u32, { stride: 8 });
    equal(await spaced.read({ into: new Uint32Array(3) }), [0, 2, 4]);
    equal(
      await gpu
        .upload(indices(9))
        .take(gpu.scalar(u32, 2))
        .read({ into: new Uint32Array(2) }),
      [0, 1],
    );
  },

  async 'an array that cannot take the items is refused'({ gpu }) {
    const x = gpu.upload(indices(4));
    throws(() => x.read({ into: new Uint32Array(3) }), 'invalid-argument', /room for 3 numbers, but 4/);
    throws(() => x.read({ into: new Float32Array(4) }), 'invalid-argument', /Uint32Array/);
    throws(() => gpu.alloc(struct({ a: u32 }), 1).read({ into: new Uint32Array(1) }), 'invalid-argument', /readBytes/);
    await rejects(x.take(gpu.scalar(u32, 3)).read({ into: new Uint32Array(2) }), 'invalid-argument', /room for 2/);
    const into = new Uint32Array(4);
    const [read, other] = [x.read({ into }), x.read()];
    structuredClone(into.buffer, { transfer: [into.buffer] });
    await rejects(read, 'invalid-argument', /room for 0/);
    equal(await other, indices(4));
  },

  async 'synchronize covers all of a long counted read'({ gpu }) {
    const into = new Uint32Array(50_000);
    const read = gpu.upload(indices(60_000)).take(gpu.scalar(u32, into.length)).read({ into });
    await gpu.synchronize();
    equal(into, indices(into.length));
    await read;
  },

  async 'raw bytes go in and out in WGSL’s layout'({ gpu }) {
    const Particle = struct({ at: vec(f32, 3), id: u32, mass: f32 });
    const view = new DataView(new ArrayBuffer(64));
    view.setFloat32(32 + 4, 2.5, true);
    view.setUint32(32 + 12, 7, true);
    const particles = gpu.upload(Particle, view.buffer);
    equal((await particles.read())[1], { at: [0, 2.5, 0], id: 7, mass: 0 });
    particles.write(view.buffer.slice(32));
    const second = new Uint8Array(view.buffer, 32);
    equal(new Uint8Array(await particles.readBytes()), [...second, ...second]);
    equal(new Uint8Array(await particles.take(gpu.scalar(u32, 1)).readBytes()), second);
    throws(() => gpu.upload(Particle, new ArrayBuffer(20)), 'invalid-argument', /20 bytes.*Pass 32/);
  },

  async 'a compound result reads back in its own shape, with one wait'({ openDevice }) {
    const gpu = await openDevice();
    const [a, n] = [gpu.upload(u32, [1, 2]), gpu.scalar(u32, 1)];
    const result = compound({ keys: a.take(n), values: { read: a, total: n }, more: [gpu.upload(f32, [0.5])] });
    await gpu.synchronize();
    const batches = watchEncoders(gpu.device, 'finish');
    equal(await result.read(), { keys: [1], values: { read: [1, 2], total: 1 }, more: [[0.5]] });
    equal([batches.length, Object.keys(result)], [1, ['keys', 'values', 'more']]);
    result.dispose();
    equal(gpu.memory.used, 0);
  },

  async 'a counted array is read as it was, with bytes in proportion to its live items'({ openDevice }) {
    const gpu = await openDevice();
    const words = randomWords(2 ** 21);
    const x = gpu.upload(words);
    const copies = watchEncoders(gpu.device, 'copyBufferToBuffer');
    for (const live of [0, 3, 4096, 4097, 100_000, 2 ** 21]) {
      const read = x.take(gpu.scalar(u32, live)).read();
      gpu.launch(fill, { items: 2 ** 13 }, { y: x, word: 0 });
      x.write(words);
      equal(await read, words.subarray(0, live));
      const toHost = copies.splice(0).filter(([, , target]) => target.usage & USAGE.MAP_READ);
      const bytes = toHost.reduce((sum, [, , , , size]) => sum + size, 0);
      ensure(bytes <= 4 * live + 32_768, `${live} live items moved ${bytes} bytes`);
    }
    const last = x.take(gpu.scalar(u32, 9000)).read();
    gpu.dispose();
    equal(await last, words.subarray(0, 9000));
  },

  async 'a counted read across chunks, and of a failed array'({ openCramped }) {
    const gpu = await openCramped();
    const x = gpu.upload(indices(30_000));
    equal(await x.subarray(3).take(gpu.scalar(u32, 20_001)).read(), indices(20_004).subarray(3));
    gpu.launch(broken, { items: 1 }, { y: x.scalarAt(9000) });
    await rejects(x.take(gpu.scalar(u32, 10_000)).read(), 'compile-failed');
  },

  async 'a part of a counted array has only live items, whatever the count becomes'({ gpu }) {
    const [count, limit] = [gpu.scalar(u32), gpu.scalar(u32, 3)];
    const whole = gpu.upload(indices(8)).take(count);
    const parts = [
      [whole.subarray(0, 4), 0, 4],
      [whole.subarray(2), 2, 8],
      [whole.subarray(1, 7).subarray(2, 5), 3, 6],
      [whole.take(5), 0, 5],
      [whole.subarray(2).take(limit), 2, 5],
    ];
    for (const live of [0, 2, 4, 8]) {
      count.write(live);
      for (const [part, begin, end] of parts) {
        const [expected, y] = [indices(live).slice(begin, end), gpu.upload(new Uint32Array(8).fill(99))];
        gpu.launch(copy, { items: part }, { x: part, y });
        const copied = [...expected, ...Array(8 - expected.length).fill(99)];
        equal(await Promise.all([part.read(), part.count.read(), y.read()]), [expected, expected.length, copied]);
      }
    }
    equal(await whole.subarray(6).storage.read(), [6, 7]);
    throws(() => whole.subarray(1).count.write(1), 'invalid-argument', /count of a part/);
    throws(
      () => gpu.launch(fill, { items: 1 }, { y: whole.take(2).count, word: 1 }),
      'invalid-argument',
      /count of a part/,
    );
  },

  async 'each value arrives as it was given, whatever stands before it'({ gpu }) {
    const Padded = struct({ at: vec(f32, 3) });
    const params = { a: vec(f32, 3), b: f32, c: u8, d: f32, e: Padded, g: i16, h: vec(f32, 3), k: f32, y: output(f32) };
    const values = { a: [1, 2, 3], b: 4, c: 5, d: 6, e: { at: [7, 8, 9] }, g: -10, h: [11, 12, 13], k: 14 };
    const terms = ['a.z', 'b', 'f32(c)', 'd', 'e.at.z', 'f32(g)', 'h.x', 'k'];
    const code = `fn main() { ${terms.map((term, at) => `y[${at}] = ${term};`).join(' ')} }`;
    const [kernel, y] = [defineKernel({ name: 'values', params, code }), gpu.alloc(f32, 8)];
    const entries = Object.entries(values);
    const scalars = entries.map(([name, value]) => gpu.upload(params[name], [value, value, value, value]).scalarAt(3));
    for (const choice of [0, 255, ...randomWords(20)]) {
      const args = entries.map(([name, value], at) => [name, (choice >> at) & 1 ? scalars[at] : value]);
      gpu.launch(kernel, { items: 1 }, { ...Object.fromEntries(args), y });
      equal(await y.read(), [3, 4, 5, 6, 9, -10, 11, 14], `the values of choice ${choice & 255}`);
    }
  },

  async 'a scalar takes a usage, and gives its buffer'({ gpu }) {
    const scalar = gpu.scalar(vec(u32, 4), [1, 2, 3, 4], { usage: USAGE.INDIRECT });
    ensure(scalar.buffer.usage & USAGE.INDIRECT, 'the buffer has the usage');
    equal(await gpu.wrap(scalar.buffer, u32, { byteOffset: scalar.byteOffset, length: 4 }).read(), [1, 2, 3, 4]);
  },
});
