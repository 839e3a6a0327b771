// Where an algorithm's results go: into the caller's `out`, or into new storage. Where kernels cannot write `out`
// directly, because it is a view or the call also reads it, they fill scratch that is copied at the end.
import {
  type DataType,
  type DeviceArray,
  type DeviceScalar,
  type Fragment,
  type U32,
  u32,
} from '@gridlaunch/launch-core';
import {
  bindArray,
  type Call,
  type CopiedCount,
  type DeviceData,
  describe,
  failFn,
  kindOf,
  type Precondition,
} from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { invalid } from '../common/checks.ts';
import { joined } from '../common/constants.ts';
import { type Extent, origins, scalarOf } from '../common/extent.ts';
import { copiedCount, type EarlyCount, launchOneThread, offerCount, withCopiedCount } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Destination, type Input, readerOf, readsOf, sourcesOf, stateOf, type View } from '../readers/input.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { overlaps, type Place, type Writer } from '../readers/writer.ts';
import { checkApart, readingOf, writerOf } from './destination.ts';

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
  /** The result's extent. It has a `count` if that follows from the inputs' counts. */
  readonly extent: Pick<Extent, 'capacity' | 'counted'>;
  readonly inputs: Inputs;
  /** Whether the targets are filled only by their `write`. Those that go to a view then need no `items`. */
  readonly isFromReaders?: boolean;
  /** The name of the input that the kernels can overwrite item by item, or one for each array of the result. */
  readonly overwritable?: string | Readonly<Record<string, string>> | undefined;
}

/** One array of a result, while the call builds it. */
export interface Target {
  /** The array for kernels to fill. It is as long as the result can be. */
  readonly items: DeviceArray;
  /** Whether `items` is an input's own storage. */
  readonly inPlace: boolean;
  /** The caller's array, cut to the same length. Where it is not `items`, they are copied to it at the end. */
  readonly given: DeviceArray | undefined;
  /** What `out` holds before the call, for a result with gaps. */
  readonly held: Reader | undefined;
  /** Receives the number of live items, if the result is counted. */
  readonly count: DeviceScalar | undefined;
  /** Whether the kernel that fills the items may also store the count. `finish` is then given none. */
  readonly countsAtOnce: boolean;
  /** Fills the result from a reader. Unlike a kernel that fills `items`, it can write a view directly. */
  write(reader: Reader, preconditions?: readonly Precondition[]): void;
}

