// Where an algorithm's results go: into the caller's `out`, or into new storage.
import {
  type CountedArray,
  type DataType,
  type DeviceArray,
  type DeviceScalar,
  type Fragment,
  type U32,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import {
  bindArray,
  type Call,
  compound,
  type DeviceData,
  describe,
  kindOf,
  overlapOf,
} from '@gridlaunch/launch-core/abi';
import { checkFields, invalid } from '../common/checks.ts';
import { joined } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { launchOneThread } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Counted, type Either, type Input, isCountedArray, sourcesOf, storageOf } from '../readers/input.ts';
import { arrayReader, within } from '../readers/reader.ts';

/** An array of `T` that is counted if the input `I` is. */
export type ResultFor<I, T extends DataType> = I extends Counted ? CountedArray<T> : DeviceArray<T>;

/** What may receive such a result. It may be longer than needed. A counted one also receives the count. */
export type OutFor<I, T extends DataType> = I extends Counted ? Stored<T> : DeviceArray<T>;

/** A result of several arrays. Disposing it disposes them all. */
export type Compound<Parts> = Readonly<Parts> & Disposable & { dispose(): void };

export type Pairs<Keys, Values> = Compound<{ keys: Keys; values: Values }>;

/** What `out` is for a result of several arrays. One that is left out gets new storage. */
export type Outs<Parts> = { readonly [Name in keyof Parts]?: Parts[Name] | undefined };

/** The result that has each of `Keys` with its one of `Values`. */
export type PairsFor<Keys extends Input, Values extends Input, Extent = Either<Keys, Values>> = Pairs<
  ResultFor<Extent, Keys['type']>,
  ResultFor<Extent, Values['type']>
>;

/** Where such a result goes. */
export type PairsOut<Keys extends Input, Values extends Input, Extent = Either<Keys, Values>> = Outs<{
  keys: OutFor<Extent, Keys['type']>;
  values: OutFor<Extent, Values['type']>;
}>;

export function scalarResult<T extends DataType>(call: Call, type: T, out: unknown): DeviceScalar<T> {
  if (out === undefined) return call.scratch(type, 1).scalarAt(0);
  const scalar = out as DeviceScalar<T>;
  if (kindOf(out) !== 'scalar' || scalar.type.name !== type.name) {
    invalid(call, `out is ${describe(out)}.`, `Pass a DeviceScalar of ${type.name}.`);
  }
  call.checkAlive('out', scalar);
  return scalar;
}

export function checkApart(
  call: Call,
  what: string,
  data: DeviceData,
  others: Readonly<Record<string, DeviceData>>,
): void {
  for (const [name, other] of Object.entries(others)) {
    if (overlapOf(data, other) !== 'none') invalid(call, `${what} overlaps ${name}.`, 'Give it separate storage.');
  }
}

/** What the call reads, by the names that errors give them. */
export type Inputs = Readonly<Record<string, Input | undefined>>;

export interface ResultPlan {
  readonly extent: Pick<Extent, 'capacity' | 'counted'>;
  readonly inputs: Inputs;
  /** The input that the kernels can overwrite item by item. A result over any other is built in scratch, and copied. */
  readonly overwritable?: string | Readonly<Record<string, string>>;
}

export interface Target {
  /** For kernels to fill. As long as the result can be. */
  readonly items: DeviceArray;
  /** The items are an input's own. */
  readonly inPlace: boolean;
  /** The caller's storage, cut to the same length. Where it is not `items`, they are copied to it at the end. */
  readonly given: DeviceArray | undefined;
  readonly out: Stored | undefined;
  /** Receives the number of live items, if the result is counted. */
  readonly count: DeviceScalar | undefined;
  /** The kernel that fills the items may also store the count, and give `finish` none. */
  readonly countsAtOnce: boolean;
}

function checkOut(call: Call, what: string, out: Stored, type: DataType, { extent }: ResultPlan): DeviceArray {
  if (!(kindOf(out) === 'array' || (isCountedArray(out) && extent.counted)) || out.type.name !== type.name) {
    const fix = `Pass a DeviceArray${extent.counted ? ' or a CountedArray' : ''} of ${type.name}.`;
    invalid(call, `${what} is ${describe(out)}.`, fix);
  }
  call.checkAlive(what, out);
  const room = isCountedArray(out) ? out.capacity : out.length;
  if (room < extent.capacity) {
    invalid(
      call,
      `${what} has room for ${room} items, but the result may have ${extent.capacity}.`,
      'Pass a longer array.',
    );
  }
  return storageOf(out).subarray(0, extent.capacity);
}

