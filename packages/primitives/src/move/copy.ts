import { type CallOptions, type DataType, type DeviceScalar, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, kindOf } from '@gridlaunch/launch-core/abi';
import { checkValue, isPlain, mapValues, withOptional } from '../common/checks.ts';
import { carrierType } from '../common/types.ts';
import { launchOneThread } from '../passes/launch.ts';
import {
  type Columns,
  type Destination,
  type Input,
  isInput,
  isStored,
  readInput,
  run,
  written,
} from '../readers/input.ts';
import { assumeFits } from '../readers/preconditions.ts';
import { constantReader } from '../readers/reader.ts';
import { readColumns } from '../results/columns.ts';
import { checkApart, writerOf } from '../results/destination.ts';
import {
  arrayResult,
  arrayResults,
  type ExtentOf,
  type Moved,
  type MovedOut,
  type OutFor,
  type ResultFor,
  scalarResult,
} from '../results/results.ts';
import type { AnyMoveOptions, ColumnsOptions, MoveOptions } from '../results/store-result.ts';
import type { ValueFor } from '../views/adapters.ts';

function copyScalar(call: Call, scalar: DeviceScalar, out: unknown): DeviceScalar {
  const result = scalarResult(call, scalar.type, out);
  const type = carrierType(scalar.type) ?? scalar.type;
  const statements = wgsl`${bindArray(result.reinterpret(type), 'output')}[0] = ${scalar.reinterpret(type)};`;
  launchOneThread(call, 'copyScalar', statements, { overwrites: [result] });
  return result;
}

function copyColumns(call: Call, columns: Columns, what: string, out: unknown): unknown {
  const read = readColumns(call, 'the input', columns);
  const plan = {
    extent: read,
    inputs: columns,
    overwritable: mapValues(columns, (_, name) => name),
    isFromReaders: true,
  };
  const { targets, finish } = arrayResults(call, read.types, out, plan, what);
  for (const [name, reader] of Object.entries(read.readers)) targets[name]?.write(reader);
  return finish(read.count);
}

/**
 * Copies the value of a scalar, into `destination` or into a new scalar.
 *
 * @example
 * const saved = copy(sum(prices));
 */
export function copy<T extends DataType>(
  scalar: DeviceScalar<T>,
  destinationOrOptions?:
    | DeviceScalar<NoInfer<T>>
    | (CallOptions & { readonly out?: DeviceScalar<NoInfer<T>> | undefined }),
  options?: CallOptions,
): DeviceScalar<T>;
/**
 * Copies the live items of each column.
 *
 * @example
 * const saved = copy({ position, velocity });
 */
export function copy<C extends Columns>(
  columns: C,
  destinationOrOptions?: NoInfer<MovedOut<ExtentOf<C>, C> | ColumnsOptions<ExtentOf<C>, C>>,
  options?: CallOptions,
): Moved<ExtentOf<C>, C>;
/**
 * Copies the live items into `destination`. This is how a view is stored.
 *
 * @example
 * copy(reversed(x), x);
 */
export function copy<I extends Input>(
  input: I,
  destination: NoInfer<OutFor<I, I['type']>>,
  options?: CallOptions,
): ResultFor<I, I['type']>;
/**
 * Copies the live items into a new array, or into `out`. This is how a view is stored.
 *
 * @example
 * const backwards = copy(reversed(x));
 */
export function copy<I extends Input>(input: I, options?: NoInfer<MoveOptions<I, I['type']>>): ResultFor<I, I['type']>;
export function copy(input: Input | Columns | DeviceScalar, optional?: unknown, last?: AnyMoveOptions): unknown {
  const hasColumns = isPlain(input) && isPlain(optional) && Object.values(optional).some(isInput);
  const [destination, options] = hasColumns ? [optional, last] : withOptional(optional, last);
  return run([input, written(destination)], 'copy', options, destination === undefined ? ['out'] : [], (call) => {
    const [out, what] = destination === undefined ? [call.options.out, 'out'] : [destination, 'the destination'];
    if (kindOf(input) === 'scalar') return copyScalar(call, input as DeviceScalar, out);
    if (isPlain(input)) return copyColumns(call, input as Columns, what, out);
    const reader = readInput(call, 'the input', input as Input);
    const plan = { extent: reader, inputs: { input: input as Input }, overwritable: 'input', isFromReaders: true };
    const result = arrayResult(call, reader.type, out, plan, what);
    result.write(reader);
    return result.finish(reader.count);
  });
}

/**
 * Sets every live item, and returns the destination.
 *
 * @example
 * fill(distance, Infinity);
 */
export function fill<D extends Destination>(destination: D, value: ValueFor<D['type']>, options?: CallOptions): D {
  return run([destination, value], 'fill', options, [], (call) => {
    const writer = writerOf(call, 'the destination', destination);
    checkApart(call, [['the destination', writer.places]]);
    const items = constantReader(writer, checkValue(call, 'the value', value, destination.type));
    writer.write(call, items, isStored(destination) ? assumeFits(destination) : undefined);
    return destination;
  });
}
