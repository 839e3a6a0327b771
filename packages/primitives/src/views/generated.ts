import {
  type Context,
  type DataType,
  type DeviceScalar,
  type TypedValue,
  type U32,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFields, checkWhole, invalid, unsupported, valueCode } from '../common/checks.ts';
import { fixedExtent } from '../common/extent.ts';
import { NUMBERS, type Number32 } from '../common/types.ts';
import type { View } from '../readers/input.ts';
import { indexedReader, indexReader, mapReader } from '../readers/reader.ts';
import { generatedView } from './view.ts';

export interface CountingOptions<T extends Number32> {
  /** The default is 0. */
  readonly start?: number | TypedValue<T> | DeviceScalar<T> | undefined;
  /** The default is 1. It may be negative for `u32` too. */
  readonly step?: number | TypedValue<T> | DeviceScalar<T> | undefined;
}

function typeOf(value: unknown): DataType | undefined {
  return kindOf(value) === 'value' || kindOf(value) === 'scalar' ? (value as TypedValue).type : undefined;
}

/** `start + step * index`. The items are `u32`, unless `start` or `step` has another type, as `f32(0.5)` does. */
export function counting<T extends Number32 = U32>(
  gpu: Context,
  length: number,
  options: CountingOptions<T> = {},
): View<T> {
  return generatedView(gpu, 'counting', (call) => {
    checkFields(call, 'the options', options, ['start', 'step']);
    const { start = 0, step = 1 } = options;
    const type = typeOf(start) ?? typeOf(step) ?? u32;
    if (!NUMBERS.includes(type.name)) unsupported(call, `it cannot count in ${type.name}.`, 'Use u32, i32 or f32.');
    const isDown = type.name === 'u32' && typeof step === 'number' && step < 0;
    const [first, stride] = [
      valueCode(call, 'start', start, type),
      valueCode(call, 'step', isDown ? 2 ** 32 + step : step, type),
    ];
    const indices = indexReader(fixedExtent(checkWhole(call, 'the length', length)));
    return mapReader(indices, type, (index) => wgsl`${first} + ${stride} * ${type}(${index})`);
  });
}

/** One value, `length` times. */
export function constant<T extends DataType>(
  gpu: Context,
  value: TypedValue<T> | DeviceScalar<T>,
  length: number,
): View<T> {
  return generatedView(gpu, 'constant', (call) => {
    const type =
      typeOf(value) ??
      invalid(call, `the value is ${describe(value)}.`, 'Give it a type, as in f32(1), or pass a DeviceScalar.');
    const code = valueCode(call, 'the value', value, type);
    return indexedReader(type, fixedExtent(checkWhole(call, 'the length', length)), () => code);
  });
}
