import { type DataType, type DeviceArray, u32 } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import { fixedExtent, groupsOf, shorter } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { bitsType, NUMBERS } from '../common/types.ts';
import { gridOf, withStoredCount } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { storageOf } from '../readers/input.ts';
import { arrayReader, bitsReader, mapReader, type Reader, within } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';
import { remembered } from '../tuning/remembered.ts';
import { MAX_PASSES, RADIX, RADIX_BITS, STATUSES_AT } from './digits.wgsl.ts';
import { histogramKernel } from './histogram.wgsl.ts';
import { offsetsKernel } from './offsets.wgsl.ts';
import { onesweepKernel } from './onesweep.wgsl.ts';
import { sortPolicy } from './policy.ts';
import { type Order, type RankWord, rankWords } from './ranks.ts';

/** Where keys, and their values if they have any, are stored. */
export interface Columns {
  readonly keys: DeviceArray;
  readonly values?: DeviceArray | undefined;
}

export interface SortJob {
  readonly order: Order;
  /** Their extent applies to the values too. */
  readonly keys: Reader;
  readonly values?: Reader | undefined;
  readonly out: Columns;
  /** What the passes may overwrite on their way. The default is scratch. */
  readonly spare?: Columns | undefined;
  /** An output is also an input. */
  readonly inPlace: boolean;
}

/** The bits that one round of passes sorts by: those of the keys themselves, if they are words. */
type Window = Omit<RankWord, 'wordOf'> & Partial<RankWord>;

const HISTOGRAM = { threads: 512, quads: 4, allThreads: 2 ** 17 };

const PLACES = Array.from({ length: MAX_PASSES }, (_, place) => place);

/** Splits the bits evenly among the passes. In place there is an even number, so that the last ends where the first began. */
function digitsOf(
  { beginBit, endBit }: Window,
  inPlace: boolean,
): { passes: number; shifts: number[]; masks: number[] } {
  const needed = Math.max(1, Math.ceil((endBit - beginBit) / RADIX_BITS));
  const passes = inPlace ? needed + (needed % 2) : needed;
  const edge = (place: number): number =>
    beginBit + Math.ceil(((endBit - beginBit) * Math.min(place, passes)) / passes);
  return {
    passes,
    shifts: PLACES.map((place) => edge(place) % 32),
    masks: PLACES.map((place) => 2 ** (edge(place + 1) - edge(place)) - 1),
  };
}

/** Floats move as words, so that they keep their bits. */
export function asWords(array: DeviceArray): DeviceArray {
  return array.reinterpret<DataType>(bitsType(array.type));
}

/** Where the data is before the first pass, and after each. It alternates so as to end in `out`. */
function stations(
  call: Call,
  first: Reader,
  out: DeviceArray,
  given: DeviceArray | undefined,
  passes: number,
): Stored[] {
  const last = asWords(out);
  const spare = given ? asWords(given) : passes > 1 ? call.scratch(last.type, last.length) : last;
  const after = PLACES.slice(0, passes).map((place) => ((passes - place) % 2 ? last : spare));
  return [first.array ? storageOf(first.array) : call.scratch(last.type, 0), ...after];
}

/** Three small dispatches, and then one for each digit. */
function sortByWindow(call: Call, job: SortJob, window: Window): void {
  const gpu = call.context;
  const { out, spare } = job;
  const { wordOf } = window;
  const order = wordOf ? { type: u32, descending: false } : { type: job.keys.type, descending: job.order.descending };
  const keysIn = within(bitsReader(job.keys), withStoredCount(call, job.keys));
  const words = wordOf ? mapReader(keysIn, u32, wordOf) : keysIn;
  const valuesIn = job.values && bitsReader(within(job.values, keysIn));
  const tagged = valuesIn !== undefined || wordOf !== undefined || window.endBit - window.beginBit < 32;
  const policy = remembered(gpu, 'sortPolicy', () => sortPolicy(gpu));
  const tiles = groupsOf(keysIn, policy.threads * policy.keys);
  const { passes, shifts, masks } = digitsOf(window, job.inPlace);

  const state = zeroedScratch(call, STATUSES_AT, RADIX, tiles);
  const threads = Math.min(HISTOGRAM.threads, traitsOf(gpu).maxThreads);
  const shape = { threads, quads: HISTOGRAM.quads, maxWorkgroups: HISTOGRAM.allThreads / threads };
  call.launch(
    histogramKernel(gpu, shape, words, order),
    gridOf(call, shorter(tilesOf(shape, keysIn), fixedExtent(shape.maxWorkgroups)), shape.threads),
    { state, passes, shifts, masks },
    { itemsPerThread: 4 * shape.quads },
  );
  call.launch(
    remembered(gpu, 'offsetDigits', () => offsetsKernel(gpu)),
    { workgroups: passes },
    { state },
  );

  const keys = stations(call, keysIn, out.keys, spare?.keys, passes);
  const values = valuesIn && out.values && stations(call, valuesIn, out.values, spare?.values, passes);
  const kernel = onesweepKernel(gpu, policy, {
    order,
    keyType: keysIn.type,
    wordOf,
    count: keysIn.count,
    tagged,
    valueType: valuesIn?.type,
    firstKeys: keysIn.array ? undefined : keysIn,
    firstValues: valuesIn?.array ? undefined : valuesIn,
  });
  const grid = gridOf(
    call,
    policy.maxWorkgroups ? shorter(tiles, fixedExtent(policy.maxWorkgroups)) : tiles,
    policy.threads,
  );
  for (let place = 0; place < passes; place++) {
    const [keysOut, valuesOut] = [keys[place + 1] as Stored, values?.[place + 1]];
    const args = { keysIn: keys[place], keysOut, state, place, shift: shifts[place], mask: masks[place] };
    if (values) Object.assign(args, { valuesIn: values[place], valuesOut });
    const overwrites = valuesOut ? [keysOut, valuesOut] : [keysOut];
    call.launch(kernel, grid, args, { overwrites, itemsPerThread: policy.keys });
  }
}

/** Sorts what fits in one binding. Keys of two words are sorted by the low one, and then in place by the high one. */
export function radixSort(call: Call, job: SortJob): void {
  const { keys, out, order } = job;
  const [first, second] = NUMBERS.includes(keys.type.name) ? [order] : rankWords(keys.type, order);
  // Each round gives its scratch back for the next.
  call.context.scope(() => sortByWindow(call, job, first as Window));
  if (!second) return;
  const sorted = { keys: within(arrayReader(out.keys), keys), values: out.values && arrayReader(out.values) };
  sortByWindow(call, { ...job, ...sorted, inPlace: true }, second);
}
