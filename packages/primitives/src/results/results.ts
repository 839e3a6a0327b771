// The shapes of results, as types and as the arrays that a call fills.
import type { Compound, CountedArray, DataType, DeviceArray, Fragment } from '@gridlaunch/launch-core';
import { type Call, compound, describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFields, invalid, isPlain, mapValues } from '../common/checks.ts';
import type { Stored } from '../common/types.ts';
import type { Columns, Counted, Destination, Either, Input, View } from '../readers/input.ts';

import { checkOuts, finishAll, type Part, partFor, type ResultPlan, type Target } from './target.ts';

export { type Inputs, type ResultPlan, scalarResult, type Target } from './target.ts';

/** An array of `T` that is counted if the input `I` is. */
export type ResultFor<I, T extends DataType> = I extends Counted ? CountedArray<T> : DeviceArray<T>;

/**
 * What `out` may be for an array result of `T`. It may be longer than needed. A counted one also receives the count.
 */
export type OutFor<I, T extends DataType> = I extends Counted ? Destination<T> : DeviceArray<T> | View<T, true>;

export type { Compound };

/** Keys, and the values that go with them. */
export type Pairs<Keys, Values> = Compound<{ keys: Keys; values: Values }>;

/** What `out` is for a result of several arrays. One that is left out gets new storage. */
export type Outs<Parts> = { readonly [Name in keyof Parts]?: Parts[Name] | undefined };

/** What a call moves: one input, or a record or a list of inputs of one length. */
export type Movable = Input | Columns | readonly Input[];

/** An input that is counted if `Items`, or any of its members, is. */
export type ExtentOf<Items> = Items extends Input
  ? Items
  : [Extract<Items[keyof Items], Counted>] extends [never]
    ? DeviceArray
    : CountedArray;

/** The result of moving `Items`, which has their shape. It is counted if the input `I` is. */
export type Moved<I, Items> = Items extends Input
  ? ResultFor<I, Items['type']>
  : Compound<{
      -readonly [Name in keyof Items]: Items[Name] extends Input ? ResultFor<I, Items[Name]['type']> : never;
    }>;

/** What `out` may be for a call that moves `Items`. It has their shape. */
export type MovedOut<I, Items> = Items extends Input
  ? OutFor<I, Items['type']>
  : {
      readonly [Name in keyof Items]?: Items[Name] extends Input ? OutFor<I, Items[Name]['type']> | undefined : never;
    };

/** The result that has each of `Keys` with its one of `Values`. */
export type PairsFor<
  Keys extends Movable,
  Values extends Movable,
  Extent = Either<ExtentOf<Keys>, ExtentOf<Values>>,
> = Pairs<Moved<Extent, Keys>, Moved<Extent, Values>>;

/** What `out` may be for a result of keys and values. */
export type PairsOut<
  Keys extends Movable,
  Values extends Movable,
  Extent = Either<ExtentOf<Keys>, ExtentOf<Values>>,
> = Outs<{
  keys: MovedOut<Extent, Keys>;
  values: MovedOut<Extent, Values>;
}>;

/** The type of a result's array, or a record or a list of such shapes. `out` has the same shape. */
export type Shape = DataType | readonly Shape[] | { readonly [name: string]: Shape };

/** The count of all the arrays, or one for each name at the top of the shape. A launch may have stored them instead. */
type Counts = Fragment | undefined | Readonly<Record<string, Fragment | undefined>>;

export interface Results {
  /** The targets, in the result's shape. */
  readonly targets: unknown;
  /** The same targets, in order. */
  readonly all: readonly Target[];
  /** Gives the result. Call it after the last launch. */
  finish(counts: Counts): never;
}

function mapShape(shape: Shape, convert: (member: Shape, name: string) => unknown): object {
  if (Array.isArray(shape)) return shape.map((member, index) => convert(member, `${index}`));
  return mapValues(shape as Record<string, Shape>, convert);
}

function memberOf(whole: unknown, name: string): unknown {
  return typeof whole === 'object' && Object.hasOwn(whole ?? {}, name)
    ? (whole as Record<string, unknown>)[name]
    : undefined;
}

/** A result of any shape. Any part of `out` may be left out. `what` is its name in errors. */
export function resultsOf(call: Call, shape: Shape, out: unknown, plan: ResultPlan, what = 'out'): Results {
  const parts: Part[] = [];
  /** For each part, the name at the top of the shape that it is under. */
  const groups: string[] = [];
  const visit = (shape: Shape, what: string, out: unknown, own: unknown, group?: string): unknown => {
    if (kindOf(shape)) {
      groups.push(group ?? '');
      parts.push(partFor(call, what, shape as DataType, out as Destination, plan, own));
      return parts.at(-1)?.target;
    }
    if (out !== undefined && !Array.isArray(shape)) checkFields(call, what, out, Object.keys(shape));
    else if (out !== undefined && !(Array.isArray(out) && out.length === (shape as Shape[]).length))
      invalid(call, `${what} is ${describe(out)}.`, `Pass a list of ${(shape as Shape[]).length} arrays.`);
    return mapShape(shape, (member, name) =>
      visit(member, `${what}.${name}`, memberOf(out, name), memberOf(own, name), group ?? name),
    );
  };
  const targets = visit(shape, what, out, plan.overwritable);
  const finish = (counts: Counts): never => {
    checkOuts(call, parts, isPlain(counts) ? groups : []);
    const each = groups.map((name) => (isPlain(counts) ? counts[name] : counts) as Fragment | undefined);
    const arrays = finishAll(call, plan, parts, each);
    const regroup = (shape: Shape): unknown =>
      kindOf(shape) ? arrays.shift() : compound(mapShape(shape, regroup) as never);
    return regroup(shape) as never;
  };
  return { targets, all: parts.map(({ target }) => target), finish };
}

export interface ArrayResult extends Target {
  /** Call it after the last launch, with an expression for the number of live items, unless a launch stored it. */
  finish(count: Fragment | undefined): Stored;
}

/** A result of one array. */
export function arrayResult(call: Call, type: DataType, out: unknown, plan: ResultPlan, what?: string): ArrayResult {
  const { targets, finish } = resultsOf(call, type, out, plan, what);
  return Object.assign(targets as Target, { finish });
}

export interface ArrayResults<Name extends string> {
  readonly targets: Readonly<Record<Name, Target>>;
  /** Call it after the last launch, with the count of all the arrays, or of each. */
  finish(counts: Fragment | undefined | Readonly<Record<Name, Fragment | undefined>>): Compound<Record<Name, Stored>>;
}

/** A result of several arrays, whose `out` is an object. */
export function arrayResults<Name extends string>(
  call: Call,
  types: Readonly<Record<Name, DataType>>,
  out: unknown,
  plan: ResultPlan,
  what?: string,
): ArrayResults<Name> {
  return resultsOf(call, types, out, plan, what) as ArrayResults<Name>;
}
