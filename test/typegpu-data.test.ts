import { createContext, defineKernel, f32, inout, struct, u32, vec } from '@gridlaunch/launch-core';
import { arrayFromTgpu, typeFromTgpu } from '@gridlaunch/launch-core/typegpu';
import { copy, reversed, sort, sum } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import { d, readFromArrayBuffer, tgpu } from 'typegpu';
import { describe, expect, test } from 'vitest';
import { contextForFile, expectRefusal } from './adapters.ts';

const gpu = await contextForFile();
const root = tgpu.initFromDevice({ device: gpu.device });
const storage = (schema, values) => root.createBuffer(schema, values).$usage('storage');

const Inner = d.struct({ at: d.vec3f, mass: d.f32 });
const SCHEMAS = {
  ...Object.fromEntries(['u32', 'i32', 'f32', 'f16', 'mat2x2f', 'mat3x3f', 'mat4x4f'].map((name) => [name, d[name]])),
  ...Object.fromEntries([2, 3, 4].flatMap((n) => [...'fhiu'].map((kind) => [`vec${n}${kind}`, d[`vec${n}${kind}`]]))),
  atomic: d.atomic(d.i32),
  'a scalar in the padding of a vec3': Inner,
  'nested structs': d.struct({ id: d.u32, inner: Inner, pair: d.struct({ a: d.vec2i, b: d.u32 }), last: d.f32 }),
  'a matrix and an atomic in a struct': d.struct({ hits: d.atomic(d.u32), turn: d.mat3x3f, half: d.f16 }),
  'attributes that change nothing': d.struct({
    a: d.size(16, d.u32),
    b: d.align(16, d.vec4f),
    c: d.location(0, d.f32),
  }),
};

/** The numbers in one of TypeGPU's values or of gridlaunch's, in order. */
function numbersIn(value) {
  if (typeof value === 'number') return [value];
  const parts = value.columns ?? (Symbol.iterator in value ? value : Object.values(value));
  return [...parts].flatMap(numbersIn);
}

