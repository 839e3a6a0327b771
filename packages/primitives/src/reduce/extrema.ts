import {
  type DataType,
  type DeviceScalar,
  type StructType,
  struct,
  type U32,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { UNPACKED, type Unpacked } from '../common/types.ts';
import { argFold, type Extreme, extremeFold, minMaxFold } from '../operators/extrema.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { type ReduceOptions, reduceReader } from './plan.ts';

/** `struct({ min: T, max: T })` */
export type MinMax<T extends DataType> = StructType<{ readonly min: T; readonly max: T }>;

/** `struct({ index: u32, value: T })` */
export type Indexed<T extends DataType> = StructType<{ readonly index: U32; readonly value: T }>;

function extreme<T extends Unpacked>(which: Extreme, input: Input<T>, options?: ReduceOptions<T>): DeviceScalar<T> {
  return run([input], which, options, ['out'], (call) => {
    const items = readInput(call, 'the input', input, UNPACKED);
    return reduceReader(call, items, extremeFold(input.type, which), input.type);
  });
}

function argExtreme<T extends Unpacked>(
  name: string,
  which: Extreme,
  input: Input<T>,
  options?: ReduceOptions<Indexed<T>>,
): DeviceScalar<Indexed<T>> {
  return run([input, which], name, options, ['out'], (call) => {
    const items = readInput(call, 'the input', input, UNPACKED);
    return reduceReader(
      call,
      items,
      argFold(input.type, which, wgsl`min(value.index, ${items.count})`),
      struct({ index: u32, value: input.type }),
    );
  });
}

/** The least item. It skips NaN, and −0 is below +0. No items give infinity, or the largest integer. */
export function min<T extends Unpacked>(input: Input<T>, options?: ReduceOptions<NoInfer<T>>): DeviceScalar<T> {
  return extreme('min', input, options);
}

/** The greatest item. It skips NaN, and +0 is above −0. No items give −infinity, or the smallest integer. */
export function max<T extends Unpacked>(input: Input<T>, options?: ReduceOptions<NoInfer<T>>): DeviceScalar<T> {
  return extreme('max', input, options);
}

/** `min` and `max` in one pass. */
export function minMax<T extends Unpacked>(
  input: Input<T>,
  options?: ReduceOptions<MinMax<NoInfer<T>>>,
): DeviceScalar<MinMax<T>> {
  return run([input], 'minMax', options, ['out'], (call) => {
    const items = readInput(call, 'the input', input, UNPACKED);
    return reduceReader(call, items, minMaxFold(input.type), struct({ min: input.type, max: input.type }));
  });
}

/** The first of the least items; −0 and +0 tie. If there is no item but NaN, the index is the input's length. */
export function argMin<T extends Unpacked>(
  input: Input<T>,
  options?: ReduceOptions<Indexed<NoInfer<T>>>,
): DeviceScalar<Indexed<T>> {
  return argExtreme('argMin', 'min', input, options);
}

/** The first of the greatest items; −0 and +0 tie. If there is no item but NaN, the index is the input's length. */
export function argMax<T extends Unpacked>(
  input: Input<T>,
  options?: ReduceOptions<Indexed<NoInfer<T>>>,
): DeviceScalar<Indexed<T>> {
  return argExtreme('argMax', 'max', input, options);
}