/** A target, with what is needed to finish it. */
export interface Part {
  readonly what: string;
  readonly target: Target;
  readonly out: Destination | undefined;
  /** The writer of `out`. If that is an array, its places are cut to the result's length. */
  readonly writer: Writer | undefined;
  /** The count, if a kernel may store it on its way. */
  readonly early: EarlyCount | undefined;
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

export function partFor(
  call: Call,
  what: string,
  type: DataType,
  out: Part['out'],
  plan: ResultPlan,
  own: unknown,
): Part {
  const { extent, inputs } = plan;
  const writer = out === undefined ? undefined : outWriter(call, what, out, type, plan);
  const given = stateOf(out) ? undefined : writer?.places[0]?.array;
  const reading = writer ? readingOf(call, writer.places, inputs[own as string]) : 'none';
  const isDirect = reading !== 'anywhere';
  const needsNoScratch = writer && isDirect && (given || plan.isFromReaders);
  const items = (needsNoScratch ? given : call.scratch(type, extent.capacity)) as DeviceArray;
  let isStaged = writer !== undefined && items !== given;
  const newCount = (): DeviceScalar => (out ? call.scratchCount() : scalarResult(call, u32, undefined));
  const count = writer?.counted ? writer.counts[0] : extent.counted ? newCount() : undefined;
  const reads = readsOf(call);
  const isRead = (data: DeviceData): boolean => reads.some((read) => overlaps(read.data, data));
  const known = (extent as Partial<Extent>).count;
  // A count that follows from the arguments alone can be stored at any time, unless the call reads what that overwrites.
  const isEarly = count && known && !isRead(count) && sourcesOf(known).every(({ data }) => isRead(data));
  const early = isEarly ? offerCount(call, count, known) : undefined;
  const target: Target = {
    items,
    inPlace: given !== undefined && reading === 'in step',
    given,
    held: out && readerOf(out),
    count,
    countsAtOnce:
      count !== undefined &&
      !isStaged &&
      // All inputs must be arrays, since a view may leave the kernel no binding for the count.
      Object.values(inputs).every((input) => kindOf(input) === 'array') &&
      !isRead(count),
    write(reader, preconditions) {
      if (writer && isDirect) {
        writer.write(call, reader, preconditions);
        isStaged = false;
      } else {
        writeItems(call, reader, items, preconditions);
      }
    },
  };
  return { what, target, out, writer, early, staged: () => (isStaged ? items : undefined) };
}

/** Requires that nothing is written twice. Parts of one group get the same count, and may share its scalar. */
export function checkOuts(call: Call, parts: readonly Part[], groups: readonly string[] = []): void {
  const destinations: [string, readonly Place[]][] = parts.map(({ what, writer }) => [what, writer?.places ?? []]);
  const seen: [DeviceScalar, string | undefined][] = [];
  for (const [index, { what, writer }] of parts.entries()) {
    for (const count of writer?.counts ?? []) {
      if (seen.some(([other, group]) => group === groups[index] && overlaps(other, count))) continue;
      seen.push([count, groups[index]]);
      destinations.push([`the count of ${what}`, [{ array: count as DeviceData as DeviceArray, fields: [] }]]);
    }
  }
  checkApart(call, destinations);
}

/** A launch writes at most so many counts, which leaves bindings for what they are computed from. */
const COUNTS_AT_ONCE = 4;

function countsOf({ target, writer }: Part): readonly DeviceScalar[] {
  return writer?.counted ? writer.counts : target.count ? [target.count] : [];
}

/** Whether a scalar of the part has the count already: a kernel has stored it, or it is the input's own. */
function hasCount({ early, writer }: Part, scalar: DeviceScalar, count: Fragment): boolean {
  if (early?.isStored && early.scalar === scalar && early.count === count) return true;
  const origin = origins.get(count);
  const own = origin?.divisor === 1 && origin.limit === writer?.capacity && scalarOf(origin);
  return !!own && overlaps(own, scalar);
}

interface CountStore {
  readonly scalar: DeviceScalar;
  readonly store: Fragment;
  readonly copied: readonly CopiedCount[];
}

/** Gives a statement that stores a result's count in one of its scalars, with what its launch must declare. */
function countStore(call: Call, plan: ResultPlan, { writer }: Part, scalar: DeviceScalar, count: Fragment): CountStore {
  const store = wgsl`${bindArray(scalar, 'output')}[0] = ${count};`;
  const isInputs = writer && 'count' in plan.extent && readsOf(call).some(({ data }) => overlaps(data, scalar));
  // An input's own count may exceed its capacity. It stays as it is, so long as it means as many items.
  if (isInputs) return { scalar, store: wgsl`if (${writer.count} != ${count}) { ${store} }`, copied: [] };
  return { scalar, store, copied: copiedCount(count, scalar) };
}

/** Fails the call if a result's count is not that of an `out` which cannot be given another. */
function compareCounts(call: Call, result: Fragment, out: Fragment): void {
  const problem = 'out follows the count of another array, which is not that of the result.';
  const refuse = failFn('countMismatch', problem, 'Make out from counted.storage, and end with take(scalar).');
  launchOneThread(call, 'compareCounts', wgsl`if (${result} != ${out}) { ${refuse}(); }`);
}

/** Copies what was staged, and then writes the counts, since one of them may be an input's own. */
export function finishAll(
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
  // A count is first copied if one launch overwrites what it is computed from, and a later one needs it.
  const counts = new Map<Fragment | undefined, Fragment>();
  for (const count of new Set(given)) {
    if (!count) continue;
    const isOverwritten = sourcesOf(count).some(
      ({ data }) => kindOf(data) === 'scalar' && early.some((each) => overlaps(data, each)),
    );
    counts.set(count, isOverwritten ? withCopiedCount(call, { capacity, counted, count }).count : count);
  }
  const stores = parts.flatMap((part, index) => {
    const [items, count] = [part.staged(), counts.get(given[index]) as Fragment];
    if (part.writer?.counted && part.writer.counts.length === 0) compareCounts(call, count, part.writer.count);
    if (items) part.writer?.write(call, within(arrayReader(items), { capacity, counted, count }));
    const unset = count ? countsOf(part).filter((scalar) => !hasCount(part, scalar, count)) : [];
    return unset.map((scalar) => countStore(call, plan, part, scalar, count));
  });
  while (stores.length > 0) {
    const some = stores.splice(0, COUNTS_AT_ONCE);
    launchOneThread(call, 'storeCounts', joined(some.map(({ store }) => store)), {
      overwrites: some.map(({ scalar }) => scalar),
      copiedCounts: some.flatMap(({ copied }) => copied),
    });
  }
  return parts.map(({ target, out, writer }): Input => {
    if (out && (writer?.counted || (!counted && writer?.capacity === capacity))) return out;
    const items = out ? (target.given ?? (out as View).subarray(0, capacity)) : target.items;
    return counted ? items.take(target.count as DeviceScalar<U32>) : items;
  });
}
