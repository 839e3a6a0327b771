import { type DataType, type DeviceArray, u32 } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { bitsReader, type Reader, within } from '../collectives/reader.ts';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import { fixedExtent, groupsOf, shorter } from '../common/extent.ts';
import type { Stored } from '../common/input.ts';
import { gridOf, settled } from '../common/launch.ts';
import { bitsType } from '../common/types.ts';
import { zeroedScratch } from '../common/zeroed.ts';
import { traitsOf } from '../tuning/device.ts';
import { type KeyOrder, MAX_PASSES, RADIX, RADIX_BITS, STATUSES_AT } from './digits.wgsl.ts';
import { histogramKernel } from './histogram.wgsl.ts';
import { offsetsKernel } from './offsets.wgsl.ts';
import { onesweepKernel } from './onesweep.wgsl.ts';
import { sortPolicy } from './policy.ts';

export interface SortJob {
  readonly order: KeyOrder;
  readonly beginBit: number;
  readonly endBit: number;
  /** Of 32 bits. Their extent applies to the values too. */
  readonly keys: Reader;
  /** Absent if only the values are wanted. */
  readonly keysOut?: DeviceArray | undefined;
  /** Of a type that is not packed. */
  readonly values?: Reader | undefined;
  readonly valuesOut?: DeviceArray | undefined;
  /** An output is also an input. */
  readonly inPlace: boolean;
}

const HISTOGRAM = { threads: 256, quads: 2, maxWorkgroups: 1024 };

/** Splits the bits evenly among the passes. In place there is an even number, so that the last ends where the first began. */
function digitsOf({ beginBit, endBit, inPlace }: SortJob): { passes: number; shifts: number[]; masks: number[] } {
  const needed = Math.max(1, Math.ceil((endBit - beginBit) / RADIX_BITS));
  const passes = inPlace ? needed + (needed % 2) : needed;
  const edge = (place: number): number =>
    beginBit + Math.ceil(((endBit - beginBit) * Math.min(place, passes)) / passes);
  const places = Array.from({ length: MAX_PASSES }, (_, place) => place);
  return {
    passes,
    shifts: places.map((place) => edge(place) % 32),
    masks: places.map((place) => 2 ** (edge(place + 1) - edge(place)) - 1),
  };
}

/** Floats move as words, so that they keep their bits. */
function asWords(array: DeviceArray): DeviceArray {
  return array.reinterpret<DataType>(bitsType(array.type));
}

/** Where the data is before the first pass, and after each. It alternates so as to end in `last`. */
function stations(call: Call, first: Reader, last: DeviceArray, passes: number): Stored[] {
  const spare = passes > 1 ? call.scratch(last.type, last.length) : last;
  const after = Array.from({ length: passes }, (_, place) => ((passes - place) % 2 ? last : spare));
  return [first.array?.subarray() ?? call.scratch(last.type, 0), ...after];
}

/** Three small dispatches, and then one for each digit. */
export function radixSort(call: Call, job: SortJob): void {
  const gpu = call.context;
  const { order } = job;
  const keysIn = within(bitsReader(job.keys), settled(call, job.keys));
  const valuesIn = job.values && bitsReader(within(job.values, keysIn));
  const valuesOut = job.valuesOut && asWords(job.valuesOut);
  const tagged = valuesOut !== undefined || job.endBit - job.beginBit < 32;
  const policy = sortPolicy(gpu, tagged);
  const tiles = groupsOf(keysIn, policy.threads * policy.keys);
  const { passes, shifts, masks } = digitsOf(job);

  const state = zeroedScratch(call, STATUSES_AT, RADIX, tiles);
  const shape = { ...HISTOGRAM, threads: Math.min(HISTOGRAM.threads, traitsOf(gpu).maxThreads) };
  call.launch(
    histogramKernel(gpu, shape, keysIn, order),
    gridOf(call, shorter(tilesOf(shape, keysIn), fixedExtent(shape.maxWorkgroups)), shape.threads),
    { state, passes, shifts, masks },
    { itemsPerThread: 4 * shape.quads },
  );
  call.launch(offsetsKernel(gpu), { workgroups: passes }, { state });

  const keys = stations(call, keysIn, job.keysOut ? asWords(job.keysOut) : call.scratch(u32, keysIn.capacity), passes);
  const values = valuesIn && valuesOut && stations(call, valuesIn, valuesOut, passes);
  const kernel = onesweepKernel(gpu, policy, {
    order,
    count: keysIn.count,
    tagged,
    valueType: valuesOut?.type,
    firstKeys: keysIn.array ? undefined : keysIn,
    firstValues: valuesIn?.array ? undefined : valuesIn,
  });
  const grid = gridOf(call, tiles, policy.threads);
  for (let place = 0; place < passes; place++) {
    const outputs = { keysOut: keys[place + 1] as Stored, ...(values && { valuesOut: values[place + 1] as Stored }) };
    const inputs = { keysIn: keys[place], ...(values && { valuesIn: values[place] }) };
    call.launch(
      kernel,
      grid,
      { ...inputs, ...outputs, state, place, shift: shifts[place], mask: masks[place] },
      { overwrites: Object.values(outputs), itemsPerThread: policy.keys },
    );
  }
}
