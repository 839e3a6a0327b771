import {
  type CallOptions,
  type CountedArray,
  type DataType,
  type DeviceArray,
  type U32,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, compound, describe, runCall } from '@gridlaunch/launch-core/abi';
import {
  checkFields,
  checkFlag,
  checkInput,
  checkSameLength,
  checkStorable,
  type Input,
  invalid,
  isCounted,
  NUMBERS,
  type Number32,
} from '../common/checks.ts';
import { arrayResult, checkApart, type OutFor, type ResultFor } from '../common/results.ts';
import { radixSort, type SortJob } from './plan.ts';

/** A bit's number for unsigned keys, and not allowed for others. */
type BitFor<Keys extends Input> = Keys['type'] extends U32 ? number | undefined : undefined;

export interface SortOptions<Keys extends Input, Out> extends CallOptions {
  /** Largest first. Equal keys still keep their order, and NaN still comes last. */
  readonly descending?: boolean | undefined;
  /** The lowest bit of an unsigned key that counts. The default is 0. */
  readonly beginBit?: BitFor<Keys>;
  /** One past the highest bit of an unsigned key that counts. The default is 32. Each 8 bits cost one pass. */
  readonly endBit?: BitFor<Keys>;
  /** Receives the result. It may be the input itself, but may not overlap an input otherwise. */
  readonly out?: Out | undefined;
}

/** Keys with their values. Disposing it disposes both. */
export interface Pairs<Keys, Values> extends Disposable {
  readonly keys: Keys;
  readonly values: Values;
  dispose(): void;
}

type AnyOptions<Out> = SortOptions<Input<U32>, Out>;

const OPTIONS = ['out', 'descending', 'beginBit', 'endBit'] as const;

function checkKeysAndOrder(
  call: Call<AnyOptions<unknown>>,
  keys: Input,
): Pick<SortJob, 'keys' | 'order' | 'beginBit' | 'endBit' | 'count'> {
  checkInput(call, 'keys', keys, NUMBERS);
  const { descending, beginBit = 0, endBit = 32 } = call.options;
  if (keys.type.name !== 'u32' && (call.options.beginBit ?? call.options.endBit) !== undefined) {
    invalid(
      call,
      `beginBit and endBit pick bits of unsigned keys, but these are ${keys.type.name}.`,
      'Leave them out.',
    );
  }
  if (!Number.isInteger(beginBit) || !Number.isInteger(endBit) || beginBit < 0 || beginBit > endBit || endBit > 32) {
    invalid(
      call,
      `beginBit is ${describe(beginBit)} and endBit is ${describe(endBit)}.`,
      'Use whole numbers with 0 ≤ beginBit ≤ endBit ≤ 32.',
    );
  }
  const order = { type: keys.type, descending: checkFlag(call, 'descending', descending) };
  return { keys, order, beginBit, endBit, count: wgsl`countOf(${keys})` };
}

/**
 * Sorts by radix, stably. Floats order as in `Float32Array.prototype.sort`: −0 before +0, and NaN last. Keys keep
 * their bits. Scratch is a little over one copy of the keys.
 */
export function sort<Keys extends Input<Number32>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, Keys['type']>>,
): ResultFor<Keys, Keys['type']> {
  return runCall(keys, 'sort', options as AnyOptions<Input>, OPTIONS, (call) => {
    const job = checkKeysAndOrder(call, keys);
    const { items, inPlace, finish } = arrayResult(call, 'out', keys, keys.type, call.options.out);
    radixSort(call, { ...job, keysOut: items, inPlace });
    return finish(job.count) as ResultFor<Keys, Keys['type']>;
  });
}

/** The indices that would sort the keys as `sort` does. Scratch is a little over three copies of the keys. */
export function argsort<Keys extends Input<Number32>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, U32>>,
): ResultFor<Keys, U32> {
  return runCall(keys, 'argsort', options as AnyOptions<Input>, OPTIONS, (call) => {
    const job = checkKeysAndOrder(call, keys);
    const { items, inPlace, finish } = arrayResult(call, 'out', keys, u32, call.options.out);
    radixSort(call, { ...job, valuesOut: items, inPlace });
    return finish(job.count) as ResultFor<Keys, U32>;
  });
}

/** Where `sortPairs` puts its results. One that is left out gets new storage. */
export interface PairsOut<Keys extends Input, V extends DataType> {
  readonly keys?: OutFor<Keys, Keys['type']> | undefined;
  readonly values?: OutFor<Keys, V> | undefined;
}

/**
 * Sorts the keys as `sort` does, and moves each value with its key. With counted keys the values may be counted too;
 * the smaller count then applies. Scratch is a little over one copy of both.
 */
export function sortPairs<Keys extends Input<Number32>, V extends DataType>(
  keys: Keys,
  values: DeviceArray<V> | (Keys extends CountedArray ? CountedArray<V> : never),
  options?: SortOptions<Keys, PairsOut<Keys, NoInfer<V>>>,
): Pairs<ResultFor<Keys, Keys['type']>, ResultFor<Keys, V>> {
  return runCall(keys, 'sortPairs', options as AnyOptions<PairsOut<Input, DataType>>, OPTIONS, (call) => {
    const job = checkKeysAndOrder(call, keys);
    checkInput(call, 'values', values);
    checkStorable(call, 'values', values.type);
    checkSameLength(call, { keys, values });
    if (isCounted(values) && !isCounted(keys))
      invalid(call, 'the values are counted, but the keys are not.', 'Pass keys.take(values.count).');
    const { out = {} } = call.options;
    checkFields(call, 'out', out, ['keys', 'values']);

    const liveValues = isCounted(keys) && !isCounted(values) ? values.take(keys.count) : values;
    const sortedKeys = arrayResult(call, 'out.keys', keys, keys.type, out.keys);
    const sortedValues = arrayResult(call, 'out.values', liveValues, values.type, out.values);
    const inPlace = sortedKeys.inPlace || sortedValues.inPlace;
    checkApart(call, 'out.keys', sortedKeys.items, { values, 'out.values': sortedValues.items });
    checkApart(call, 'out.values', sortedValues.items, { keys });

    const count = wgsl`min(${job.count}, countOf(${liveValues}))`;
    radixSort(call, { ...job, count, keysOut: sortedKeys.items, values, valuesOut: sortedValues.items, inPlace });
    const sorted = { keys: sortedKeys.finish(count), values: sortedValues.finish(count) };
    return compound(sorted as { keys: ResultFor<Keys, Keys['type']>; values: ResultFor<Keys, V> });
  });
}
