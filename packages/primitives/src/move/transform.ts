import {
  type CallOptions,
  type DataType,
  type DeviceFn,
  type DeviceScalar,
  deviceFn,
  type Fragment,
  type InputOf,
  type TypedValue,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray, type Call, kindOf, type Precondition } from '@gridlaunch/launch-core/abi';
import { withPrevious } from '../collectives/neighbours.ts';
import { checkType, unsupported, valueCode, withOptional } from '../common/checks.ts';
import { type Code, toDeviceFn } from '../common/device-function.ts';
import type { Computable, Stored } from '../common/types.ts';
import type { Optionally } from '../operators/compare.ts';
import { SUMMABLE, type Summable } from '../operators/sums.ts';
import { launchEach } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Input, isStored, readDestination, readInput, run, storageOf } from '../readers/input.ts';
import { piecesOf } from '../readers/pieces.ts';
import { assumeFits } from '../readers/preconditions.ts';
import { indexedReader, type Reader } from '../readers/reader.ts';
import { arrayResult, type Inputs, type OutFor, type ResultFor } from '../results/results.ts';
import { applied } from '../views/adapters.ts';

export interface MoveOptions<I, T extends DataType> extends CallOptions {
  /** Receives the result. It may be an input itself, but may not overlap one otherwise. */
  readonly out?: OutFor<I, T> | undefined;
}

export type AnyMoveOptions = CallOptions & { readonly out?: unknown };

/** The result that holds what `reader` gives. It can overwrite the input named `overwritable` directly. */
export function storeResult(
  call: Call<AnyMoveOptions>,
  reader: Reader,
  inputs: Inputs,
  overwritable?: string,
  preconditions?: readonly Precondition[],
): never {
  const result = arrayResult(call, reader.type, call.options.out, { extent: reader, inputs, overwritable });
  writeItems(call, reader, result.items, preconditions);
  return result.finish(reader.count) as never;
}

/** Each item `x` as `fn` converts it to `type`. For several inputs, pass `zipped({ … })`. */
export function transform<I extends Input, T extends DataType>(
  input: I,
  type: T & Computable<T>,
  fn: Code<I['type'], NoInfer<T>>,
  options?: NoInfer<MoveOptions<I, T>>,
): ResultFor<I, T> {
  return run([input, type, fn], 'transform', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    checkType(call, 'the type', type);
    const convert = toDeviceFn(call, 'function', fn, { x: input.type }, type);
    return storeResult(call, applied(reader, type, convert), { 'the input': input }, 'the input');
  });
}

/** The live items, in `destination` or in new storage. It is how a view is stored. */
export function copy<I extends Input>(input: I, options?: NoInfer<MoveOptions<I, I['type']>>): ResultFor<I, I['type']>;
export function copy<I extends Input>(
  input: I,
  destination: NoInfer<OutFor<I, I['type']>>,
  options?: CallOptions,
): ResultFor<I, I['type']>;
export function copy(input: Input, optional?: unknown, last?: AnyMoveOptions): Stored {
  const [destination, options] = withOptional(optional, last);
  return run([input, destination], 'copy', options, destination === undefined ? ['out'] : [], (call) => {
    const reader = readInput(call, 'the input', input);
    const plan = { extent: reader, inputs: { 'the input': input }, overwritable: 'the input' };
    const [out, what] = destination === undefined ? [call.options.out, 'out'] : [destination, 'the destination'];
    const result = arrayResult(call, input.type, out, plan, what);
    writeItems(call, reader, result.items);
    return result.finish(reader.count);
  });
}

/** Sets every live item, and returns the destination. */
export function fill<D extends Stored>(
  destination: D,
  value: InputOf<D['type']> | TypedValue<D['type']> | DeviceScalar<D['type']>,
  options?: CallOptions,
): D {
  return run([destination, value], 'fill', options, [], (call) => {
    const extent = readDestination(call, 'the destination', destination);
    const code = valueCode(call, 'the value', value, destination.type);
    writeItems(
      call,
      indexedReader(destination.type, extent, () => code),
      storageOf(destination),
      assumeFits(destination),
    );
    return destination;
  });
}

/**
 * Runs statements for each item `x`, with its `index`, and returns the input. What they assign to `x` is stored back,
 * unless the input is a view. A device function takes `x`, and returns its replacement or nothing.
 */
export function forEach<I extends Input>(
  input: I,
  code: string | Fragment | DeviceFn<Readonly<Record<string, I['type']>>, I['type'] | undefined>,
  options?: CallOptions,
): I {
  return run([input, code], 'forEach', options, [], (call) => {
    const reader = readInput(call, 'the input', input);
    const { type } = input;
    let statements = typeof code === 'string' ? wgsl.raw(code) : (code as Fragment);
    if (kindOf(statements) !== 'fragment') {
      const returns = (code as DeviceFn | undefined)?.returns && type;
      const fn = toDeviceFn(call, 'function', code, { x: type }, returns);
      statements = returns ? wgsl`x = ${fn}(x);` : wgsl`${fn}(x);`;
    }
    // As a variable of the thread's own, x survives a return among the statements.
    const visit = deviceFn({
      name: 'function',
      params: { item: type, index: u32 },
      returns: type,
      code: wgsl`${wgsl`var<private> x: ${type}; fn visit(index: u32) { ${statements}; }`} x = item; visit(index); return x;`,
    });
    for (const piece of piecesOf(reader)) {
      const items = piece.of(reader);
      const target = isStored(input) ? wgsl`${bindArray(items.array as Stored, 'inout')}[index]` : wgsl`_`;
      launchEach(
        call,
        'forEach',
        items,
        wgsl`${target} = ${visit}(${items.item(wgsl`index`)}, ${piece.position(wgsl`index`)});`,
      );
    }
    return input;
  });
}

function differenceOf(call: Call, type: DataType, operator: unknown): DeviceFn {
  if (operator === undefined && !SUMMABLE.includes(type.name)) {
    unsupported(call, `items of ${type.name} have no difference of their own.`, 'Pass an expression of a and b.');
  }
  return toDeviceFn(call, 'operator', operator ?? 'a - b', { a: type, b: type }, type);
}

/** The first item, and then `a - b` or the operator for each item `a` and the one before it, `b`. */
export function adjacentDifference<I extends Input>(
  input: I,
  operator: Code<I['type'], I['type']>,
  options?: NoInfer<MoveOptions<I, I['type']>>,
): ResultFor<I, I['type']>;
export function adjacentDifference<I extends Input<Summable>>(
  input: I,
  ...rest: Optionally<undefined, NoInfer<MoveOptions<I, I['type']>>>
): ResultFor<I, I['type']>;
export function adjacentDifference(input: Input, optional?: unknown, last?: AnyMoveOptions): Stored {
  const [operator, options] = withOptional(optional, last);
  return run([input, operator], 'adjacentDifference', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    const difference = differenceOf(call, input.type, operator);
    return storeResult(call, withPrevious(reader, input.type, wgsl`${difference}(b, a)`, wgsl`b`), {
      'the input': input,
    });
  });
}
