import { type DataType, type DeviceFn, deviceFn, type StructType, u32, wgsl } from '@gridlaunch/launch-core';
import { describe } from '@gridlaunch/launch-core/abi';
import { checkFields, checkType, checkWhole, invalid, isPlain } from '../common/checks.ts';
import { type Code, toDeviceFn } from '../common/device-function.ts';
import { groupsOf, sharedExtent } from '../common/extent.ts';
import { type Computable, INTEGERS, type Integer, type Widened } from '../common/types.ts';
import { build, type Counted, type CountedView, type Input, readInput, type View } from '../readers/input.ts';
import { indexedReader, laneIndex, mapReader, partOf, type Reader, zipReaders } from '../readers/reader.ts';
import { makeView, type ViewFor } from './view.ts';

/** Applies the caller's function, which may raise, and so sees only live items. */
export function applied(reader: Reader, type: DataType, fn: DeviceFn): Reader {
  const ifLive = deviceFn({
    name: 'ifLive',
    params: { x: reader.type, index: u32 },
    returns: type,
    code: wgsl`if (index < ${reader.count}) { return ${fn}(x); } return ${type}();`,
  });
  const plain = mapReader(reader, type, (x) => wgsl`${fn}(${x})`);
  return {
    ...plain,
    inQuad: (lane) => (lane === 0 ? plain.inQuad(0) : wgsl`${ifLive}(${reader.inQuad(lane)}, ${laneIndex(lane)})`),
    slice: (begin, end) => applied(partOf(reader, begin, end), type, fn),
  };
}

/** Each item `x` as `fn` converts it to `type`. A consumer may compute an item more than once. */
export function mapped<I extends Input, T extends DataType>(
  input: I,
  type: T & Computable<T>,
  fn: Code<I['type'], NoInfer<T>>,
): ViewFor<I, T> {
  return build(input, 'mapped', (call) => {
    readInput(call, 'the input', input);
    checkType(call, 'the type', type);
    const convert = toDeviceFn(call, 'function', fn, { x: input.type }, type);
    return makeView(call, [[input, true]], (reader) => applied(reader, type, convert));
  });
}

type Fields = Readonly<Record<string, Input>>;
type Row<F extends Fields> = StructType<{ readonly [Name in keyof F]: Widened<F[Name]['type']> }>;

/** Structs with one field from each input. The inputs have one length; of counted ones the smallest count applies. */
export function zipped<const F extends Fields>(
  inputs: F,
): [Extract<F[keyof F], Counted>] extends [never] ? View<Row<F>> : CountedView<Row<F>> {
  const entries = isPlain(inputs) ? Object.entries(inputs) : [];
  if (!entries[0])
    invalid(
      { name: 'zipped' },
      `the inputs are ${describe(inputs)}.`,
      'Pass an object such as { x, y }, with at least one input.',
    );
  return build(entries[0][1], 'zipped', (call) => {
    for (const [name, input] of entries) readInput(call, name, input);
    const names = Object.keys(inputs);
    return makeView(
      call,
      entries.map(([, input]) => [input, true]),
      (...readers) => {
        const fields = Object.fromEntries(names.map((name, index) => [name, readers[index] as Reader]));
        return zipReaders(sharedExtent({ name: 'zipped' }, fields), fields);
      },
    );
  });
}

/** The items of `source` at the caller's indices. One that is out of range gives zero. */
export function permutedReader(source: Reader, indices: Reader): Reader {
  const fetch = deviceFn({
    name: 'fetch',
    params: { index: u32 },
    returns: source.type,
    code: wgsl`if (index < ${source.count}) { return ${source.item(wgsl`index`)}; } return ${source.type}();`,
  });
  return indexedReader(source.type, indices, (index) => wgsl`${fetch}(u32(${indices.item(index)}))`);
}

/** `source[indices[i]]`. An index that is out of range gives zero. */
export function permuted<T extends DataType, I extends Input<Integer>>(source: Input<T>, indices: I): ViewFor<I, T> {
  return build(source, 'permuted', (call) => {
    readInput(call, 'the source', source);
    readInput(call, 'indices', indices, INTEGERS);
    return makeView(
      call,
      [
        [source, false],
        [indices, true],
      ],
      permutedReader,
    );
  });
}

/** The live items, last first. */
export function reversed<I extends Input>(input: I): ViewFor<I, I['type']> {
  return build(input, 'reversed', (call) => {
    readInput(call, 'the input', input);
    return makeView(call, [[input, false]], (reader) =>
      indexedReader(reader.type, reader, (index) => reader.item(wgsl`${reader.count} - 1 - ${index}`)),
    );
  });
}

export interface StridedOptions {
  /** The index of the first item. The default is 0. */
  readonly offset?: number | undefined;
}

/** Every `stride`-th item. */
export function strided<I extends Input>(
  input: I,
  stride: number,
  options: StridedOptions = {},
): ViewFor<I, I['type']> {
  return build(input, 'strided', (call) => {
    readInput(call, 'the input', input);
    checkFields(call, 'the options', options, ['offset']);
    const offset = checkWhole(call, 'offset', options.offset ?? 0);
    const [first, step] = [u32(offset), u32(checkWhole(call, 'the stride', stride, 1))];
    return makeView(call, [[input, false]], ({ type, capacity, count, counted, item }) => {
      const rest = {
        capacity: Math.max(0, capacity - offset),
        count: wgsl`${count} - min(${count}, ${first})`,
        counted,
      };
      return indexedReader(type, groupsOf(rest, stride), (index) => item(wgsl`${first} + ${step} * ${index}`));
    });
  });
}
