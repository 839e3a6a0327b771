// What algorithms read and write: arrays and views.
import type {
  CallOptions,
  Context,
  CountedArray,
  DataType,
  DeviceArray,
  DeviceScalar,
  Fragment,
  HostArray,
  U32,
} from '@gridlaunch/launch-core';
import {
  type Call,
  capturesOf,
  countSourcesOf,
  type DeviceData,
  describe,
  kindOf,
  planned,
  runCall,
} from '@gridlaunch/launch-core/abi';
import { invalid, isPlain, unsupported } from '../common/checks.ts';
import type { Stored } from '../common/types.ts';
import { tuningOf } from '../tuning/overrides.ts';
import { arrayReader, type Reader } from './reader.ts';
import type { Writer } from './writer.ts';

/** Marks a view. It is a global symbol, so that every copy of the package recognises the others' views. */
export const VIEW: unique symbol = Symbol.for('gridlaunch.view');

/** Device data that an argument makes a call read. */
export interface Source {
  readonly data: DeviceData;
  /** Whether each item of the argument depends only on the data's item of the same index. */
  readonly inStep: boolean;
}

/** What algorithms know of a view. */
export interface ViewState {
  /** The arrays and scalars that the view holds. */
  readonly held: readonly DeviceData[];
  /** All the data that reading the view reads: what it holds, their counts, and what its code passes. */
  readonly sources: readonly Source[];
  reader(): Reader;
  /** Gives the view's writer. It may be called only if the view is `writable`. */
  writer(call: Call, what: string): Writer;
  /** Requires that it, and all that it holds, is alive and of the call's context. */
  checkAlive(call: Call, what: string): void;
}

/** What views of fixed and of counted length have in common. */
export interface ViewBase<T extends DataType = DataType, Writable extends boolean = boolean> extends Disposable {
  readonly [VIEW]: unknown;
  readonly context: Context;
  readonly type: T;
  /** Whether it can be a destination or an `out`, as `zipped`, `strided` and `reversed` views of arrays can. */
  readonly writable: Writable;
  /** The name of the function that made it, and that function's arguments. */
  readonly madeOf: readonly unknown[];
  /** The live items, as `copy` stores them. */
  read(options?: CallOptions): Promise<HostArray<T>>;
  /** Gives up the view's hold on the arrays that it reads. */
  dispose(): void;
}

/** Items that are computed inside the kernel that reads them. `copy(view)` stores them. */
export interface View<T extends DataType = DataType, Writable extends boolean = boolean> extends ViewBase<T, Writable> {
  readonly length: number;
  /** The items from `begin` up to `end`. */
  subarray(begin?: number, end?: number): View<T, Writable>;
  /** The first `count` items. A count on the device is capped at the length. */
  take(count: DeviceScalar<U32>): CountedView<T, Writable>;
  take(count: number): View<T, Writable>;
}

/** A view whose length is on the device. */
export interface CountedView<T extends DataType = DataType, Writable extends boolean = boolean>
  extends ViewBase<T, Writable> {
  readonly capacity: number;
  /** The live ones of the items from `begin` up to `end`. */
  subarray(begin?: number, end?: number): CountedView<T, Writable>;
  /** The live ones of the first `count` items. */
  take(count: DeviceScalar<U32> | number): CountedView<T, Writable>;
}

/** What an algorithm reads: a `DeviceArray`, a `CountedArray` or a view. */
export type Input<T extends DataType = DataType> = DeviceArray<T> | CountedArray<T> | View<T> | CountedView<T>;

/** What an algorithm writes: an array, or a view that can be written. */
export type Destination<T extends DataType = DataType> = Stored<T> | View<T, true> | CountedView<T, true>;

/** Inputs of one length and of any types, whose items move together. */
export type Columns = Readonly<Record<string, Input>>;

/** An input whose length is on the device. */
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

/** Marks an argument in the list of `run` as one that the call writes, and does not read. */
export function written(destination: unknown): readonly unknown[] {
  return ['written', destination];
}