describe('a schema', () => {
  test.each(Object.entries(SCHEMAS))('has the same bytes on both sides: %s', async (_, schema) => {
    const Items = d.arrayOf(schema, 6);
    // Each half word is a finite f16, so each word is a finite f32.
    const bytes = randomWords(d.sizeOf(Items) / 4).map((word) => word & 0xbbffbbff).buffer;
    const expected = numbersIn(readFromArrayBuffer(bytes, Items));
    const [theirs, back] = [storage(Items), storage(Items)];
    theirs.write(bytes);

    const array = arrayFromTgpu(gpu, theirs);
    expect([array.length, array.type.name]).toEqual([6, typeFromTgpu(schema).name]);
    const items = await array.read();
    expect(numbersIn(items)).toEqual(expected);
    await arrayFromTgpu(gpu, back).write(items);
    expect(numbersIn(await back.read())).toEqual(expected);
  });

  test("is the type that gridlaunch's own constructors make, and serves in a kernel", async () => {
    const Body = typeFromTgpu(Inner);
    expect(Body.name).toBe(struct({ at: vec(f32, 3), mass: f32 }).name);
    const code = 'fn main(t: Thread) { bodies[t.index].at *= bodies[t.index].mass; }';
    const weigh = defineKernel({ name: 'weigh', params: { bodies: inout(Body) }, code });
    const bodies = storage(
      d.arrayOf(Inner, 2),
      [2, 3].map((mass) => ({ at: d.vec3f(1, 2, 3), mass })),
    );
    await gpu.launch(weigh, { items: 2 }, { bodies: arrayFromTgpu(gpu, bodies) });
    expect(numbersIn(await bodies.read())).toEqual([2, 4, 6, 2, 3, 6, 9, 3]);
  });

  test.each([
    [d.struct({ a: d.u32, b: d.align(16, d.u32) }), /offset of schema\.b is 16 bytes in TypeGPU, but 4 .* padding/],
    [d.struct({ a: d.size(8, d.u32), b: d.u32 }), /offset of schema\.b is 8 bytes/],
    [d.struct({ a: d.u32, b: d.size(12, d.u32) }), /size of schema is 16 bytes in TypeGPU, but 8/],
    [d.struct({ a: d.u32, in: d.struct({ b: d.align(8, d.u32), c: d.u32 }) }), /offset of schema\.in is 8 bytes/],
    [d.size(16, d.u32), /size of schema is 16 bytes/],
    [d.align(16, d.u32), /size of schema is 16 bytes/],
    [d.struct({ in: d.struct({ alive: d.bool }) }), /schema\.in\.alive is TypeGPU's bool.* Use u32/],
    [d.vec2b, /Use u32/],
    [d.struct({ history: d.arrayOf(d.f32, 4) }), /schema\.history is TypeGPU's array.* a field for each/],
    [d.arrayOf(d.f32, 4), /Use its element/],
    [d.unstruct({ at: d.float32x3 }), /Use d\.struct/],
    [d.unorm8x4, /no vertex formats/],
    [d.ptrFn(d.f32), /ptr/],
  ])('is refused: %#', (schema, message) => expectRefusal(() => typeFromTgpu(schema), 'unsupported', message));

  test.each([[undefined], [f32], [{ type: 'f32' }]])('must be one: %#', (schema) =>
    expectRefusal(() => typeFromTgpu(schema), 'invalid-argument', /^typeFromTgpu: .* Pass a TypeGPU schema/),
  );
});

describe('a buffer', () => {
  const words = randomWords(5000);

  test('is sorted in place, and outlives the array', async () => {
    const buffer = root.createMutable(d.arrayOf(d.u32, words.length), words);
    const keys = arrayFromTgpu(gpu, buffer);
    sort(keys, { out: keys });
    keys.dispose();
    await gpu.flush();
    expect(await buffer.read()).toEqual([...words.toSorted()]);
  });

  test('that holds no array is one item, and can take a result', async () => {
    const [numbers, total] = [root.createReadonly(d.arrayOf(d.u32, 3), [1, 2, 4]), storage(d.atomic(d.u32), 99)];
    sum(arrayFromTgpu(gpu, numbers), { out: arrayFromTgpu(gpu, total).scalarAt(0) });
    await gpu.flush();
    expect(await total.read()).toBe(7);
  });

  test('of indices is read as u16, with the usage added as a flag', async () => {
    const indices = root.createBuffer(d.arrayOf(d.u16, 4), [3, 65535, 0, 7]).$addFlags(GPUBufferUsage.STORAGE);
    expect(await arrayFromTgpu(gpu, indices).read()).toEqual(Uint16Array.of(3, 65535, 0, 7));
  });

  test("sees TypeGPU's earlier writes and kernels at once, and comes before its later ones after a flush", async () => {
    const buffer = root.createMutable(d.arrayOf(d.u32, 3));
    const double = root.createGuardedComputePipeline((at) => {
      'use gpu';
      buffer.$[at] *= 2;
    });
    const array = arrayFromTgpu(gpu, buffer);
    const totals = [];
    for (let round = 1; round <= 4; round++) {
      buffer.write([round, round, 100]);
      double.dispatchThreads(2);
      totals.push(sum(array));
      await gpu.flush();
    }
    expect(await Promise.all(totals.map((total) => total.read()))).toEqual([104, 108, 112, 116]);
  });

  test("keeps the order of TypeGPU's encoder with no wait, on a recorded stream", async () => {
    const [from, middle, to] = [[1, 2, 3], undefined, undefined].map((values) => storage(d.arrayOf(d.u32, 3), values));
    const encoder = root['~unstable'].createCommandEncoder();
    const stream = gpu.record(root.unwrap(encoder));
    middle.copyFrom(from, encoder);
    copy(reversed(arrayFromTgpu(gpu, middle)), { out: arrayFromTgpu(gpu, from), stream });
    to.copyFrom(from, encoder);
    encoder.submit();
    stream.submitted();
    expect(await to.read()).toEqual([3, 2, 1]);
  });

  test("of gridlaunch's can be TypeGPU's too", async () => {
    const array = gpu.upload(u32, [5, 6, 7]);
    expect(await root.createBuffer(d.arrayOf(d.u32, 3), array.buffer).read()).toEqual([5, 6, 7]);
  });

  test('is refused without storage usage, also if that came too late', () => {
    const buffer = root.createBuffer(d.arrayOf(d.u32, 3));
    const call = () => arrayFromTgpu(gpu, buffer, { label: 'keys' });
    expectRefusal(call, 'invalid-argument', /^arrayFromTgpu \(keys\): .* \$usage\('storage'\)/);
    buffer.$usage('storage');
    expectRefusal(call, 'invalid-argument', /before its first use/);
    expectRefusal(() => arrayFromTgpu(gpu, root.createUniform(d.f32)), 'invalid-argument', /lacks the usage storage/);
  });

  test('of another device is refused', async () => {
    const other = await createContext();
    expectRefusal(() => arrayFromTgpu(other, storage(d.u32)), 'invalid-argument', /another device.* root\.device/);
    other.dispose();
  });

  test('is refused if it is destroyed, is laid out otherwise, or is none', () => {
    const gone = storage(d.u32);
    gone.destroy();
    expectRefusal(() => arrayFromTgpu(gpu, gone), 'invalid-argument', /has been destroyed/);
    expectRefusal(() => arrayFromTgpu(gpu, storage(d.u32).buffer), 'invalid-argument', /use gpu\.wrap/);
    expectRefusal(() => arrayFromTgpu(root, storage(d.u32)), 'invalid-argument', /Pass the context/);
    expectRefusal(() => arrayFromTgpu(gpu, storage(d.u32), { length: 1 }), 'invalid-argument', /no option named/);
    const padded = storage(d.arrayOf(d.struct({ a: d.align(16, d.u32) }), 2));
    expectRefusal(() => arrayFromTgpu(gpu, padded), 'unsupported', /size of item is 16 bytes/);
  });
});
