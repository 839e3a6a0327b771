import { registerTypeTests } from '../../../test/type-tests.ts';

const PREAMBLE = `
import { atomic, createContext, defineKernel, f16, f32, i32, i64, inout, input, launchSlot, mat, output, sampler, struct, texture, u8, u32, vec, wgsl } from '@gridlaunch/launch-core';
import type { CountedArray, DeviceArray, DeviceScalar, F32, U32 } from '@gridlaunch/launch-core';
import type {} from '@gridlaunch/launch-core/abi';
import '@gridlaunch/launch-core/cooperative';
import { kernelFromWgsl } from '@gridlaunch/launch-core/reflect';
const gpu = await createContext();
const saxpy = defineKernel({ name: 'saxpy', params: { a: f32, x: input(f32), y: inout(f32) }, code: '' });
const Body = struct({ at: vec(f32, 3), id: i64 });
const move = defineKernel({ name: 'move', params: { by: Body, bodies: output(Body) }, code: '' });
const [x, y, words, bodies, n] = [gpu.alloc(f32, 3), gpu.alloc(f32, 3), gpu.alloc(u32, 3), gpu.alloc(Body, 3), gpu.scalar(u32)];
const look = defineKernel({ name: 'look', params: { image: texture(f32), how: sampler, child: launchSlot() }, code: '' });
declare const image: GPUTexture, how: GPUSampler;
const ALL = { items: 3 };`;

registerTypeTests(
  PREAMBLE,
  [
    'await gpu.launch(saxpy, ALL, { a: 2, x, y }, { label: "step", stream: gpu.defaultStream })',
    'gpu.launch(saxpy, { workgroups: [1, 2], workgroupSize: [8, 8] }, { a: f32(2), x: x.take(n), y: y.scalarAt(0) })',
    'gpu.launch(saxpy, ALL, { a: gpu.scalar(f32), x: gpu.upload(Float32Array.of(1)), y })',
    'gpu.launch(move, ALL, { by: { at: [1, 2, 3], id: 4n }, bodies })',
    'is<DeviceArray<F32>>()(gpu.upload(Float32Array.of(1)))',
    'is<DeviceArray<U32>>()(gpu.upload(u32, [1]).take(1))',
    'const points = gpu.upload(vec(f32, 2), Float32Array.of(1, 2)); is<2>()(points.type.components)',
    'const Point = vec(f32, 2); gpu.upload(Point, []).write(Float32Array.of(1, 2))',
    'gpu.upload(mat(f32, 2, 2), new Float32Array(4)); gpu.scalar(vec(f32, 2), [1, 2])',
    'x.write(Uint32Array.of(1)); gpu.upload(u32, Float32Array.of(1)); gpu.upload(vec(u32, 2), Float32Array.of(1, 2))',
    'gpu.launch(move, ALL, { by: { at: new Float32Array(3), id: 4n }, bodies })',
    'is<CountedArray<F32>>()(x.take(n))',
    'is<DeviceScalar<U32>>()(x.take(n).count)',
    'is<Float32Array<ArrayBuffer>>()(await gpu.alloc(f16, 1).read())',
    'is<{ at: [number, number, number]; id: bigint }[]>()(await bodies.read())',
    'is<bigint>()(await bodies.scalarAt(0).field("id").read())',
    'is<[[number, number, number], [number, number, number]]>()(await gpu.scalar(mat(f32, 2, 3)).read())',
    'gpu.launch(look, { items: gpu.launchSlot(), workgroupMemory: { tile: 4 } }, { image, how, child: n })',
    'gpu.launch(saxpy, { items: 3, cooperative: true, maxSteps: 9 }, { a: 2, x, y }, { signal: AbortSignal.abort() })',
    'gpu.launch(kernelFromWgsl(""), ALL, { settings: { scale: 2 }, x, image, how })',
    'using graph = gpu.capture(() => x); is<DeviceArray<F32>>()(graph.result)',
    'const stream = gpu.record(gpu.device.createCommandEncoder()); x.write([1], { stream }); stream.submitted()',
    'is<DeviceArray<F32>>()(gpu.scope(() => x))',
    'using array = gpu.alloc(u32, 1), context = gpu; const buffer: GPUBuffer = array.buffer',
  ],
  [
    ['gpu.launch(saxpy, ALL, { a: 2, x })', /'y' is missing/],
    ['gpu.launch(saxpy, ALL, { a: 2, x, y, z: 1 })', /not assignable to type 'never'/],
    ['const args = { a: 2, x, y, z: 1 }; gpu.launch(saxpy, ALL, args)', /'z'/],
    ['gpu.launch(saxpy, ALL, { a: "2", x, y })', /'string' is not assignable/],
    ['gpu.launch(saxpy, ALL, { a: i32(2), x, y })', /"i32"/],
    ['gpu.launch(saxpy, ALL, { a: n, x, y })', /DeviceScalar<.*u32/i],
    ['gpu.launch(saxpy, ALL, { a: x, x, y })', /DeviceArray/],
    ['gpu.launch(saxpy, ALL, { a: 2, x: words, y })', /DeviceArray<.*u32/i],
    ['gpu.launch(saxpy, ALL, { a: 2, x: Float32Array.of(1), y })', /Float32Array/],
    ['gpu.launch(move, ALL, { by: { at: 1, id: 4n }, bodies })', /ArrayLike<number>/],
    [
      'gpu.launch(move, ALL, { by: bodies.scalarAt(0), bodies: gpu.alloc(struct({ at: vec(f32, 3) }), 1) })',
      /'id' is missing/,
    ],
    ['gpu.launch(saxpy, {}, { a: 2, x, y })', /LaunchConfig/],
    ['gpu.launch(saxpy, { items: 1, workgroups: 1 }, { a: 2, x, y })', /LaunchConfig/],
    ['gpu.launch(saxpy, ALL, { a: 2, x, y }, { sync: true })', /'sync' does not exist/],
    ['gpu.launch(look, ALL, { image: x, how, child: n })', /GPUTexture/],
    ['gpu.launch(look, ALL, { image, how: image, child: n })', /GPUSampler/],
    ['gpu.launch(look, ALL, { image, how, child: words })', /DeviceScalar/],
    ['gpu.launch(saxpy, { items: gpu.scalar(f32) }, { a: 2, x, y })', /f32/i],
    [
      'defineKernel({ name: "k", params: {}, code: "", defaults: { cooperative: true } })',
      /'cooperative' does not exist/,
    ],
    ['gpu.stream().submitted()', /'submitted' does not exist/],
    ['x.write(["1"])', /string/],
    ['gpu.upload(u32, ["1"])', /No overload/],
    ['gpu.upload(Body, Float32Array.of(1))', /No overload/],
    ['gpu.upload(vec(u32, 2), [{ x: 1, y: 2 }])', /No overload/],
    ['x.take(n).length', /'length' does not exist/],
    ['x.take(gpu.scalar(i32))', /No overload/],
    ['bodies.scalarAt(0).field("mass")', /"mass"/],
    ['output(u8)', /input-only/],
    ['atomic(f32)', /f32/],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the statement holds a template
    ['wgsl`x > ${"15"}`', /'string' is not assignable/],
    ['is<DeviceArray<U32>>()(x)', /Expected 2 arguments/],
  ],
);
