// These calls write only a part of their destination, so they cannot build it elsewhere. Where it overlaps what they
// read, they copy that instead.
import { type CallOptions, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { checkFields, checkFlag, isPlain } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import { launchEach, launchOneThread, withCopiedCount } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { placedAsBits, storeStatements } from '../passes/write-places.wgsl.ts';
import { type Columns, type Destination, type Input, readInput, run, sourcesOf, written } from '../readers/input.ts';
import { assumeRanges } from '../readers/preconditions.ts';
import { mapReader, type Reader, within } from '../readers/reader.ts';
import { overlaps, type Place, type Writer } from '../readers/writer.ts';
import { readColumns } from '../results/columns.ts';
import { checkApart, writerOf } from '../results/destination.ts';
import { expand, layOut } from '../runs/expand.ts';
import { checkedLengths, checkTotalStatements, scatterStatements } from './move.wgsl.ts';

/** The reader of `input`, or of a copy of it if the call will write what it reads. */
function readFirst(call: Call, input: unknown, reader: Reader, places: readonly Place[]): Reader {
  if (!sourcesOf(input).some(({ data }) => places.some(({ array }) => overlaps(data, array)))) return reader;
  return within(stored(call, reader), withCopiedCount(call, reader));
}

/** Gives all the places of some destinations, which must be apart. */
function placesOf(call: Call, writers: readonly (readonly [what: string, writer: Writer])[]): Place[] {
  checkApart(
    call,
    writers.map(([what, { places }]) => [what, places]),
  );
  return writers.flatMap(([, { places }]) => places);
}

/** The options of `scatter`. */
export interface ScatterOptions extends CallOptions {
  /** Skips each value whose index is out of range. Without it, such an index fails the call. */
  readonly skipMissing?: boolean | undefined;
}

/** A destination for each of the columns `C`. */
export type ColumnDestinations<C extends Columns> = { readonly [Name in keyof C]: Destination<C[Name]['type']> };

/** One input of a scatter, and where it goes. */
type Route = readonly [what: string, input: Input, items: Reader, destination: unknown];

function routesOf(call: Call, values: Input | Columns, destination: unknown, indices: Reader): Route[] {
  if (!isPlain(values)) {
    const items = readInput(call, 'values', values as Input);
    return [
      ['the destination', values as Input, within(items, sharedExtent(call, { values: items, indices })), destination],
    ];
  }
  const { readers } = readColumns(call, 'values', values as Columns, { indices });
  checkFields(call, 'the destination', destination, Object.keys(readers));
  return Object.entries(readers).map(([name, items]) => [
    `the destination.${name}`,
    (values as Columns)[name] as Input,
    items,
    (destination as Columns)[name],
  ]);
}

/**
 * Sets `destination[name][indices[i]]` to `columns[name][i]`, for each column.
 *
 * @example
 * scatter({ id: newIds, price: prices }, freeSlots, { id, price });
 */
export function scatter<C extends Columns, D extends ColumnDestinations<C>>(
  columns: C,
  indices: Input<Integer>,
  destination: D,
  options?: ScatterOptions,
): D;
/**
 * Sets `destination[indices[i]]` to `values[i]`, and returns the destination. An index that is out of range fails the
 * call with `outOfRange`, unless `skipMissing` is set. The indices must differ, or else which value stays is not
 * defined.
 *
 * @example
 * scatter(counting(gpu, order.length), order, rank);
 */
export function scatter<D extends Destination>(
  values: Input<NoInfer<D['type']>>,
  indices: Input<Integer>,
  destination: D,
  options?: ScatterOptions,
): D;
export function scatter(
  values: Input | Columns,
  indices: Input,
  destination: unknown,
  options?: ScatterOptions,
): unknown {
  return run([values, indices, written(destination)], 'scatter', options, ['skipMissing'], (call) => {
    const given = readInput(call, 'indices', indices, INTEGERS);
    const skips = checkFlag(call, 'skipMissing', call.options.skipMissing);
    const routes = routesOf(call, values, destination, given);
    const writers = routes.map(
      ([what, , { type }, to]) => [what, writerOf(call, what, to as Destination, type)] as const,
    );
    const room = sharedExtent(call, Object.fromEntries(writers));
    const all = placesOf(call, writers);
    const extent = (routes[0] as Route)[2];
    const order = readFirst(call, [indices, values], within(given, extent), all);
    const sources = routes.map(([, input, items]) => readFirst(call, input, within(items, order), all));
    for (const [index, [, { places }]] of writers.entries()) {
      for (const place of places) {
        const [items, own] = placedAsBits(sources[index] as Reader, [place]);
        launchEach(call, 'scatter', order, scatterStatements(items, order, own, room, skips));
      }
    }
    return destination;
  });
}

/** Range `i` has `lengths[i]` items, and moves from index `from[i]` to index `to[i]`. */
export interface CopyRanges {
  readonly from: Input<Integer>;
  readonly to: Input<Integer>;
  readonly lengths: Input<Integer>;
}

/**
 * Copies many ranges of any lengths at once, and returns the destination. A range that leaves either array fails the call
 * with `outOfRange`. The ranges must not overlap in the destination.
 *
 * @example
 * batchedCopy(text, packed, { from: starts, to: exclusiveSum(lengths), lengths });
 */
export function batchedCopy<D extends Destination>(
  source: Input<NoInfer<D['type']>>,
  destination: D,
  ranges: CopyRanges,
  options?: CallOptions,
): D {
  return run([source, written(destination), ranges], 'batchedCopy', options, [], (call) => {
    const given = readInput(call, 'the source', source);
    const room = writerOf(call, 'the destination', destination, source.type);
    const all = placesOf(call, [['the destination', room]]);
    checkFields(call, 'the ranges', ranges, ['from', 'to', 'lengths']);
    const read = (name: keyof CopyRanges): Reader =>
      readFirst(call, ranges[name], readInput(call, name, ranges[name], INTEGERS), all);
    const bounds = { from: read('from'), to: read('to'), lengths: read('lengths') };
    const extent = sharedExtent(call, bounds);
    const [items, places] = placedAsBits(readFirst(call, source, given, all), all);

    const lengths = checkedLengths(extent, bounds, items, room);
    const expansion = layOut(call, stored(call, lengths));
    launchOneThread(call, 'checkTotal', checkTotalStatements(expansion.total, room));
    const begin = within(
      mapReader(bounds.to, u32, (to) => wgsl`min(u32(${to}), ${room.count})`),
      extent,
    );
    const preconditions = assumeRanges('destination range', { begin, lengths }, room.count, true);
    const from = wgsl`u32(${bounds.from.item(wgsl`range`)}) + offset`;
    const statements = storeStatements(places, wgsl`u32(${bounds.to.item(wgsl`range`)}) + offset`, items.item(from));
    expand(call, 'copyRanges', expansion, room.capacity, statements, { preconditions });
    return destination;
  });
}
