import {
  array,
  defineKernel,
  f16,
  f32,
  f64,
  i8,
  i16,
  i32,
  i64,
  inout,
  input,
  mat,
  output,
  struct,
  u8,
  u16,
  u32,
  u64,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { cases, equal, hasDawn, indices, thisHost, throws } from '@gridlaunch/testing';
import { evaluate, rawBuffer, readRaw } from './kernels.ts';

const Body = struct({
  id: u32,
  position: vec(f32, 3),
  mass: f32,
  spin: mat(f32, 2, 3),
  inner: struct({ big: i64, small: i32 }),
});
const body = (id) => ({
  id,
  position: [id, 0.5, -2],
  mass: 7,
  spin: [
    [1, 2, 3],
    [4, 5, id],
  ],
  inner: { big: -(2n ** 40n), small: -id - 1 },
});

const SAMPLES = [
  [u32, [0, 2 ** 32 - 1, 7]],
  [i32, [-(2 ** 31), 2 ** 31 - 1, -1]],
  [f32, [1.5, -(2 ** 100), 3]],
  [u64, [0n, 2n ** 64n - 1n, 2n ** 32n]],
  [i64, [-(2n ** 63n), 2n ** 63n - 1n, -1n]],
  [f64, [Math.PI, -0, NaN]],
  [
    vec(i32, 3),
    [
      [1, 2, 3],
      [-4, 5, 6],
      [7, 8, 9],
    ],
  ],
  [
    mat(f32, 3, 2),
    [1, 2, 3].map((k) => [
      [k, 2],
      [3, 4],
      [5, 6],
    ]),
  ],
  [Body, [1, 2, 3].map(body)],
  [
    struct({ id: u32, corners: array(vec(f32, 3), 2), big: array(i64, 1) }),
    [1, 2, 3].map((id) => ({
      id,
      corners: [
        [id, 2, 3],
        [4, 5, id],
      ],
      big: [-BigInt(id)],
    })),
  ],
];

/** Passes one sample through an array, one as a plain value and one as a scalar on the device. */
async function checkRoutes(gpu, type, values) {
  const kernel = defineKernel({
    name: 'routes',
    params: { x: input(type), plain: type, scalar: type, y: output(type) },
    code: 'fn main() { y[0] = x[0]; y[1] = plain; y[2] = scalar; }',
  });
  const x = gpu.upload(type, [values[1], values[0], values[2]]);
  const y = gpu.alloc(type, 3);
  gpu.launch(
    kernel,
    { items: 1 },
    { x: x.subarray(1), plain: values[1], scalar: gpu.upload(type, values.slice(1)).scalarAt(1), y },
  );
  equal(await y.read(), values, type.name);
  equal(await y.scalarAt(2).read(), values[2], `a scalar of ${type.name}`);
}

export default cases({
  async 'every type passes through a kernel unchanged'({ gpu }) {
    for (const [type, values] of SAMPLES) await checkRoutes(gpu, type, values);
  },

  async 'host and device agree on where each field is'({ gpu }) {
    const code = wgsl`fn main() {
      y[1] = ${Body}(2, vec3f(2, 0.5, -2), 7, mat2x3f(1, 2, 3, 4, 5, 2), y[0].inner);
      y[1].inner.big = vec2u(0, 0xffffff00);
      y[1].inner.small = -3;
    }`;
    equal((await evaluate(gpu, code, { type: Body, length: 2, config: { items: 1 } }))[1], body(2));
  },

  async 'three components take the room of four'({ gpu }) {
    const points = gpu.upload(vec(f32, 3), Float32Array.of(1, 2, 3, 4, 5, 6));
    equal(points.length, 2);
    equal(new Float32Array(await readRaw(gpu.device, points.buffer, points.byteOffset, 28)), [1, 2, 3, 0, 4, 5, 6]);
  },

  async 'each typed array gives its type, and reads back as itself'({ gpu }) {
    const arrays = [
      [u8, Uint8Array.of(1, 255, 3)],
      [i8, Int8Array.of(-128, 2, 3, 4, 5)],
      [u16, Uint16Array.of(65_535)],
      [i16, Int16Array.of(-5, 6, 7)],
      [u32, Uint32Array.of(1)],
      [i32, Int32Array.of(-1)],
      [f32, Float32Array.of(NaN, -0)],
      [u64, BigUint64Array.of(5n)],
      [i64, BigInt64Array.of(-5n)],
      [f64, Float64Array.of(0.1)],
      [u32, new Uint32Array(0)],
      [u32, Uint32Array.of(9, 8, 7).subarray(1)],
    ];
    for (const [type, data] of arrays) {
      const array = gpu.upload(data);
      equal([array.type, array.length, await array.read()], [type, data.length, data]);
    }
  },

  async 'any list of numbers is converted to the type, and vectors and matrices may be flat'({ gpu }) {
    const largest = 2 ** 128 - 2 ** 104;
    const columns = [
      [1, 2, 3],
      [4, 5, 6],
    ];
    for (const [type, data, expected] of [
      [f32, Float64Array.of(0.1, largest + 2 ** 102, -Infinity), [Math.fround(0.1), largest, -Infinity]],
      [f64, Int16Array.of(-3, 7), [-3, 7]],
      [u8, BigInt64Array.of(255n, 0n), [255, 0]],
      [i64, Uint32Array.of(2 ** 32 - 1), [2n ** 32n - 1n]],
      [i32, { length: 2, 0: -1, 1: 5 }, [-1, 5]],
      [vec(f32, 3), [1, 2, 3, 4, 5, 6], columns],
      [vec(i32, 3), [Uint8Array.of(1, 2, 3), Float64Array.of(4, 5, 6)], columns],
      [mat(f32, 2, 3), [Float64Array.of(1, 2, 3, 4, 5, 6), columns], [columns, columns]],
      [array(f64, 3), Float32Array.of(1, 2, 3, 4, 5, 6), columns],
    ]) {
      equal(await gpu.upload(type, data).read(), expected, type.name);
    }
    equal(mat(f32, 2, 3)(Float32Array.of(1, 2, 3, 4, 5, 6)).value, columns);
  },

  async 'a fixed array in a parameter is indexed at run time'({ gpu }) {
    const Filter = struct({ gain: u32, taps: array(vec(u32, 3), 500) });
    const code = 'fn main(t: Thread) { y[t.index] = filter.gain * filter.taps[100 * t.index].z; }';
    const y = gpu.alloc(u32, 5);
    const filter = { gain: 2, taps: Array.from({ length: 500 }, (_, index) => [0, 1, index]) };
    gpu.launch(
      defineKernel({ name: 'taps', params: { filter: Filter, y: output(u32) }, code }),
      { items: 5 },
      { filter, y },
    );
    equal([await y.read(), Filter.fields.taps.length], [[0, 200, 400, 600, 800], 500]);
  },

  async 'a field may have any name'({ gpu }) {
    const names = [
      'type',
      'const',
      'column_major',
      'total price',
      '2020',
      '__proto__',
      'gl_type',
      '$',
      '}"\n',
      'größe',
    ];
    const Row = struct(Object.fromEntries(names.map((name) => [name, u32])));
    const row = (factor) => Object.fromEntries(names.map((name, index) => [name, factor * (index + 1)]));
    const quoted = names.slice(3).map((name) => `[${JSON.stringify(name)}]`);
    const doubled = ['.type', '.const', '.column_major', ...quoted].map((field) => `y[0]${field} += own${field};`);
    const code = `fn main() { let own = y[0]; ${doubled.join(' ')} }`;
    const kernel = defineKernel({ name: 'fields', params: { y: inout(Row) }, code });
    const y = gpu.upload(Row, [row(1), row(0)]);
    gpu.launch(kernel, { items: 1 }, { y });
    gpu.launch(
      kernel,
      { items: 1 },
      { y: gpu.wrap(y.buffer, Row, { byteOffset: y.byteOffset, stride: 44, length: 1 }) },
    );
    equal(Object.entries((await y.read())[0]), Object.entries(row(4)));
  },

  'every half survives a move, whatever its layout': {
    needs: ['shader-f16'],
    async run({ gpu }) {
      const Mixed = struct({ half: f16, whole: u32 });
      const isSignalling = (bits) => (bits & 0x7e00) === 0x7c00 && (bits & 0x1ff) > 0;
      const source = rawBuffer(
        gpu.device,
        Uint32Array.from({ length: 2 ** 17 }, (_, word) => word >> 1),
      );
      for (const [type, field] of [
        [f16, ''],
        [Mixed, '.half'],
      ]) {
        const code = `fn main(t: Thread) { y[t.index]${field} = x[t.index]${field}; }`;
        const kernel = defineKernel({ name: 'halves', params: { x: input(type), y: output(type) }, code });
        const target = rawBuffer(gpu.device, new Uint32Array(3 * 2 ** 16));
        const args = { x: gpu.wrap(source, type, { stride: 8 }), y: gpu.wrap(target, type, { stride: 12 }) };
        gpu.launch(kernel, { items: 2 ** 16 }, args);
        const moved = await gpu.wrap(target, u32, { stride: 12 }).read();
        // Under naga, a half beside other types passes through an f32, which may set a NaN's quiet bit.
        const quieted = (bits) => (field && !hasDawn(thisHost()) && isSignalling(bits) ? bits | 0x200 : bits);
        equal(moved.map(quieted), indices(2 ** 16).map(quieted), type.name);
      }
    },
  },

  async 'packed types widen on load, from any offset'({ gpu }) {
    for (const [type, wide, values] of [
      [u8, u32, [0, 255, 128, 1, 2, 3, 200]],
      [i8, i32, [0, -1, -128, 127, 2, 3, -100]],
      [u16, u32, [0, 65_535, 32_768, 1, 2, 3, 40_000]],
      [i16, i32, [0, -1, -32_768, 32_767, 2, 3, -9]],
    ]) {
      const code = 'fn main(t: Thread) { y[t.index] = select(x[t.index], first, t.index == 0); }';
      const widen = defineKernel({ name: 'widen', params: { x: input(type), first: type, y: output(wide) }, code });
      const all = gpu.upload(type, values);
      for (const begin of [0, 1, 2, 3]) {
        const y = gpu.alloc(wide, values.length - begin);
        gpu.launch(widen, { items: y.length }, { x: all.subarray(begin), first: all.scalarAt(begin), y });
        equal(await y.read(), values.slice(begin), `${type.name} from ${begin}`);
      }
    }
  },

  async 'the helpers compare 64-bit numbers as JavaScript does'({ gpu }) {
    const floats = [0, -0, 1, 1 + 2 ** -52, -1, -1 - 2 ** -52, 5e-324, -5e-324, Infinity, -Infinity, NaN];
    for (const [type, values] of [
      [u64, [0n, 1n, 2n ** 32n - 1n, 2n ** 32n, 2n ** 63n, 2n ** 64n - 1n]],
      [i64, [0n, -1n, 2n ** 31n, 2n ** 32n, -(2n ** 32n), -(2n ** 63n), 2n ** 63n - 1n]],
      [f64, floats],
    ]) {
      const x = gpu.upload(type, values);
      const [less, same] = ['Less', 'Equal'].map((name) => wgsl.raw(type.name + name));
      const code = wgsl`fn main(t: Thread) {
        let a = ${x}[t.index / countOf(${x})];
        let b = ${x}[t.index % countOf(${x})];
        y[t.index] = u32(${less}(a, b)) + 2 * u32(${same}(a, b));
      }`;
      const expected = values.flatMap((a) => values.map((b) => Number(a < b) + 2 * Number(a === b)));
      equal(await evaluate(gpu, code, { length: expected.length }), expected, type.name);
    }
  },

  async 'f16 is stored on any device, and rounds to even'({ gpu }) {
    const halves = gpu.upload(f16, [1, 2049, 2051, 65_519, Infinity, 2 ** -24, 2 ** -25, -0, NaN]);
    equal(await halves.read(), Float32Array.of(1, 2048, 2052, 65_504, Infinity, 2 ** -24, 0, -0, NaN));
  },

  'kernels compute in f16, also on halves of one word': {
    needs: ['shader-f16'],
    async run({ gpu }) {
      await checkRoutes(gpu, f16, [1.5, -2, 1024]);
      await checkRoutes(
        gpu,
        struct({ a: f16, b: vec(f16, 3), c: u32 }),
        [1, 2, 3].map((k) => ({ a: k, b: [4, k, 6], c: k })),
      );
      const double = defineKernel({
        name: 'double',
        params: { y: inout(f16) },
        code: 'fn main(t: Thread) { y[t.index] *= 2h; }',
      });
      const y = gpu.upload(f16, [1, 2, 3, 4, 5, 6]);
      gpu.launch(double, { items: 4 }, { y: y.subarray(1, 5) });
      equal(await y.read(), [1, 4, 6, 8, 10, 6]);
    },
  },

  async 'a kernel that needs a missing feature is unsupported'({ openDevice }) {
    const gpu = await openDevice({ features: [] });
    throws(() => evaluate(gpu, 'fn main() { y[0] = 1; }', { type: f16 }), 'unsupported', /shader-f16/);
    const error = throws(() => evaluate(gpu, 'fn main() {\n  y[0] = subgroupAdd(1u); }'), 'unsupported', /subgroups/);
    equal([error.location.line, error.location.column], [2, 10]);
  },

  'data that does not fit its type is refused'({ gpu }) {
    const detached = new Uint32Array(4);
    structuredClone(detached.buffer, { transfer: [detached.buffer] });
    const wrong = [
      [() => gpu.upload([1, 2]), /upload\(f32/],
      [() => gpu.upload(new ArrayBuffer(4)), /ArrayBuffer/],
      [() => gpu.upload(u32, Float32Array.of(1, 1.5)), /data\[1\] is 1.5/],
      [() => gpu.upload(i32, BigInt64Array.of(2n ** 31n)), /data\[0\] is 2147483648/],
      [() => gpu.upload(f64, [2n ** 53n + 1n]), /data\[0\] is 9007199254740993n/],
      [() => gpu.upload(Body, new Uint32Array(20)), /Uint32Array, but the items are struct/],
      [() => gpu.upload(u32, '12'), /"12", but the items are u32/],
      [() => gpu.upload(f16, Float32Array.of(65_520)), /65520, too large for f16/],
      [() => gpu.upload(f32, Float64Array.of(0, -1e39)), /data\[1\] is -1e\+39, too large for f32/],
      [() => gpu.scalar(vec(f32, 2), [0, 2 ** 128 - 2 ** 103]), /\[1\] is .*too large for f32/],
      [() => gpu.alloc(f16, 1).write([1e5]), /too large for f16/],
      [() => f32(1e40), /too large for f32/],
      [() => gpu.upload(detached), /detached/],
      [() => gpu.alloc(f32, 4).write(detached), /detached/],
      [() => gpu.scalar(mat(f32, 2, 2), [1, 2, 3]), /length 3/],
      [() => array(u8, 4), /only arrays/],
      [() => array(f32, 0), /length is 0/],
      [() => array(f32, 2 ** 20), /DeviceArray/],
      [() => gpu.upload(u8, [1, 256]), /data\[1\] is 256/],
      [() => gpu.upload(i64, [2 ** 53]), /data\[0\]/],
      [() => gpu.upload(vec(f32, 3), new Float32Array(4)), /whole items/],
      [() => gpu.upload(Body, [{ ...body(1), position: [1, 2] }]), /data\[0\]\.position is an array of length 2/],
      [() => gpu.upload(Body, [{ ...body(1), inner: { big: 1n } }]), /\.inner\.small is undefined/],
      [() => gpu.upload(Body, [{ ...body(1), extra: 1 }]), /unknown field "extra"/],
      [() => gpu.scalar(i32, 2 ** 31), /2147483648/],
      [() => gpu.alloc(u32, -1), /length is -1/],
      [() => gpu.alloc('u32', 1), /not a data type/],
      [() => u32(-1), /-1/],
      [() => vec(u8, 2), /components/],
      [() => mat(f32, 2, 5), /dimension is 5/],
      [() => struct({}), /at least one field/],
      [() => struct({ a: u8 }), /only arrays/],
    ];
    for (const [call, pattern] of wrong) throws(call, 'invalid-argument', pattern);
  },
});
