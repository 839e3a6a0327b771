// The views of other inputs.
import {
  type DataType,
  type DeviceFn,
  type DeviceScalar,
  type Fragment,
  type InputOf,
  type StructType,
  type TypedValue,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { describe } from '@gridlaunch/launch-core/abi';
import { checkFields, checkType, checkValue, checkWhole, invalid, isPlain, type Value } from '../common/checks.ts';
import { type ItemCode, toItemFn } from '../common/device-function.ts';
import { type Extent, groupsOf, sharedExtent } from '../common/extent.ts';
import { type Computable, INTEGERS, type Integer, type Widened } from '../common/types.ts';
import {
  build,
  type Columns,
  type Counted,
  type CountedView,
  checkInput,
  type Input,
  readerOf,
  type View,
} from '../readers/input.ts';
import { reordered, zipReaders } from '../readers/reader.ts';
import { applied, permutedReader } from './applied.wgsl.ts';
import { reorderedLayout, zippedLayout } from './places.ts';
import { type IsWritable, layoutOf, makeView, type ViewFor, type ViewKind } from './view.ts';

const MAPPED: ViewKind<[Input, DataType, DeviceFn]> = {
  name: 'mapped',
  isInStep: () => true,
  reader: (input, type, fn) => applied(readerOf(input), type, fn),
};

/**
 * A view that converts each item `x` to an item of `type`. The code also sees the item's `index`. A call that reads the
 * view may compute an item more than once.
 *
 * @example
 * const energy = sum(mapped(speed, f32, 'x * x / 2'));
 */
export function mapped<I extends Input, T extends DataType>(
  input: I,
  type: T & Computable<T>,
  fn: ItemCode<I['type'], NoInfer<T>>,
): ViewFor<I, T> {
  return build(input, 'mapped', (call) => {
    checkInput(call, 'the input', input);
    checkType(call, 'the type', type);
    return makeView(call, MAPPED, [input, type, toItemFn(call, fn, input.type, type)]);
  });
}

/** The struct that has a field from each column. */
export type RowOf<C extends Columns> = StructType<{ readonly [Name in keyof C]: Widened<C[Name]['type']> }>;

/** What `zipped` gives: a view of structs with a field from each column. It is counted if any column is. */
export type ZippedView<C extends Columns> = [Extract<C[keyof C], Counted>] extends [never]
  ? View<RowOf<C>, IsWritable<C[keyof C]>>
  : CountedView<RowOf<C>, IsWritable<C[keyof C]>>;

const ZIPPED: ViewKind<[names: string[], ...inputs: Input[]]> = {
  name: 'zipped',
  isInStep: () => true,
  reader(names, ...inputs) {
    const fields = Object.fromEntries(inputs.map((input, index) => [names[index], readerOf(input)]));
    return zipReaders(sharedExtent(ZIPPED, fields), fields);
  },
  layout: (names, ...inputs) => zippedLayout(names, inputs.map(layoutOf)),
};

/**
 * A view of structs that have one field from each input. The inputs must have one length, and of counted ones the
 * smallest count applies. It can be written if they all can.
 *
 * @example
 * forEach(zipped({ position, velocity }), 'x.position += x.velocity;');
 */
export function zipped<const C extends Columns>(inputs: C): ZippedView<C> {
  if (!isPlain(inputs) || Object.keys(inputs).length === 0) {
    invalid(ZIPPED, `the inputs are ${describe(inputs)}.`, 'Pass an object such as { x, y }, with at least one input.');
  }
  return build(inputs, 'zipped', (call) => {
    for (const [name, input] of Object.entries(inputs)) checkInput(call, name, input);
    return makeView(call, ZIPPED, [Object.keys(inputs), ...Object.values(inputs)]);
  });
}

/** A plain value, a typed value or a `DeviceScalar` of `T`. */
export type ValueFor<T extends DataType> = InputOf<T> | TypedValue<T> | DeviceScalar<T>;

/** The options of `permuted`. */
export interface PermutedOptions<T extends DataType> {
  /** The item for an index that is out of range. Without it, such an index fails the call that reads it. */
  readonly missing?: ValueFor<T> | undefined;
}

const PERMUTED: ViewKind<[source: Input, indices: Input, missing: Value | undefined]> = {
  name: 'permuted',
  isInStep: (place) => place === 1,
  reader: (source, indices, missing) => permutedReader(readerOf(source), readerOf(indices), missing),
};

/**
 * A view whose item `i` is `source[indices[i]]`. An index that is out of range gives `missing`, or else fails the call
 * that reads it with `outOfRange`.
 *
 * @example
 * const total = sum(permuted(price, productIds));
 */
export function permuted<T extends DataType, I extends Input<Integer>>(
  source: Input<T>,
  indices: I,
  options: PermutedOptions<NoInfer<T>> = {},
): ViewFor<I, T> {
  return build(source, 'permuted', (call) => {
    checkInput(call, 'the source', source);
    checkInput(call, 'indices', indices, INTEGERS);
    checkFields(call, 'the options', options, ['missing']);
    const missing =
      options.missing === undefined ? undefined : checkValue(call, 'missing', options.missing, source.type);
    return makeView(call, PERMUTED, [source, indices, missing]);
  });
}

function fromEnd({ count }: Extent): (index: Fragment) => Fragment {
  return (index) => wgsl`${count} - 1 - ${index}`;
}

const REVERSED: ViewKind<[Input]> = {
  name: 'reversed',
  reader(input) {
    const reader = readerOf(input);
    return reordered(reader, reader, fromEnd(reader));
  },
  layout(input) {
    const reader = readerOf(input);
    const indices = reader.counted ? undefined : { first: reader.capacity - 1, step: -1, length: reader.capacity };
    return reorderedLayout(layoutOf(input), fromEnd(reader), indices);
  },
};

/**
 * A view of the live items, last first. It can be written if the input can.
 *
 * @example
 * inclusiveSum(reversed(x), { out: reversed(suffixSums) });
 */
export function reversed<I extends Input>(input: I): ViewFor<I, I['type'], IsWritable<I>> {
  return build(input, 'reversed', (call) => {
    checkInput(call, 'the input', input);
    return makeView(call, REVERSED, [input]);
  });
}

/** The options of `strided`. */
export interface StridedOptions {
  /** The index of the first item. The default is 0. */
  readonly offset?: number | undefined;
}

function everyNth(step: number, first: number): (index: Fragment) => Fragment {
  return (index) => wgsl`${u32(first)} + ${u32(step)} * ${index}`;
}

function stridedExtent({ capacity, count, counted }: Extent, step: number, first: number): Extent {
  const rest = wgsl`${count} - min(${count}, ${u32(first)})`;
  return groupsOf({ capacity: Math.max(0, capacity - first), count: rest, counted }, step);
}

const STRIDED: ViewKind<[Input, step: number, first: number]> = {
  name: 'strided',
  reader(input, step, first) {
    const reader = readerOf(input);
    return reordered(reader, stridedExtent(reader, step, first), everyNth(step, first));
  },
  layout(input, step, first) {
    const length = stridedExtent(readerOf(input), step, first).capacity;
    return reorderedLayout(layoutOf(input), everyNth(step, first), { first, step, length });
  },
};

/**
 * A view of every `stride`-th item. It can be written if the input can.
 *
 * @example
 * fill(strided(rgba, 4, { offset: 3 }), 255);
 */
export function strided<I extends Input>(
  input: I,
  stride: number,
  options: StridedOptions = {},
): ViewFor<I, I['type'], IsWritable<I>> {
  return build(input, 'strided', (call) => {
    checkInput(call, 'the input', input);
    checkFields(call, 'the options', options, ['offset']);
    const offset = checkWhole(call, 'offset', options.offset ?? 0);
    return makeView(call, STRIDED, [input, checkWhole(call, 'the stride', stride, 1), offset]);
  });
}
