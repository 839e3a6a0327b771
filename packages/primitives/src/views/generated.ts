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
import { checkFields, checkValue, checkWhole, invalid, unsupported, type Value } from '../common/checks.ts';
import { fixedExtent } from '../common/extent.ts';
import { NUMBERS, type Number32 } from '../common/types.ts';
import type { View } from '../readers/input.ts';
import { constantReader, indexReader, mapReader } from '../readers/reader.ts';
import { generatedView, type ViewKind } from './view.ts';

/** The options of `counting`. */
export interface CountingOptions<T extends Number32> {
  /** The default is 0. */
  readonly start?: number | TypedValue<T> | DeviceScalar<T> | undefined;
  /** The default is 1. It may be negative for `u32` too. */
  readonly step?: number | TypedValue<T> | DeviceScalar<T> | undefined;
}

function typeOf(value: unknown): DataType | undefined {
  return kindOf(value) === 'value' || kindOf(value) === 'scalar' ? (value as TypedValue).type : undefined;
}

const COUNTING: ViewKind<[length: number, start: Value, step: Value]> = {
  name: 'counting',
  reader: (length, start, step) =>
    mapReader(
      indexReader(fixedExtent(length)),
      start.type,
      (index) => wgsl`${start} + ${step} * ${start.type}(${index})`,
    ),
};

const CONSTANT: ViewKind<[value: Value, length: number]> = {
  name: 'constant',
  reader: (value, length) => constantReader(fixedExtent(length), value),
};

/**
 * A view whose item `i` is `start + step * i`. The items are `u32`, unless `start` or `step` has another type, as
 * `f32(0.5)` does.
 *
 * @example
 * const odd = counting(gpu, 100, { start: 1, step: 2 });
 */
export function counting<T extends Number32 = U32>(
  gpu: Context,
  length: number,
  options: CountingOptions<T> = {},
): View<NoInfer<T>> {
  return generatedView(gpu, COUNTING, (call) => {
    checkFields(call, 'the options', options, ['start', 'step']);
    const { start = 0, step = 1 } = options;
    const type = typeOf(start) ?? typeOf(step) ?? u32;
    if (!NUMBERS.includes(type.name)) unsupported(call, `it cannot count in ${type.name}.`, 'Use u32, i32 or f32.');
    const isDown = type.name === 'u32' && typeof step === 'number' && step < 0;
    return [
      checkWhole(call, 'the length', length),
      checkValue(call, 'start', start, type),
      checkValue(call, 'step', isDown ? 2 ** 32 + step : step, type),
    ];
  });
}

/**
 * A view that has one value, `length` times.
 *
 * @example
 * const ones = constant(gpu, f32(1), 1000);
 */
export function constant<T extends DataType>(
  gpu: Context,
  value: TypedValue<T> | DeviceScalar<T>,
  length: number,
): View<T> {
  return generatedView(gpu, CONSTANT, (call) => {
    const type =
      typeOf(value) ??
      invalid(call, `the value is ${describe(value)}.`, 'Give it a type, as in f32(1), or pass a DeviceScalar.');
    return [checkValue(call, 'the value', value, type), checkWhole(call, 'the length', length)];
  });
}