function targetFor(
  call: Call,
  what: string,
  type: DataType,
  out: Stored | undefined,
  plan: ResultPlan,
  own: unknown,
): Target {
  const given = out === undefined ? undefined : checkOut(call, what, out, type, plan);
  let [inPlace, isStaged] = [false, false];
  for (const [name, input] of given ? Object.entries(plan.inputs) : []) {
    for (const { array, inStep } of input ? sourcesOf(input) : []) {
      if (isCountedArray(array))
        checkApart(call, what, given as DeviceArray, { [`the count of ${name}`]: array.count });
      const overlap = overlapOf(given as DeviceArray, array);
      if (overlap === 'none') continue;
      if (overlap === 'shifted') {
        invalid(
          call,
          `${what} overlaps part of ${name}.`,
          'Pass the input itself to work in place, or separate storage.',
        );
      }
      if (inStep && name === own) inPlace = true;
      else isStaged = true;
    }
  }
  const items = given && !isStaged ? given : call.scratch(type, plan.extent.capacity);
  const count = isCountedArray(out) ? out.count : plan.extent.counted ? scalarResult(call, u32, undefined) : undefined;
  // A view may leave that kernel no binding for it.
  const leavesAlone = (input: Input | undefined): boolean =>
    kindOf(input) === 'array' && overlapOf(count as DeviceScalar, input as DeviceArray) === 'none';
  const countsAtOnce = count !== undefined && !isStaged && Object.values(plan.inputs).every(leavesAlone);
  return { items, inPlace: inPlace && !isStaged, given, out, count, countsAtOnce };
}

/** Copies what was staged, and then writes the counts, since one of them may be an input's own. */
function finishAll(
  call: Call,
  { extent }: ResultPlan,
  targets: readonly Target[],
  counts: readonly (Fragment | undefined)[],
): Stored[] {
  const results = targets.map(({ items, given, out, count }, index): Stored => {
    if (given && given !== items)
      writeItems(call, within(arrayReader(items), { ...extent, count: counts[index] as Fragment }), given);
    if (isCountedArray(out)) return out;
    if (count) return (given ?? items).take(count as DeviceScalar<U32>);
    return out?.length === extent.capacity ? out : (given ?? items);
  });
  if (!extent.counted || counts[0] === undefined) return results;
  const scalars = results.map((result) => (result as CountedArray).count);
  const stores = scalars.map(
    (scalar, index) => wgsl`${bindArray(scalar, 'output')}[0] = ${counts[index] as Fragment};`,
  );
  launchOneThread(call, 'storeCounts', joined(stores), { overwrites: scalars });
  return results;
}

export interface ArrayResult extends Target {
  /** Call it after the last launch, with an expression for the number of live items, unless a launch stored it. */
  finish(count: Fragment | undefined): Stored;
}

export function arrayResult(call: Call, type: DataType, out: unknown, plan: ResultPlan, what = 'out'): ArrayResult {
  const target = targetFor(call, what, type, out as Stored, plan, plan.overwritable);
  if (isCountedArray(out))
    checkApart(call, `the count of ${what}`, out.count, { 'its items': target.given as DeviceArray });
  return { ...target, finish: (count) => finishAll(call, plan, [target], [count])[0] as Stored };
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
  out: unknown = {},
  plan: ResultPlan,
): ArrayResults<Name> {
  const names = Object.keys(types) as Name[];
  checkFields(call, 'out', out, names);
  const outs = out as Partial<Record<Name, Stored>>;
  const owners = (plan.overwritable ?? {}) as Partial<Record<Name, string>>;
  const targets = names.map((name) => targetFor(call, `out.${name}`, types[name], outs[name], plan, owners[name]));
  const byName = <V>(values: readonly V[]): Record<Name, V> =>
    Object.fromEntries(names.map((name, index) => [name, values[index]])) as Record<Name, V>;
  const checkPairs = (check: (what: string, own: Target, other: string, theirs: Target) => void): void => {
    for (const [a, own] of targets.entries())
      for (const [b, theirs] of targets.entries()) check(`out.${names[a]}`, own, `out.${names[b]}`, theirs);
  };
  checkPairs((what, own, other, { given }) => {
    if (given && own.given && what !== other) checkApart(call, what, own.given, { [other]: given });
    if (given && isCountedArray(own.out)) checkApart(call, `the count of ${what}`, own.out.count, { [other]: given });
  });

  const finish: ArrayResults<Name>['finish'] = (counts) => {
    const isShared = counts === undefined || kindOf(counts) === 'fragment';
    checkPairs((what, own, other, { out: theirs }) => {
      if (isShared || what === other || !isCountedArray(own.out) || !isCountedArray(theirs)) return;
      checkApart(call, `the count of ${what}`, own.out.count, { [`the count of ${other}`]: theirs.count });
    });
    const each = names.map((name) => (isShared ? counts : (counts as Record<Name, Fragment>)[name]) as Fragment);
    return compound(byName(finishAll(call, plan, targets, each)));
  };
  return { targets: byName(targets), finish };
}
