import {
  type CallOptions,
  type DataType,
  type DeviceScalar,
  deviceFn,
  type U32,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { checkFields, valueCode } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import { launchEach } from '../passes/launch.ts';
import { type Input, isCountedArray, readDestination, readInput, run, sourcesOf } from '../readers/input.ts';
import { assumeInRange, assumeRanges } from '../readers/preconditions.ts';
import { gatherReader, indexedReader, within } from '../readers/reader.ts';
import { checkApart, type Inputs, type ResultFor } from '../results/results.ts';
import { expand, layOut } from '../runs/expand.ts';
import { permutedReader } from '../views/adapters.ts';
import { type MoveOptions, storeResult } from './transform.ts';

/** `source[indices[i]]`. An index that is out of range fails under host assertions, and otherwise gives zero. */
export function gather<T extends DataType, I extends Input<Integer>>(
  source: Input<T>,
  indices: I,
  options?: NoInfer<MoveOptions<I, T>>,
): ResultFor<I, T> {
  return run([source, indices], 'gather', options, ['out'], (call) => {
    const [items, places] = [readInput(call, 'the source', source), readInput(call, 'indices', indices, INTEGERS)];
    const inputs = { 'the source': source, indices };
    return storeResult(call, permutedReader(items, places), inputs, 'indices', assumeInRange(places, items.count));
  });
}

/** For a destination that is written only in part, and so cannot be built elsewhere. */
function checkUntouched(call: Call, destination: Stored, inputs: Inputs): void {
  for (const [name, input] of Object.entries(inputs)) {
    for (const { array } of sourcesOf(input as Input)) {
      checkApart(call, 'the destination', destination, {
        [name]: array,
        ...(isCountedArray(array) && { [`the count of ${name}`]: array.count }),
      });
    }
  }
}

/**
 * Sets `destination[indices[i]]` to `values[i]`, and returns the destination. An index that is out of range fails under
 * host assertions, and is otherwise skipped. The indices must differ, or else which value stays is not defined.
 */
export function scatter<D extends Stored>(
  values: Input<NoInfer<D['type']>>,
  indices: Input<Integer>,
  destination: D,
  options?: CallOptions,
): D {
  return run([values, indices, destination], 'scatter', options, [], (call) => {
    const read = { values: readInput(call, 'values', values), indices: readInput(call, 'indices', indices, INTEGERS) };
    const { count } = readDestination(call, 'the destination', destination, values.type);
    checkUntouched(call, destination, { values, indices });
    const statements = wgsl`
      let to = u32(${read.indices.item(wgsl`index`)});
      if (to < ${count}) { ${bindArray(destination, 'inout')}[to] = ${read.values.item(wgsl`index`)}; }`;
    const live = within(read.indices, sharedExtent(call, read));
    launchEach(call, 'scatter', live, statements, { preconditions: assumeInRange(live, count) });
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
 * Copies many ranges of any lengths at once, and returns the destination. The ranges must lie within both arrays, and
 * not overlap in the destination. Nothing outside either array is touched.
 */
export function batchedCopy<D extends Stored>(
  source: Input<NoInfer<D['type']>>,
  destination: D,
  ranges: CopyRanges,
  options?: CallOptions,
): D {
  return run([source, destination, ranges], 'batchedCopy', options, [], (call) => {
    const items = readInput(call, 'the source', source);
    const room = readDestination(call, 'the destination', destination, source.type);
    checkFields(call, 'the ranges', ranges, ['from', 'to', 'lengths']);
    const from = readInput(call, 'from', ranges.from, INTEGERS);
    const to = readInput(call, 'to', ranges.to, INTEGERS);
    const lengths = readInput(call, 'lengths', ranges.lengths, INTEGERS);
    checkUntouched(call, destination, { 'the source': source, ...ranges });
    const statements = wgsl`
      let first = vec2(u32(${from.item(wgsl`range`)}), u32(${to.item(wgsl`range`)}));
      let at = first + offset;
      if (all(at >= first) && all(at < vec2(${items.count}, ${room.count}))) {
        ${bindArray(destination, 'inout')}[at.y] = ${items.item(wgsl`at.x`)};
      }`;
    const extent = sharedExtent(call, { from, to, lengths });
    const expansion = layOut(call, within(lengths, extent));
    const preconditions = [
      ...assumeRanges('source range', { begin: within(from, extent), lengths }, items.count, false),
      ...assumeRanges('destination range', { begin: within(to, extent), lengths }, room.count, true),
    ];
    expand(call, 'copyRanges', expansion, room.capacity, statements, { preconditions });
    return destination;
  });
}

export interface ShuffleOptions<I, T extends DataType> extends MoveOptions<I, T> {
  /** One seed and one length give one order, on every device. The default is a new seed for each call. */
  readonly seed?: number | DeviceScalar<U32> | undefined;
}

// A Feistel network permutes the numbers below a power of two. Applied until it lands below the count, it permutes those.
const PERMUTE = /* wgsl */ `
  let bits = max(8, 32 - countLeadingZeros(count - 1));
  let masks = (vec2(1u) << vec2(bits / 2, bits - bits / 2)) - 1;
  var place = index;
  loop {
    var low = place & masks.x;
    var high = place >> (bits / 2);
    for (var round = 0u; round < 6; round++) {
      let key = hash(hash(seed) + round);
      low = (low + hash(high ^ key)) & masks.x;
      high = (high + hash(low ^ ~key)) & masks.y;
    }
    place = (high << (bits / 2)) | low;
    if (place < count) { break; }
  }
  return place;`;

const HASH = /* wgsl */ `
  fn hash(word: u32) -> u32 {
    let first = (word ^ (word >> 16)) * 0x85ebca6b;
    let second = (first ^ (first >> 13)) * 0xc2b2ae35;
    return second ^ (second >> 16);
  }`;

/** The items in a pseudo-random order. It is not fit for secrets. */
export function shuffle<I extends Input>(
  input: I,
  options?: NoInfer<ShuffleOptions<I, I['type']>>,
): ResultFor<I, I['type']> {
  return run([input], 'shuffle', options, ['out', 'seed'], (call) => {
    const reader = readInput(call, 'the input', input);
    const seed = valueCode(call, 'seed', call.options.seed ?? Math.floor(Math.random() * 2 ** 32));
    const code = wgsl`${wgsl.raw(HASH)} ${wgsl.raw(PERMUTE)}`;
    const permute = deviceFn({ name: 'permute', params: { index: u32, count: u32, seed: u32 }, returns: u32, code });
    const indices = indexedReader(u32, reader, (index) => wgsl`${permute}(${index}, ${reader.count}, ${seed})`);
    return storeResult(call, gatherReader(reader, indices), { 'the input': input });
  });
}
