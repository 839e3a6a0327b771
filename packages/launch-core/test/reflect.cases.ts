import { checkConfig, f32, i32, struct, u32, vec } from '@gridlaunch/launch-core';
import { kernelFromWgsl } from '@gridlaunch/launch-core/reflect';
import { cases, equal, indices, rejects, throws } from '@gridlaunch/testing';
import { CREATORS, makeTexture, rawBuffer, SAVED, WAYS, watch } from './kernels.ts';

const SCALE = /* wgsl */ `
  struct Settings { factor: f32, shift: vec2<f32> }
  alias Numbers = array<f32>;
  const WIDTH = 4u * 2;
  @group(0) @binding(3) var<uniform> settings: Settings;
  @binding(0) @group(2) var<storage> x: Numbers;
  @group(2) @binding(1) var<storage, read_write> y: array<f32>;
  @group(1) @binding(0) var<storage, read_write> counter: atomic<u32>;
  fn scaled(i: u32) -> f32 { return settings.factor * x[i] + settings.shift.y; }
  @compute @workgroup_size(WIDTH) fn scale(@builtin(global_invocation_id) id: vec3u) {
    if (id.x < arrayLength(&y)) { y[id.x] = scaled(id.x); }
  }
  @workgroup_size(2, 3) @compute fn count() { let x = 1u; atomicAdd(&counter, x); }
  @vertex fn draw() -> @builtin(position) vec4f { return vec4f(); }`;

const scale = kernelFromWgsl(SCALE, { entryPoint: 'scale' });
const count = kernelFromWgsl(SCALE, { entryPoint: 'count' });
const settings = { factor: 2, shift: [0, 1] };

const program = (operand) => `const size = 8u;
@group(0) @binding(0) var<storage, read_write> y: array<u32, size / 8>; fn half(xy: u32) -> u32 { return xy / 2; }
@compute @workgroup_size(size / 8) fn main() {
  /* ............... */ let xy = half(size); y[0] = xy + ${operand};
}`;

