import { registerTypeTests } from './type-tests.ts';

const PREAMBLE = `
import { gpuScheduler, just, on, syncWait, thenValue } from '@gridlaunch/execution';
import { createContext, f32, u32, vec } from '@gridlaunch/launch-core';
import type { DeviceArray, F16, F32, F64, I32, I64, MatType, ScalarType, U32, VecType } from '@gridlaunch/launch-core';
import { arrayFromArrow, columnsFromArrow, listsFromArrow, toArrow } from '@gridlaunch/launch-core/arrow';
import { arrayFromTgpu, deviceFnFromTgpu, typeFromTgpu } from '@gridlaunch/launch-core/typegpu';
import { binaryOp, mergeSort, ops, reduce, segmentedReduce, selectIf, sum } from '@gridlaunch/primitives';
import * as arrow from 'apache-arrow';
import { d, tgpu } from 'typegpu';
const [gpu, root] = [await createContext(), await tgpu.init()];
const Body = d.struct({ at: d.vec3f, inner: d.struct({ hits: d.atomic(d.u32), id: d.size(4, d.i32) }) });
const Pair = d.struct({ a: d.f32, b: d.u32 });
const pairs = arrayFromTgpu(gpu, root.createMutable(d.arrayOf(Pair, 3)));
const less = deviceFnFromTgpu(tgpu.fn([Pair, Pair], d.bool)((x, y) => x.a < y.a));
const first = deviceFnFromTgpu(tgpu.fn([Pair, Pair], Pair)((x, _) => Pair(x)));
const positive = deviceFnFromTgpu(tgpu.fn([d.f32], d.bool)((x) => x > 0));
const spread = deviceFnFromTgpu(tgpu.fn([d.f32], d.vec2f)((x) => d.vec2f(x)));
declare function column<T extends arrow.DataType>(): arrow.Vector<T>;
declare const table: arrow.Table;
export const inferred = [typeFromTgpu(Body), pairs, less, listsFromArrow(gpu, column<arrow.List<arrow.Int8>>(), { validity: true })] as const;
export const generic = <T extends F32 | U32>(array: DeviceArray<T>) => toArrow(array);
export const converter = <S extends d.WgslStruct>(schema: S) => typeFromTgpu(schema);
export const wrapper = <A extends arrow.Int32 | arrow.Float32>(from: arrow.Vector<A>) => arrayFromArrow(gpu, from);`;

registerTypeTests(
  PREAMBLE,
  [
    'is<F32>()(typeFromTgpu(d.f32)); is<VecType<F16, 3>>()(typeFromTgpu(d.vec3h))',
    'is<MatType<F32, 3, 3>>()(typeFromTgpu(d.mat3x3f))',
    'is<{ at: [number, number, number]; inner: { hits: number; id: number } }>()(await gpu.scalar(typeFromTgpu(Body)).read())',
    'is<DeviceArray<U32>>()(arrayFromTgpu(gpu, root.createBuffer(d.arrayOf(d.u32, 3)).$usage("storage")))',
    'is<DeviceArray<I32>>()(arrayFromTgpu(gpu, root.createReadonly(d.atomic(d.i32))))',
    'is<{ a: number; b: number }[]>()(await mergeSort(pairs, less).read())',
    'reduce(pairs, binaryOp(typeFromTgpu(Pair), { identity: { a: 0, b: 0 }, code: first }))',
    'selectIf(gpu.alloc(f32, 1), positive); is<F32>()(positive.params.arg0)',
    'const [value] = await syncWait(on(gpuScheduler(gpu), just(f32(1)).pipe(thenValue(spread)))); is<[number, number]>()(value)',
    'is<DeviceArray<F16>>()(arrayFromArrow(gpu, column<arrow.Float16>()))',
    'is<DeviceArray<F64>>()(arrayFromArrow(gpu, column<arrow.Float64>(), { validity: false }))',
    'is<DeviceArray<ScalarType<"u8">>>()(arrayFromArrow(gpu, column<arrow.Uint8>(), { label: "bytes" }))',
    'using flagged = arrayFromArrow(gpu, column<arrow.Int64>(), { validity: true }); is<DeviceArray<I64>>()(flagged.values)',
    'is<DeviceArray<U32>>()(arrayFromArrow(gpu, column<arrow.Bool>())); is<DeviceArray<I32>>()(arrayFromArrow(gpu, column<arrow.DateDay>()))',
    'is<DeviceArray<I64>>()(arrayFromArrow(gpu, column<arrow.TimestampSecond>())); is<DeviceArray<I64>>()(arrayFromArrow(gpu, column<arrow.Decimal>()))',
    'const { codes, dictionary } = arrayFromArrow(gpu, column<arrow.Dictionary<arrow.Utf8>>()); is<DeviceArray<U32>>()(codes); is<string[]>()(dictionary)',
    'is<DeviceArray<U32>>()(arrayFromArrow(gpu, table.getChild("origin")!).codes); sum(columnsFromArrow(gpu, table, ["delay"]).delay)',
    'const { a, b } = columnsFromArrow(gpu, table as arrow.Table<{ a: arrow.Int32; b: arrow.Utf8 }>, ["a", "b"], { validity: ["b"] }); is<DeviceArray<I32>>()(a); is<DeviceArray<U32>>()(b.validity)',
    'is<arrow.Vector<arrow.DateDay>>()(await toArrow(gpu.alloc(u32, 1), { type: new arrow.DateDay() }))',
    'sum(arrayFromArrow(gpu, table.getChild("delay")!))',
    'const { values, offsets } = listsFromArrow(gpu, table.getChild("legs")!); segmentedReduce(values, offsets, ops.sum)',
    'is<DeviceArray<F32>>()(listsFromArrow(gpu, column<arrow.FixedSizeList<arrow.Float32>>()).values)',
    'is<DeviceArray<U32>>()(listsFromArrow(gpu, column<arrow.LargeList<arrow.Int8>>(), { validity: true }).listValidity)',
    'is<arrow.Vector<arrow.Float32>>()(await toArrow(selectIf(gpu.alloc(f32, 1), positive)))',
    'is<arrow.Vector<arrow.Int16>>()(await toArrow(arrayFromArrow(gpu, column<arrow.Int16>(), { validity: true })))',
    'is<arrow.Vector<arrow.List<arrow.Int32>>>()(await toArrow(listsFromArrow(gpu, column<arrow.List<arrow.Int32>>())))',
  ],
  [
    ['typeFromTgpu(d.bool)', /not assignable/],
    ['typeFromTgpu(d.vec2b)', /not assignable/],
    ['typeFromTgpu(d.arrayOf(d.f32, 2))', /not assignable/],
    ['arrayFromTgpu(gpu, root.createBuffer(d.u32))', /not assignable/],
    ['deviceFnFromTgpu((x: number) => x > 0)', /not assignable/],
    ['selectIf(gpu.alloc(u32, 1), positive)', /not assignable/],
    ['mergeSort(pairs, first)', /not assignable/],
    ['just(u32(1)).pipe(thenValue(spread))', /not assignable/],
    ['arrayFromArrow(gpu, column<arrow.Binary>())', /not assignable/],
    ['listsFromArrow(gpu, column<arrow.Int32>())', /not assignable/],
    ['listsFromArrow(gpu, column<arrow.List<arrow.Int32>>()).validity', /does not exist/],
    ['toArrow(gpu.alloc(vec(f32, 2), 1))', /not assignable/],
  ],
  // TypeGPU's own declarations do not pass the check.
  { skipLibCheck: true, declaration: true },
);
