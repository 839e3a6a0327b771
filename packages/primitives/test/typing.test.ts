import { registerTypeTests } from '../../../test/type-tests.ts';

const PREAMBLE = `
import { bool, createContext, deviceFn, f32, f64, i32, i64, struct, u8, u32, wgsl } from '@gridlaunch/launch-core';
import type { CountedArray, DeviceArray, DeviceScalar, F32, F64, I32, I64, U32 } from '@gridlaunch/launch-core';
import { argMin, argsort, binaryOp, countIf, exclusiveSum, inclusiveScan, minMax, ops, reduce, sort, sortPairs, sum } from '@gridlaunch/primitives';
import * as p from '@gridlaunch/primitives';
import type {} from '@gridlaunch/primitives/tuning';
const gpu = await createContext();
const Span = struct({ low: f32, high: f32 });
const [words, integers, floats, spans] = [gpu.alloc(u32, 3), gpu.alloc(i32, 3), gpu.alloc(f32, 3), gpu.alloc(Span, 3)];
const [doubles, bytes] = [gpu.alloc(f64, 3), gpu.alloc(u8, 3)];
const counted = floats.take(gpu.scalar(u32));
const hull = binaryOp(Span, { identity: { low: 0, high: 0 }, code: 'a' });`;

registerTypeTests(
  PREAMBLE,
  [
    'is<DeviceScalar<I32>>()(sum(integers))',
    'is<DeviceScalar<I64>>()(sum(integers, { as: i64 }))',
    'is<{ index: number; value: number }>()(await argMin(floats).read())',
    'is<DeviceScalar<F32>>()(minMax(counted).field("max"))',
    'is<{ low: number; high: number }>()(await reduce(spans, hull).read())',
    'is<DeviceScalar<U32>>()(countIf(floats, wgsl`x > 0`))',
    'countIf(floats, deviceFn({ params: { x: f32 }, returns: bool, code: "x > 0" }))',
    'is<DeviceArray<I64>>()(exclusiveSum(words, { as: i64 }))',
    'is<CountedArray<F32>>()(inclusiveScan(counted, ops.max, { out: counted }))',
    'is<DeviceArray<U32>>()(sort(words, { endBit: 8, out: words }))',
    'is<CountedArray<U32>>()(argsort(counted, { descending: true }))',
    'using pairs = sortPairs(words, spans); is<typeof spans>()(pairs.values)',
    'is<DeviceArray<F64>>()(sort(doubles))',
    'is<number>()(await p.max(doubles).read())',
    'is<DeviceArray<I64>>()(p.inclusiveSumByKey(spans, integers, { as: i64 }))',
    'is<CountedArray<U32>>()(p.exclusiveScanByKey(counted, words, ops.or))',
    'is<typeof spans>()(p.mergeSort(spans, "a.low < b.low", { out: spans }))',
    'is<DeviceArray<F32>>()(p.mergeSort(floats, { out: floats }))',
    'is<CountedArray<F32>>()(p.merge(floats, counted))',
    'is<DeviceArray<I32>>()(p.mergePairs(words, integers, words, integers).values)',
    'is<DeviceArray<F32>>()(p.topK(floats, 2))',
    'is<CountedArray<U32>>()(p.topKPairs(floats, p.counting(gpu, 3), gpu.scalar(u32)).values)',
    'is<CountedArray<I32>>()(p.partition(integers, "x > 0").rejected)',
    'is<CountedArray<F32>>()(p.unique(floats, { out: counted }))',
    'is<CountedArray<U32>>()(p.runLengthEncode(spans).counts)',
    'is<CountedArray<F32>>()(p.reduceByKey(words, floats, ops.max).values)',
    'is<DeviceArray<U32>>()(p.histogramEven(floats, { bins: 2, lower: 0, upper: gpu.scalar(f32) }))',
    'is<DeviceArray<F32>>()(p.histogramRange(bytes, [0, 256], { channels: 3, weights: floats })[2])',
    'is<4>()(p.histogramEven(p.texels(gpu, {} as GPUTexture, { as: u32 }), { bins: 2, lower: 0, upper: 256 }).length)',
    'is<DeviceArray<F32>>()(p.segmentedReduce(counted, { begin: words, end: integers }, ops.sum))',
    'is<CountedArray<F32>>()(p.segmentedSort(counted, words))',
    'is<CountedArray<U32>>()(p.lowerBound(floats, counted))',
    'is<CountedArray<F32>>()(p.setUnion(floats, counted, { label: "both" }))',
    'is<{ low: number; high: number }[]>()(await p.gather(spans, bytes).read())',
    'is<{ a: number; b: number }[]>()(await p.copy(p.zipped({ a: bytes, b: counted })).read())',
    'is<DeviceArray<F32>>()(p.copy(p.counting(gpu, 3, { step: f32(1) }), floats))',
    'is<DeviceScalar<F32>>()(sum(p.mapped(p.zipped({ words, floats }), f32, "x.floats")))',
    'is<CountedArray<I32>>()(p.transform(p.strided(counted, 2), i32, "i32(x)"))',
    'is<DeviceArray<U32>>()(p.adjacentDifference(p.fill(words, 1)))',
  ],
  [
    ['sum(Uint32Array.of(1))', /Uint32Array/],
    ['sum(spans)', /StructType/],
    ['sum(floats, { as: i64 })', /i64/],
    ['sum(words, { out: gpu.scalar(f32) })', /f32/i],
    ['reduce(floats, ops.xor)', /"xor"/],
    ['reduce(floats, hull)', /BinaryOp/],
    ['countIf(floats, (x: number) => x > 0)', /Predicate/],
    ['countIf(words, deviceFn({ params: { x: f32 }, returns: bool, code: "x > 0" }))', /f32/i],
    ['exclusiveSum(words, { out: floats })', /f32/i],
    ['sort(floats, { endBit: 8 })', /'undefined'/],
    ['sort(spans)', /StructType/],
    ['sort(words, { reversed: true })', /'reversed' does not exist/],
    ['sortPairs(words, counted).keys.length', /'length' does not exist/],
    ['p.sum(doubles)', /f64/i],
    ['p.min(bytes)', /u8/],
    ['p.mergeSort(spans)', /Expected 2|not assignable/],
    ['p.merge(words, floats)', /f32/i],
    ['p.setUnion(words, floats)', /f32/i],
    ['p.lowerBound(words, floats)', /u32/i],
    ['p.topK(spans, 1)', /StructType/],
    ['p.selectFlagged(words, floats)', /f32/i],
    ['p.selectIf(words, "x > 0", { out: floats })', /f32/i],
    ['p.reduceByKey(words, floats, ops.xor)', /"xor"/],
    ['p.histogramEven(doubles, { bins: 1, lower: 0, upper: 1 })', /f64/i],
    ['p.histogramEven(words, { lower: 0, upper: 1 })', /'bins'/],
    ['p.segmentedReduce(words, floats, ops.sum)', /f32/i],
    ['p.gather(words, floats)', /f32/i],
    ['p.scatter(floats, words, words)', /f32/i],
    ['p.fill(p.counting(gpu, 1), 0)', /View/],
    ['p.transform(words, u8, "x")', /u8|packed/],
    ['p.adjacentDifference(spans)', /StructType/],
    ['p.reversed(counted).length', /'length' does not exist/],
    ['sort(counted).length', /'length' does not exist/],
  ],
);
