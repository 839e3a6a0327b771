import { ABI_VERSION, deviceFn, f32, f64, i8, i32, i64, u8, u32, vec, wgsl } from '@gridlaunch/launch-core';
import {
  argsort,
  cast,
  constant,
  copy,
  counting,
  inclusiveSum,
  mapped,
  max,
  permuted,
  reversed,
  selectIf,
  sort,
  strided,
  sum,
  texels,
  transform,
  zipped,
} from '@gridlaunch/primitives';
import { cases, ensure, equal, indices, smallFloats, throws } from '@gridlaunch/testing';

const read = (view) => copy(view).read();

export default cases({
  async 'a sum of mapped(zipped) is two dispatches, and allocates only the workgroups’ totals'({ open }) {
    const [launches, scratch] = [[], []];
    const spy = {
      name: 'spy',
      abiVersion: ABI_VERSION,
      beforeSubmit: ({ kernel }) => void launches.push(kernel.name),
      onScratch: (_, words) => void scratch.push(words.length),
    };
    const gpu = await open({ plugins: [spy] });
    const [xs, ys] = [smallFloats(100_001, 9), smallFloats(100_001, 9, 2)];
    const total = sum(mapped(zipped({ x: gpu.upload(xs), y: gpu.upload(ys) }), f32, wgsl`${f32(2)} * x.x * x.y`));
    equal(
      await total.read(),
      xs.reduce((all, x, index) => all + 2 * x * ys[index], 0),
    );
    equal(launches, ['reduceTiles', 'reduceTiles']);
    ensure(Math.max(...scratch) < 100, `no scratch is as long as the input, but there was ${scratch}`);
  },

  async 'counting and constant'({ gpu }) {
    equal(await read(counting(gpu, 5)), indices(5));
    equal(await read(counting(gpu, 3, { start: 10, step: -2 })), Uint32Array.of(10, 8, 6));
    equal(await read(counting(gpu, 3, { start: i32(-1) })), Int32Array.of(-1, 0, 1));
    equal(await read(counting(gpu, 3, { start: 1, step: gpu.scalar(f32, 0.5) })), Float32Array.of(1, 1.5, 2));
    equal(await read(constant(gpu, vec(i32, 2)([1, -1]), 2)), [
      [1, -1],
      [1, -1],
    ]);
    equal(await inclusiveSum(constant(gpu, gpu.scalar(u32, 3), 3)).read(), [3, 6, 9]);
    equal(await read(counting(gpu, 0)), []);
  },

  async 'views of views follow a count on the device'({ gpu }) {
    const count = gpu.scalar(u32, 7);
    const live = gpu.upload(u8, [10, 11, 12, 13, 14, 15, 16, 17, 18]).take(count);
    const view = zipped({ value: strided(reversed(live), 3, { offset: 1 }), place: counting(gpu, 3) });
    equal([view.capacity, view.length], [3, undefined]);
    equal(await read(view), [
      { value: 15, place: 0 },
      { value: 12, place: 1 },
    ]);
    count.write(1);
    equal(await read(view), []);
  },

  async 'subarray and take show only live items'({ gpu }) {
    const count = gpu.scalar(u32, 4);
    const items = gpu.upload(u32, [10, 11, 12, 13, 14, 15]);
    const view = mapped(items.take(count), u32, 'x + 100 * index');
    const parts = [view.subarray(2, 5), view.take(5), view.subarray(1).take(gpu.scalar(u32, 2)), view.subarray(5)];
    equal(await Promise.all(parts.map((part) => part.read())), [[212, 313], [10, 111, 212, 313], [111, 212], []]);
    count.write(2);
    equal(await Promise.all(parts.map((part) => part.read())), [[], [10, 111], [111], []]);
    const fixed = reversed(items).subarray(1, 5);
    equal([fixed.length, fixed.take(count).capacity, await fixed.take(count).read()], [4, 4, [14, 13]]);
  },

  async 'cast converts as WGSL does'({ gpu }) {
    const floats = gpu.upload(f32, [-1.75, 2.5, 300, -1e20]);
    equal(await cast(floats, i32).read(), [-1, 2, 300, -(2 ** 31)]);
    equal(await cast(floats, u8).read(), [0, 2, 255, 0]);
    equal(await cast(cast(gpu.upload(i32, [-1, 257, 130]), i8), f32).read(), [-1, 1, -126]);
    const doubles = gpu.upload(f64, [2 ** 40 + 0.5, -3.5]);
    equal(await cast(doubles, i64).read(), [2n ** 40n, -3n]);
    equal(await cast(doubles, i8).read(), [127, -3]);
    equal(await cast(cast(gpu.upload(u8, [200]), i64), f64).read(), [200]);
    equal(await cast(gpu.upload(i64, [2n ** 33n + 300n]), u8).read(), [44]);
    equal(await cast(gpu.upload(vec(i32, 2), [[-3, 4]]), vec(f32, 2)).read(), [[-3, 4]]);
  },

  async 'permuted by argsort is the sort'({ gpu }) {
    const items = gpu.upload(f32, [2.5, -1, 0, -7]);
    equal(await read(permuted(items, argsort(items))), [-7, -1, 0, 2.5]);
    equal(await max(permuted(items, selectIf(counting(gpu, 4), 'x % 2 == 1'))).read(), -1);
  },

  async 'out may be an array that the view reads, in step or not'({ gpu }) {
    const length = 20_001;
    const [x, y] = [copy(counting(gpu, length)), copy(constant(gpu, u32(1), length))];
    transform(zipped({ x, y }), u32, '2 * x.x + x.y', { out: y });
    equal(
      await y.read(),
      indices(length).map((index) => 2 * index + 1),
    );
    equal(await copy(reversed(x), x).read(), indices(length).reverse());
    equal(
      await sort(mapped(x, u32, 'x + 1'), { out: x }).read(),
      indices(length).map((index) => index + 1),
    );
  },

  async 'a mapped function sees only live items'({ gpu }) {
    const code = 'if (x == 0) { raise(zero); } return 12 / x;';
    const divide = deviceFn({ params: { x: u32 }, returns: u32, errors: { zero: null }, code });
    const view = mapped(gpu.upload(u32, [1, 2, 3, 4, 6, 0, 0, 0]).take(gpu.scalar(u32, 5)), u32, divide);
    equal(await sum(view).read(), 27);
    equal(await sort(view).read(), [2, 3, 4, 6, 12]);
  },

  async 'a view keeps its storage until it is disposed'({ open }) {
    const gpu = await open();
    const view = gpu.scope(() => {
      using inner = reversed(gpu.upload(u32, [1, 2, 3]));
      return mapped(inner, u32, wgsl`x * ${gpu.scalar(u32, 2)}`);
    });
    equal(await gpu.scope(() => sum(view).read()), 12);
    const held = gpu.memory.used;
    view.dispose();
    ensure(gpu.memory.used < held, 'its array is freed');
    throws(() => sum(view), 'invalid-argument', /disposed/);
    const generated = counting(gpu, 1);
    generated.dispose();
    throws(() => sum(generated), 'invalid-argument', /disposed/);
  },

  async 'texels of layers, of a volume and of a mip level'({ gpu }) {
    for (const dimension of ['2d', '3d']) {
      const texture = gpu.device.createTexture({
        size: [6, 4, 4],
        dimension,
        mipLevelCount: 2,
        format: 'r32sint',
        usage: 0x2 | 0x4,
      });
      const size = [3, 2, dimension === '3d' ? 2 : 4];
      const values = Int32Array.from(indices(6 * size[2]), (index) => index - 5);
      gpu.device.queue.writeTexture({ texture, mipLevel: 1 }, values, { bytesPerRow: 12, rowsPerImage: 2 }, size);
      equal(
        await read(texels(gpu, texture, { mipLevel: 1 })),
        Array.from(values, (value) => [value, 0, 0, 1]),
        dimension,
      );
    }
  },
});
