// Where an algorithm's results go: into the caller's `out`, or into new storage. Where kernels cannot write `out`
// directly, because it is a view or the call also reads it, they fill scratch that is copied at the end.
import {
  type Compound,
  type CountedArray,
  type DataType,
  type DeviceArray,
  type DeviceScalar,
  type Fragment,
  struct,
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
  type Precondition,
  raiseFn,
} from '@gridlaunch/launch-core/abi';
import { checkFields, invalid, isPlain, mapValues } from '../common/checks.ts';
import { joined } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { launchOneThread, withStoredCount } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import {
  type Columns,
  type Counted,
  type Destination,
  type Either,
  type Input,
  readerOf,
  readsOf,
  sourcesOf,
  stateOf,
  type View,
} from '../readers/input.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { overlaps, type Writer } from '../readers/writer.ts';
import { checkApart, readingOf, writerOf } from './destination.ts';

/** An array of `T` that is counted if the input `I` is. */
export type ResultFor<I, T extends DataType> = I extends Counted ? CountedArray<T> : DeviceArray<T>;

/** What may receive such a result. It may be longer than needed. A counted one also receives the count. */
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

/** What may receive such a result. */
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

/** Where such a result goes. */
export type PairsOut<
  Keys extends Movable,
  Values extends Movable,
  Extent = Either<ExtentOf<Keys>, ExtentOf<Values>>,
