import { defineKernel, f32, i32, output, sampler, storageTexture, texture, u32 } from '@gridlaunch/launch-core';
import { cases, equal, indices, near, rejects, throws } from '@gridlaunch/testing';
import { makeTexture, TEXTURE_USAGE, watch } from './kernels.ts';

const unpack = (type, dimension = '2d') =>
  defineKernel({
    name: 'unpack',
    params: { image: texture(type, { dimension }), y: output(type) },
    code: `fn main(t: Thread) { y[t.index] = textureLoad(image, t.globalId${dimension === '2d' ? '.xy' : ''}, 0).r; }`,
  });

const paint = (value) =>
  defineKernel({
    name: 'paint',
    params: { image: storageTexture('r32uint') },
    code: `fn main(t: Thread) { textureStore(image, t.globalId.xy, vec4(${value})); }`,
  });

export default cases({
  async 'textures of floats and integers, in two and three dimensions, and views of them'({ gpu }) {
    for (const [type, format, data] of [
      [f32, 'r32float', Float32Array.from(indices(12), (index) => index / 4)],
      [u32, 'r8uint', Uint8Array.from(indices(12))],
      [i32, 'r32sint', Int32Array.from(indices(12), (index) => 0 - index)],
    ]) {
      for (const [dimension, items] of [
        ['2d', [4, 3]],
        ['3d', [2, 3, 2]],
      ]) {
        const whole = makeTexture(gpu.device, { format, size: items, dimension }, data);
        for (const image of [whole, whole.createView()]) {
          const y = gpu.alloc(type, 12);
          gpu.launch(unpack(type, dimension), { items }, { image, y });
          equal(await y.read(), Array.from(data), `${dimension} ${format}`);
        }
      }
    }
  },

  async 'one launch writes a storage texture, and the next reads it'({ gpu }) {
    const image = makeTexture(gpu.device, { format: 'r32uint', size: [5, 4], mipLevelCount: 2 });
    const y = gpu.alloc(u32, 20);
    gpu.launch(paint('t.index'), { items: [5, 4] }, { image }, { stream: gpu.stream() });
    gpu.launch(unpack(u32), { items: [5, 4] }, { image, y });
    equal(await y.read(), indices(20));
  },

  async 'a filtering sampler on one texture, and a plain one on another that cannot be filtered'({ openDevice }) {
    const gpu = await openDevice({ features: [] });
    const { device } = gpu;
    const kernel = defineKernel({
      name: 'sample',
      params: { soft: texture(f32), linear: sampler, exact: texture(f32), nearest: sampler, y: output(f32) },
      code: /* wgsl */ `
        fn middle(image: texture_2d<f32>, how: sampler) -> f32 { return textureSampleLevel(image, how, vec2(0.5), 0).r; }
        fn main() { y[0] = middle(soft, linear); y[1] = textureSampleLevel(exact, nearest, vec2(0.9), 0).r; }`,
    });
    const args = {
      soft: makeTexture(device, { format: 'r8unorm', size: [2, 1] }, Uint8Array.of(0, 255)),
      exact: makeTexture(device, { format: 'r32float', size: [2, 1] }, Float32Array.of(3, 7)),
      linear: device.createSampler({ magFilter: 'linear', minFilter: 'linear' }),
      nearest: device.createSampler(),
      y: gpu.alloc(f32, 2),
    };
    await gpu.launch(kernel, { items: 1 }, args);
    const created = watch(device, 'createBindGroup', 'createShaderModule');
    gpu.launch(kernel, { items: 1 }, args);
    const [blend, texel] = await args.y.read();
    near(blend, 0.5, 0.01);
    equal([texel, created], [7, []]);
    throws(
      () => gpu.launch(kernel, { items: 1 }, { ...args, linear: args.soft }),
      'invalid-argument',
      /linear is a GPUTexture/,
    );
  },

  async 'a failure passes through a texture, until it is cleared'({ gpu }) {
    const image = makeTexture(gpu.device, { format: 'r32uint', size: [1, 1] }, Uint32Array.of(4));
    const cause = await rejects(gpu.launch(paint('missing'), { items: 1 }, { image }), 'compile-failed');
    const read = () => {
      const y = gpu.alloc(u32, 1);
      gpu.launch(unpack(u32), { items: 1 }, { image, y });
      return y.read();
    };
    equal((await rejects(read(), 'dependency-failed')).cause, cause);
    gpu.clearError(image);
    equal(await read(), [4]);
    image.destroy();
    await rejects(read(), 'invalid-argument', /destroyed/i);
  },

  'a texture that does not suit its parameter is refused'({ gpu }) {
    const make = (fields) => makeTexture(gpu.device, { format: 'r32uint', size: [1, 1], ...fields });
    const y = gpu.alloc(u32, 1);
    const load = (image) => () => gpu.launch(unpack(u32), { items: 1 }, { image, y });
    const store = (image) => () => gpu.launch(paint('1u'), { items: 1 }, { image });
    const wrong = [
      [load(y), /image is a DeviceArray.*GPUTexture/],
      [load(undefined), /image is missing.*texture_2d<u32>/],
      [load(make({ format: 'r32float' })), /format r32float.*texture_2d<u32>/],
      [load(make({ dimension: '3d' })), /3d texture/],
      [load(make({ usage: TEXTURE_USAGE.STORAGE })), /TEXTURE_BINDING/],
      [store(make({ usage: TEXTURE_USAGE.SAMPLED })), /STORAGE_BINDING/],
      [store(make({ format: 'r32sint' })), /r32sint.*r32uint/],
      [() => texture('f32'), /the type/],
      [() => texture(f32, { dimension: '4d' }), /"4d"/],
      [() => storageTexture('r32uint>; fn x'), /format/],
      [() => storageTexture('r32uint', { access: 'all' }), /"all"/],
      [() => gpu.clearError(y), /GPUTexture/],
    ];
    for (const [call, pattern] of wrong) throws(call, 'invalid-argument', pattern);
  },
});
