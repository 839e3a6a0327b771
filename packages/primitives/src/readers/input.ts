// What algorithms read: arrays and views.

import {
  type CallOptions,
  type Context,
  type CountedArray,
  type DataType,
  type DeviceArray,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, describe, kindOf, runCall } from '@gridlaunch/launch-core/abi';
import { invalid, unsupported } from '../common/checks.ts';
import { type Extent, fixedExtent } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { arrayReader, type Reader } from './reader.ts';

/** Like launch-core's own mark, it is the same in every copy of the package. */
export const VIEW: unique symbol = Symbol.for('gridlaunch.view');

/** An array that a view reads. */
export interface Source {
  readonly array: Stored;
  /** Each item of the view depends only on the array's item of the same index. */
  readonly inStep: boolean;
}

export interface ViewState {
  readonly reader: Reader;
  readonly sources: readonly Source[];
  /** The same items, given a reader for each of the sources' arrays. */
  readerOver(arrays: readonly Reader[]): Reader;
  disposed: boolean;
}

interface AnyView<T extends DataType> extends Disposable {
  readonly [VIEW]: unknown;
  readonly context: Context;
  readonly type: T;
  /** Gives up the view's hold on the arrays that it reads. */
  dispose(): void;
}

/** Items that are computed inside the kernel that reads them. `copy(view)` stores them. */
export interface View<T extends DataType = DataType> extends AnyView<T> {
  readonly length: number;
}

/** A view whose length is on the device. */
export interface CountedView<T extends DataType = DataType> extends AnyView<T> {
  readonly capacity: number;
}

/** What an algorithm reads. */
export type Input<T extends DataType = DataType> = DeviceArray<T> | CountedArray<T> | View<T> | CountedView<T>;

export type Counted = CountedArray | CountedView;

/** Of two inputs, one that is counted if either is. */
export type Either<I, J> = I extends Counted ? I : J;

export function stateOf(input: unknown): ViewState | undefined {
  return (input as View | null | undefined)?.[VIEW] as ViewState | undefined;
}

export function isStored(value: unknown): value is Stored {
  return kindOf(value) === 'array' || kindOf(value) === 'counted';
}

export function isCountedArray(value: unknown): value is CountedArray {
  return kindOf(value) === 'counted';
}

export function isInput(value: unknown): value is Input {
  return isStored(value) || stateOf(value) !== undefined;
}

export function sourcesOf(input: Input): readonly Source[] {
  return stateOf(input)?.sources ?? [{ array: input as Stored, inStep: true }];
}

/** The array or context that a call about `input` takes its runtime from. */
function anchorOf(input: Input | Context): Stored | Context {
  const view = stateOf(input);
  return view ? (view.sources[0]?.array ?? (input as View).context) : (input as Stored);
}

/**
 * Runs an algorithm. `args` starts with its main input, and lists everything else that `body` depends on, apart from the
 * name and the options. The body builds all of its WGSL itself.
 */
export function run<O extends CallOptions, R>(
  args: readonly [main: Input, ...others: unknown[]],
  name: string,
  options: O | undefined,
  ownOptions: readonly (keyof O & string)[],
  body: (call: Call<O>) => R,
): R {
  return runCall(anchorOf(args[0]), name, options, ownOptions, body);
}

/** Runs a public call that launches nothing: it makes a view, or a function for the caller's kernel. */
export function build<R>(about: Input | Context, name: string, body: (call: Call) => R): R {
  return runCall(anchorOf(about), name, undefined, [], body);
}

/** All of an array's room, live or not. */
export function storageOf(array: Stored): DeviceArray {
  return isCountedArray(array) ? array.storage : array;
}

/** Requires a live array or view, whose type is one of `typeNames` if those are given. */
export function readInput(call: Call, what: string, input: Input, typeNames?: readonly string[]): Reader {
  if (!isInput(input)) {
    invalid(
      call,
      `${what} is ${describe(input)}.`,
      'Pass a DeviceArray, which gpu.upload makes, a CountedArray or a view.',
    );
  }
  const view = stateOf(input);
  for (const { array } of sourcesOf(input)) call.checkAlive(what, array);
  if (view?.disposed) invalid(call, `${what} has been disposed.`, 'Dispose it after its last use.');
  if (view && input.context !== call.context)
    invalid(call, `${what} belongs to another context.`, 'Make it in this one.');
  if (typeNames && !typeNames.includes(input.type.name)) {
    const fix = `Use items of ${typeNames.join(', ')}. mapped(input, type, code) converts them as they are read.`;
    unsupported(call, `${what} has items of ${input.type.name}.`, fix);
  }
  return view?.reader ?? arrayReader(input as Stored);
}

/** Requires a live array, for the call to write to. Its extent does not count as a reading of its items. */
export function readDestination(call: Call, what: string, destination: Stored, type?: DataType): Extent {
  if (!isStored(destination) || (type && destination.type.name !== type.name)) {
    invalid(call, `${what} is ${describe(destination)}.`, `Pass a DeviceArray${type ? ` of ${type.name}` : ''}.`);
  }
  const { capacity } = readInput(call, what, destination);
  if (!isCountedArray(destination)) return fixedExtent(capacity);
  return { capacity, count: wgsl`min(${destination.count}, ${u32(capacity)})`, counted: true };
}