> = Outs<{
  keys: MovedOut<Extent, Keys>;
  values: MovedOut<Extent, Values>;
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

/** Some of the call's inputs, by name. */
export type Inputs = Readonly<Record<string, Input | undefined>>;

export interface ResultPlan {
  /** It has a `count` if the result's is known from the inputs' counts. */
  readonly extent: Pick<Extent, 'capacity' | 'counted'>;
  readonly inputs: Inputs;
  /** The name of the input that the kernels can overwrite item by item, or one for each array of the result. */
  readonly overwritable?: string | Readonly<Record<string, string>> | undefined;
}

/** One array of a result, while the call builds it. */
export interface Target {
  /** For kernels to fill. As long as the result can be. */
  readonly items: DeviceArray;
  /** The items are an input's own. */
  readonly inPlace: boolean;
  /** The caller's array, cut to the same length. Where it is not `items`, they are copied to it at the end. */
  readonly given: DeviceArray | undefined;
  /** What `out` holds before the call, for a result with gaps. */
  readonly held: Reader | undefined;
  /** Receives the number of live items, if the result is counted. */
  readonly count: DeviceScalar | undefined;
  /** The kernel that fills the items may also store the count, and give `finish` none. */
  readonly countsAtOnce: boolean;
  /** Fills the result from a reader. Unlike a kernel that fills `items`, it needs no scratch to write a view. */
  write(reader: Reader, preconditions?: readonly Precondition[]): void;
}

interface Part {
  readonly what: string;
  readonly target: Target;
  readonly out: Destination | undefined;
  /** Of `out`. Its places are cut to the result's length if it is an array. */
  readonly writer: Writer | undefined;
  /** The target's items, if they are still to be copied to `out`. */
  staged(): DeviceArray | undefined;
}

function outWriter(call: Call, what: string, out: Destination, type: DataType, { extent }: ResultPlan): Writer {
  const writer = writerOf(call, what, out, type);
  if (writer.counted && !extent.counted) {
    invalid(call, `${what} is ${describe(out)}, but the result has a fixed length.`, 'Pass one that is not counted.');
  }
  if (writer.capacity < extent.capacity) {
    const problem = `${what} has room for ${writer.capacity} items, but the result may have ${extent.capacity}.`;
    invalid(call, problem, 'Pass a longer array.');
  }
  const places = writer.places.map((place) =>
    place.position ? place : { ...place, array: place.array.subarray(0, extent.capacity) },
  );
  return { ...writer, places };
}

function partFor(call: Call, what: string, type: DataType, out: Part['out'], plan: ResultPlan, own: unknown): Part {
  const { extent, inputs } = plan;
  const writer = out === undefined ? undefined : outWriter(call, what, out, type, plan);
  const given = stateOf(out) ? undefined : writer?.places[0]?.array;
  const reading = writer ? readingOf(call, writer.places, inputs[own as string]) : 'none';
  const isDirect = reading !== 'anywhere';
  let items = isDirect ? given : undefined;
  const newCount = (): DeviceScalar => (out ? call.scratchCount() : scalarResult(call, u32, undefined));
  const count = writer?.counted ? writer.counts[0] : extent.counted ? newCount() : undefined;
  const target: Target = {
    get items() {
      items ??= call.scratch(type, extent.capacity);
      return items;
    },
    inPlace: given !== undefined && reading === 'in step',
    given,
    held: out && readerOf(out),
    count,
    countsAtOnce:
      count !== undefined &&
      (!writer || items !== undefined) &&
      // A view may leave that kernel no binding for the count.
      Object.values(inputs).every((input) => kindOf(input) === 'array') &&
      !readsOf(call).some(({ data }) => overlaps(data, count)),
    write(reader, preconditions) {
      if (writer && isDirect) writer.write(call, reader, preconditions);
      else writeItems(call, reader, target.items, preconditions);
    },
  };
  return { what, target, out, writer, staged: () => (writer && items !== given ? items : undefined) };
}

/** Requires that nothing is written twice. Parts of one group get the same count, and may share its scalar. */
function checkOuts(call: Call, parts: readonly Part[], groups: readonly string[] = []): void {
  checkApart(
    call,
    parts.map(({ what, writer }) => [what, writer?.places ?? []]),
  );
  for (const [index, own] of parts.entries()) {
    for (const count of own.writer?.counts ?? []) {
      for (const [other, { what, writer }] of parts.entries()) {
        const clash = writer?.places.some(({ array }) => overlaps(count, array))
          ? other === index
            ? 'its items'
            : what
          : groups[index] !== groups[other] &&
            writer?.counts.some((theirs) => overlaps(count, theirs)) &&
            `the count of ${what}`;
        if (clash) invalid(call, `the count of ${own.what} overlaps ${clash}.`, 'Give it separate storage.');
      }
    }
  }
}

/** A launch writes at most so many counts, which leaves bindings for what they are computed from. */
const COUNTS_AT_ONCE = 4;

function countsOf({ target, writer }: Part): readonly DeviceScalar[] {
  return writer?.counted ? writer.counts : target.count ? [target.count] : [];
}

/** A statement that stores a result's count in one of its scalars. */
function countStore(call: Call, plan: ResultPlan, { writer }: Part, scalar: DeviceScalar, count: Fragment): Fragment {
  const store = wgsl`${bindArray(scalar, 'output')}[0] = ${count};`;
  const isInputs = writer && 'count' in plan.extent && readsOf(call).some(({ data }) => overlaps(data, scalar));
  // An input's own count may exceed its capacity. It stays as it is, so long as it means as many items.
  return isInputs ? wgsl`if (${writer.count} != ${count}) { ${store} }` : store;
}

/** Fails the call if a result's count is not that of an `out` which cannot be given another. */
function compareCounts(call: Call, result: Fragment, out: Fragment): void {
  const counts = struct({ result: u32, out: u32 });
  const problem = 'the result has {result} items, but out has {out}, and its count follows that of another array.';
  const refuse = raiseFn('countMismatch', counts, problem, 'Make out from counted.storage, and end with take(scalar).');
  launchOneThread(call, 'compareCounts', wgsl`if (${result} != ${out}) { ${refuse}(${counts}(${result}, ${out})); }`);
}

/** Copies what was staged, and then writes the counts, since one of them may be an input's own. */
function finishAll(
  call: Call,
  plan: ResultPlan,
  parts: readonly Part[],
  given: readonly (Fragment | undefined)[],
): Input[] {
  const { capacity, counted } = plan.extent;
  const scalars = parts.flatMap(countsOf);
  const early: DeviceData[] = parts.flatMap(
    ({ writer, staged }) => (staged() && writer?.places.map(({ array }) => array)) || [],
  );
  if (scalars.length > COUNTS_AT_ONCE) early.push(...scalars);
  // A count is set aside if a launch that needs it comes after one that overwrites what it is computed from.
  const counts = new Map<Fragment | undefined, Fragment>();
  for (const count of new Set(given)) {
    if (!count) continue;
    const isOverwritten = sourcesOf(count).some(
      ({ data }) => kindOf(data) === 'scalar' && early.some((each) => overlaps(data, each)),
    );
    counts.set(count, isOverwritten ? withStoredCount(call, { capacity, counted, count }).count : count);
  }
  const stores = parts.flatMap((part, index) => {
    const [items, count] = [part.staged(), counts.get(given[index]) as Fragment];
    if (part.writer?.counted && part.writer.counts.length === 0) compareCounts(call, count, part.writer.count);
    if (items) part.writer?.write(call, within(arrayReader(items), { capacity, counted, count }));
    return count ? countsOf(part).map((scalar) => [scalar, countStore(call, plan, part, scalar, count)] as const) : [];
  });
  while (stores.length > 0) {
    const some = stores.splice(0, COUNTS_AT_ONCE);
    launchOneThread(call, 'storeCounts', joined(some.map(([, store]) => store)), {
      overwrites: some.map(([scalar]) => scalar),
    });
  }
  return parts.map(({ target, out, writer }): Input => {
    if (out && (writer?.counted || (!counted && writer?.capacity === capacity))) return out;
    const items = out ? (target.given ?? (out as View).subarray(0, capacity)) : target.items;
    return counted ? items.take(target.count as DeviceScalar<U32>) : items;
  });
}

/** The type of a result's array, or a record or a list of such shapes. `out` has the same shape. */
export type Shape = DataType | readonly Shape[] | { readonly [name: string]: Shape };

/** The count of all the arrays, or one for each name at the top of the shape. A launch may have stored them instead. */
type Counts = Fragment | undefined | Readonly<Record<string, Fragment | undefined>>;

export interface Results {
  /** In the result's shape. */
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
