import { registerTypeTests } from '../../../test/type-tests.ts';

const PREAMBLE = `
import { bool, createContext, deviceFn, f32, i32, i64, struct, u32, wgsl } from '@gridlaunch/launch-core';
import type { CountedArray, DeviceArray, DeviceScalar, F32, I32, I64, U32 } from '@gridlaunch/launch-core';
import { argMin, argsort, binaryOp, countIf, exclusiveSum, inclusiveScan, minMax, ops, reduce, sort, sortPairs, sum } from '@gridlaunch/primitives';
import type {} from '@gridlaunch/primitives/tuning';
const gpu = await createContext();
const Span = struct({ low: f32, high: f32 });
const [words, integers, floats, spans] = [gpu.alloc(u32, 3), gpu.alloc(i32, 3), gpu.alloc(f32, 3), gpu.alloc(Span, 3)];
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
    ['sortPairs(words, counted)', /CountedArray/],
    ['sort(counted).length', /'length' does not exist/],
  ],
);