/** The device data in an input, a scalar or code, or in lists and objects of those, such as an operator. */
export function sourcesOf(value: unknown, inStep = true): readonly Source[] {
  const kind = kindOf(value);
  if (kind === 'array') return [{ data: value as DeviceData, inStep }];
  if (kind === 'scalar') return [{ data: value as DeviceData, inStep: false }];
  if (isCountedArray(value)) return [{ data: value, inStep }, ...sourcesOf(countSourcesOf(value).scalars)];
  if (kind === 'fragment' || kind === 'function') return sourcesOf(capturesOf(value as Fragment), false);
  const members = Array.isArray(value) ? value[0] !== 'written' && value : isPlain(value) && Object.values(value);
  if (members) return members.flatMap((member) => sourcesOf(member, inStep));
  return stateOf(value)?.sources.map((source) => ({ ...source, inStep: inStep && source.inStep })) ?? [];
}

/** The data or context that a call about `main` takes its runtime and its scope from. */
function anchorOf(main: unknown): DeviceData | Context {
  const first = isPlain(main) || Array.isArray(main) ? Object.values(main).find(isInput) : undefined;
  const input = first ?? main;
  const view = stateOf(input);
  return view ? (view.held[0] ?? (input as View).context) : (input as DeviceData);
}

const argumentsOf = new WeakMap<Call, readonly unknown[]>();

/**
 * Runs an algorithm. `args` starts with its main input, and lists everything else that `body` depends on, apart from the
 * name and the options. The body builds all of its WGSL itself. It runs once for each description of those, and later
 * calls bind the plan that it made.
 */
export function run<O extends CallOptions, R>(
  args: readonly [main: Input | Columns | readonly Input[] | DeviceScalar, ...others: unknown[]],
  name: string,
  options: O | undefined,
  ownOptions: readonly (keyof O & string)[],
  body: (call: Call<O>) => R,
): R {
  return runCall(anchorOf(args[0]), name, options, ownOptions, (call) => {
    return planned(call, run, [tuningOf(call.context), args], () => {
      argumentsOf.set(call, args);
      return body(call);
    });
  });
}

/** All that the arguments and options of a call of `run` make it read. Data is listed once for each way that it is read. */
export function readsOf(call: Call): readonly Source[] {
  return sourcesOf([argumentsOf.get(call), { ...call.options, out: undefined }]);
}

/** Runs a public call that launches nothing: it makes a view, or a function for the caller's kernel. */
export function build<R>(about: Input | Columns | Context, name: string, body: (call: Call) => R): R {
  return runCall(anchorOf(about), name, undefined, [], body);
}

/** All of an array's room, live or not. */
export function storageOf(array: Stored): DeviceArray {
  return isCountedArray(array) ? array.storage : array;
}

/**
 * Gives the scalars into which a result's count is stored, for this array as `out`. There are none if its count is
 * derived.
 */
export function ownCountsOf(array: Stored): readonly DeviceScalar[] | undefined {
  if (!isCountedArray(array)) return [];
  const { scalars, isDerived } = countSourcesOf(array);
  return isDerived ? undefined : scalars;
}

/** Gives the reader of an input that has been checked. */
export function readerOf(input: Input): Reader {
  return stateOf(input)?.reader() ?? arrayReader(input as Stored);
}

/** Requires a live array or view, whose type is one of `typeNames` if those are given. */
export function checkInput(call: Call, what: string, input: Input, typeNames?: readonly string[]): void {
  if (!isInput(input)) {
    invalid(
      call,
      `${what} is ${describe(input)}.`,
      'Pass a DeviceArray, which gpu.upload makes, a CountedArray or a view.',
    );
  }
  const view = stateOf(input);
  if (view) view.checkAlive(call, what);
  else call.checkAlive(what, input as Stored);
  if (typeNames && !typeNames.includes(input.type.name)) {
    const fix = `Use items of ${typeNames.join(', ')}. cast(input, type) converts them as they are read.`;
    unsupported(call, `${what} has items of ${input.type.name}.`, fix);
  }
}

/** The items of what `checkInput` accepts. */
export function readInput(call: Call, what: string, input: Input, typeNames?: readonly string[]): Reader {
  checkInput(call, what, input, typeNames);
  return readerOf(input);
}

/** Requires a live array, for the caller's kernel to write to. */
export function checkDestination(call: Call, what: string, destination: Stored, type?: DataType): void {
  if (!isStored(destination) || (type && destination.type.name !== type.name)) {
    invalid(call, `${what} is ${describe(destination)}.`, `Pass a DeviceArray${type ? ` of ${type.name}` : ''}.`);
  }
  call.checkAlive(what, destination);
}
