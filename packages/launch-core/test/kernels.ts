import { ABI_VERSION, defineKernel, f32, inout, input, append as listOf, output, u32 } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { thisHost } from '@gridlaunch/testing';

export const saxpy = defineKernel({
  name: 'saxpy',
  params: { a: f32, x: input(f32), y: inout(f32) },
  code: 'fn main(t: Thread) { y[t.index] += a * x[t.index]; }',
});

export const fill = defineKernel({
  name: 'fill',
  params: { y: output(u32), word: u32 },
  code: 'fn main(t: Thread) { y[t.index] = word; }',
});

export const copy = defineKernel({
  name: 'copy',
  params: { x: input(u32), y: output(u32) },
  code: 'fn main(t: Thread) { y[t.index] = x[t.index]; }',
});

/** Appends a decimal digit, so the result spells out which launches ran, in order. */
export const append = defineKernel({
  name: 'append',
  params: { y: inout(u32), digit: u32 },
  code: 'fn main(t: Thread) { y[t.index] = 10 * y[t.index] + digit; }',
});

/** Each thread pushes its index as many times as it is told. */
export const repeat = defineKernel({
  name: 'repeat',
  params: { times: input(u32), list: listOf(u32) },
  code: 'fn main(t: Thread) { for (var i = 0u; i < times[t.index]; i++) { push(list, t.index); } }',
});

export const broken = defineKernel({
  name: 'broken',
  params: { y: output(u32) },
  code: 'fn main(t: Thread) {\n  y[t.index] = missing;\n}',
});

/** Runs `code` with one thread for each item of `y: output(type)`, and reads `y`. */
export function evaluate(gpu, code, { type = u32, length = 1, config = { items: length }, errors = {} } = {}) {
  const y = gpu.alloc(type, length);
  gpu.launch(defineKernel({ name: 'evaluate', params: { y: output(type) }, code, errors }), config, { y });
  return y.read();
}

/** A small algorithm: two launches through scratch. */
export function relay(x, options, details = {}) {
  return runCall(x, 'relay', options, ['fail'], (call) => {
    const [middle, y] = [call.scratch(u32, 1), call.scratch(u32, 1)];
    call.launch(copy, { items: 1 }, { x, y: middle }, details);
    if (call.options.fail === 'host') call.launch(copy, { items: -1 }, { x, y });
    if (call.options.fail === 'device') call.launch(broken, { items: 1 }, { y: middle });
    call.launch(copy, { items: 1 }, { x: middle, y }, { overwrites: [y] });
    return y;
  });
}

export function plugin(hooks, name = 'spy') {
  return { name, abiVersion: ABI_VERSION, ...hooks };
}

/** Lists the calls of an object's methods from now on, and lets them through. Use it on a device of the case's own. */
export function watch(object, ...methods) {
  const calls = [];
  for (const method of methods) {
    const real = object[method].bind(object);
    object[method] = (...args) => {
      // How often a wait polls depends on the machine's speed.
      const isPoll = thisHost() === 'Firefox' && method === 'submit' && args[0].length === 0;
      if (!isPoll) calls.push(method);
      return real(...args);
    };
  }
  return calls;
}

/** The same for a method of every encoder that the device makes from now on. It lists each call's arguments. */
export function watchEncoders(device, method) {
  const [calls, create] = [[], device.createCommandEncoder.bind(device)];
  device.createCommandEncoder = (descriptor) => {
    const encoder = create(descriptor);
    const real = encoder[method].bind(encoder);
    encoder[method] = (...args) => calls.push(args) && real(...args);
    return encoder;
  };
  return calls;
}

/** GPUBufferUsage, which Node lacks. */
export const USAGE = { MAP_READ: 1, COPY_SRC: 4, COPY_DST: 8, VERTEX: 32, STORAGE: 128, INDIRECT: 256, ALL: 140 };

/** Reads a buffer by WebGPU alone. */
export async function readRaw(device, buffer, byteOffset = 0, size = buffer.size - byteOffset) {
  const staging = device.createBuffer({ size, usage: USAGE.MAP_READ | USAGE.COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer, byteOffset, staging, 0, size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(USAGE.MAP_READ);
  const bytes = staging.getMappedRange().slice(0);
  staging.destroy();
  return bytes;
}

export function rawBuffer(device, data, usage = USAGE.ALL) {
  const buffer = device.createBuffer({ size: data.byteLength, usage, mappedAtCreation: true });
  new Uint8Array(buffer.getMappedRange()).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  buffer.unmap();
  return buffer;
}

export const TEXTURE_USAGE = { COPY_DST: 2, SAMPLED: 4, STORAGE: 8 };

export function makeTexture(device, descriptor, data = undefined) {
  const { COPY_DST, SAMPLED, STORAGE } = TEXTURE_USAGE;
  const texture = device.createTexture({
    usage: COPY_DST | SAMPLED | (/32/.test(descriptor.format) ? STORAGE : 0),
    ...descriptor,
  });
  const { width, height, depthOrArrayLayers: depth } = texture;
  const layout = { bytesPerRow: data?.byteLength / height / depth, rowsPerImage: height };
  if (data) device.queue.writeTexture({ texture }, data, layout, [width, height, depth]);
  return texture;
}

/** Records `work` into an encoder, submits that, and gives what `work` returned. */
export function recordAndSubmit(gpu, work) {
  const encoder = gpu.device.createCommandEncoder();
  const stream = gpu.record(encoder);
  const result = work(stream, encoder);
  gpu.device.queue.submit([encoder.finish()]);
  stream.submitted();
  return result;
}

/** The ways to get `work(stream)` run. Each gives a promise of its success. */
export const WAYS = {
  submitted: async (gpu, work) => work(gpu.defaultStream),
  async recorded(gpu, work) {
    await gpu.flush();
    return recordAndSubmit(gpu, work);
  },
  async captured(gpu, work) {
    using graph = gpu.capture(work);
    await graph.launch();
  },
};

/** A promise, and the function that resolves it. */
export function latch() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** A context in which launches with the label `held` wait until `release` is called. */
export async function holding(open) {
  const { opened, open: release } = latch();
  const gpu = await open({
    plugins: [plugin({ beforeSubmit: ({ call }) => (call.label === 'held' ? opened : undefined) })],
  });
  return { gpu, release };
}

export const CREATORS = [
  'createBuffer',
  'createBindGroup',
  'createShaderModule',
  'createComputePipeline',
  'createComputePipelineAsync',
];

/** Ways in which people save WGSL. None moves anything to another line or column. */
export const SAVED = {
  clean: (code) => code,
  'a byte-order mark': (code) => `\ufeff${code}`,
  CRLF: (code) => code.replaceAll('\n', '\r\n'),
  'nested comments': (code) => code.replace('/* ............... */', '/* /* y[0] } */ "{ */'),
  'non-ASCII names': (code) =>
    code
      .replaceAll(/\bsize/g, 'größ')
      .replaceAll('half', '半分の値')
      .replaceAll('xy', '𝑥'),
};