export default cases({
  async 'a shader runs with its own groups, bindings and workgroup size, in every way'({ gpu }) {
    const Settings = struct({ factor: f32, shift: vec(f32, 2) });
    const x = gpu.upload(f32, [1, 2, 3]);
    const forms = [
      settings,
      Settings(settings),
      gpu.scalar(Settings, settings),
      Float32Array.of(2, 0, 0, 1),
      { ...settings, factor: 3 },
    ];
    for (const [way, run] of Object.entries(WAYS)) {
      const wholes = forms.map(() => gpu.alloc(f32, 68));
      await run(gpu, (stream) =>
        forms
          .map((form, index) =>
            gpu.launch(scale, { items: 3 }, { settings: form, x, y: wholes[index].subarray(64, 67) }, { stream }),
          )
          .at(-1),
      );
      const results = await Promise.all(wholes.map((whole) => whole.subarray(63).read()));
      equal(results, [...new Array(4).fill([0, 3, 5, 7, 0]), [0, 4, 7, 10, 0]], way);
    }
    equal(
      [scale.name, Object.keys(scale.params), scale.params.settings.name],
      ['scale', ['settings', 'x', 'y'], Settings.name],
    );
    equal(checkConfig(gpu, scale, { items: 17 }), {
      workgroupSize: [8, 1, 1],
      workgroups: [3, 1, 1],
      workgroupBytes: 0,
    });
  },

  async 'an entry point needs only the bindings that it uses, and may be sized on the device'({ gpu }) {
    const counter = gpu.scalar(u32);
    gpu.launch(count, { workgroups: [2, 2] }, { counter, x: 'not looked at' });
    gpu.launch(count, { items: gpu.scalar(u32, 5) }, { counter });
    equal(await counter.read(), 24 + 18);
    const tooMany = 2 * gpu.limits.maxComputeWorkgroupsPerDimension + 1;
    throws(
      () => gpu.launch(count, { items: tooMany }, { counter }),
      'invalid-config',
      /limit of \d+ in each dimension/,
    );
    gpu.launch(count, { items: gpu.scalar(u32, tooMany) }, { counter });
    await rejects(counter.read(), 'device-raised', /tooManyWorkgroups/);
  },

  async 'a repeated launch creates nothing'({ openDevice }) {
    const gpu = await openDevice();
    const [x, y] = [gpu.upload(f32, [1]), gpu.alloc(f32, 1)];
    await gpu.launch(scale, { items: 1 }, { settings, x, y });
    const created = watch(gpu.device, ...CREATORS);
    for (const factor of [5, 6]) gpu.launch(scale, { items: 1 }, { settings: { ...settings, factor }, x, y });
    equal([await y.read(), created], [[7], []]);
  },

  async 'overrides, fixed arrays, padded members, flat vectors and headers before arrays'({ gpu }) {
    const source = /* wgsl */ `
      @id(7) override width: u32;
      override flip = false;
      struct Table { @size(32) base: i32, rows: array<vec4<i32>, 2> }
      struct Wrapped { items: array<vec2<i32>> }
      struct List { count: atomic<u32>, items: array<i32> }
      @group(0) @binding(0) var<uniform> table: Table;
      @group(0) @binding(1) var<storage, read> pairs: Wrapped;
      @group(0) @binding(2) var<storage, read_write> list: List;
      @compute @workgroup_size(width) fn main(@builtin(local_invocation_index) i: u32) {
        list.items[i] = select(1, -1, flip) * (table.base + table.rows[i].w + pairs.items[i].y);
        atomicAdd(&list.count, 1);
      }`;
    const kernel = kernelFromWgsl(source, { constants: { width: 2, flip: true } });
    const args = {
      table: {
        base: 100,
        rows: [
          [0, 0, 0, 10],
          [0, 0, 0, 20],
        ],
      },
      pairs: gpu.upload(i32, [0, 1, 0, 2]),
      list: gpu.alloc(i32, 3),
    };
    gpu.launch(kernel, { workgroups: 1 }, args);
    equal(await args.list.read(), [2, -111, -122]);
    const launch = (more) => () => gpu.launch(kernel, { workgroups: 1 }, { ...args, ...more });
    throws(launch({ table: { base: 1, rows: [] } }), 'invalid-argument', /table\.rows is an array of length 0/);
    throws(launch({ pairs: gpu.alloc(i32, 3) }), 'invalid-argument', /vec2<i32>/);
    throws(launch({ list: gpu.alloc(i32, 1) }), 'invalid-argument', /4 bytes.*at least 8/);
    throws(() => kernelFromWgsl(source), 'compile-failed', /workgroup size cannot be worked out.*constants/);
    throws(
      () => kernelFromWgsl(source, { constants: { height: 1 } }),
      'invalid-argument',
      /no override named "height"/,
    );
  },

  async 'textures and samplers'({ gpu }) {
    const { device } = gpu;
    const blur = kernelFromWgsl(/* wgsl */ `
      @group(0) @binding(0) var source: texture_2d<f32>;
      @group(0) @binding(1) var linear: sampler;
      @group(0) @binding(2) var result: texture_storage_2d<r32float, write>;
      @compute @workgroup_size(1) fn main() { textureStore(result, vec2(0), textureSampleLevel(source, linear, vec2(0.5), 0)); }`);
    const fetch = kernelFromWgsl(/* wgsl */ `
      @group(0) @binding(0) var image: texture_2d<f32>;
      @group(0) @binding(1) var<storage, read_write> level: u32;
      @compute @workgroup_size(1) fn main() { level = u32(round(10 * textureLoad(image, vec2(0), 0).r)); }`);
    const [image, level] = [makeTexture(device, { format: 'r32float', size: [1, 1] }), gpu.scalar(u32)];
    const source = makeTexture(device, { format: 'r8unorm', size: [2, 1] }, Uint8Array.of(0, 255));
    gpu.launch(blur, { items: 1 }, { source, linear: device.createSampler({ magFilter: 'linear' }), result: image });
    gpu.launch(fetch, { items: 1 }, { image, level });
    equal(await level.read(), 5);
  },

  async 'however a shader was saved, it gives the same result and the same error position'({ gpu }) {
    for (const [way, save] of Object.entries(SAVED)) {
      const y = gpu.alloc(u32, 1);
      gpu.launch(kernelFromWgsl(save(program('1'))), { items: 1 }, { y });
      equal(await y.read(), [5], way);
      gpu.launch(kernelFromWgsl(save(program('missing')), { name: 'file.wgsl' }), { items: 1 }, { y });
      const { source, line, column } = (await rejects(y.read(), 'compile-failed', /missing/)).location;
      equal([source, line, column], ['file.wgsl', 4, 58], way);
    }
  },

  async 'arguments that the shader cannot take as they are, are refused'({ gpu }) {
    const [x, y] = [gpu.alloc(f32, 200), gpu.alloc(f32, 200)];
    const wrong = [
      [{ y: undefined }, /the argument y is missing/],
      [{ z: y }, /no binding named "z"/],
      [{ x: gpu.alloc(u32, 1) }, /x is a DeviceArray of u32.*of f32/],
      [{ x: x.take(gpu.scalar(u32)) }, /CountedArray/],
      [{ x: x.subarray(1) }, /x is a subarray that starts at byte 4.*multiples of \d+/],
      [{ x: x.subarray(0, 0) }, /0 bytes/],
      [{ x: gpu.wrap(rawBuffer(gpu.device, indices(4)), f32, { stride: 8 }) }, /spaced out/],
      [{ x: y }, /y is writable, and x overlaps it/],
      [{ x: y.subarray(0, 64), y: y.subarray(64) }, /read-only in the same buffer/],
      [{ settings: { factor: 2 } }, /settings\.shift is undefined/],
      [{ settings: f32(2) }, /settings is a value of f32/],
      [{ settings: new ArrayBuffer(4) }, /4 bytes. Pass 16/],
    ];
    for (const [args, pattern] of wrong)
      throws(() => gpu.launch(scale, { items: 1 }, { settings, x, y, ...args }), 'invalid-argument', pattern);
    for (const [config, pattern] of [
      [{ workgroupSize: 4 }, /shader's own is 8/],
      [{ cooperative: true }, /cannot be split/],
      [{ workgroupMemory: { a: 1 } }, /"a"/],
    ]) {
      throws(() => gpu.launch(scale, { items: 1, ...config }, { settings, x, y }), 'invalid-config', pattern);
    }
  },

  async 'a shader that cannot be launched says why'({ openDevice }) {
    throws(() => kernelFromWgsl(SCALE), 'invalid-argument', /Name one of scale, count/);
    throws(() => kernelFromWgsl(SCALE, { entryPoint: 'draw' }), 'invalid-argument', /"draw"/);
    throws(() => kernelFromWgsl('fn main() {}'), 'invalid-argument', /no compute entry point/);
    throws(() => kernelFromWgsl(new Uint8Array(4)), 'invalid-argument', /string/);
    equal(
      throws(() => kernelFromWgsl('@compute @workgroup_size(1)\nfn main() {'), 'compile-failed', /never closed/)
        .location.line,
      2,
    );
    const gpu = await openDevice({ features: [] });
    const launch = (source) => () => gpu.launch(kernelFromWgsl(source), { items: 1 }, {});
    throws(launch('enable f16; @compute @workgroup_size(1) fn main() {}'), 'unsupported', /shader-f16/);
    throws(launch('@compute @workgroup_size(4096) fn main() {}'), 'invalid-config', /4096 exceeds/);
    await launch('@compute @workgroup_size(1) fn main() {}')();
  },
});
