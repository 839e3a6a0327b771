import { type DeviceArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { readerOf } from '../collectives/reader.ts';
import { tileCount } from '../collectives/tile.wgsl.ts';
import { capacityOf, type Input } from '../common/checks.ts';
import { zeroedScratch } from '../common/zeroed.ts';
import { traitsOf } from '../tuning/device.ts';
import { type KeyOrder, MAX_PASSES, RADIX_BITS, stateLength } from './digits.wgsl.ts';
import { histogramKernel } from './histogram.wgsl.ts';
import { offsetsKernel } from './offsets.wgsl.ts';
import { onesweepKernel } from './onesweep.wgsl.ts';
import { sortPolicy } from './policy.ts';

export interface SortJob {
  readonly order: KeyOrder;
  readonly beginBit: number;
  readonly endBit: number;
  /** An expression for the number of keys. */
  readonly count: Fragment;
  readonly keys: Input;
  /** Absent if only the values are wanted. */
  readonly keysOut?: DeviceArray;
  /** Absent if the values are the keys' indices, or if there are none. */
  readonly values?: Input;
  readonly valuesOut?: DeviceArray;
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
function asWords<Data extends Input>(data: Data): Data {
  return (data.type.kind === 'scalar' && data.type.size === 4 ? data.reinterpret(u32) : data) as Data;
}

/** Where the data is before the first pass, and after each. It alternates so as to end in `last`. */
function stations(call: Call, first: Input, last: DeviceArray, passes: number): Input[] {
  const spare = passes > 1 ? call.scratch(last.type, last.length) : last;
  return [first, ...Array.from({ length: passes }, (_, place) => ((passes - place) % 2 ? last : spare))];
}

/** Three small dispatches, and then one for each digit. */
export function radixSort(call: Call, job: SortJob): void {
  const gpu = call.context;
  const { order, count } = job;
  const length = capacityOf(job.keys);
  const keysIn = asWords(job.keys);
  const valuesOut = job.valuesOut && asWords(job.valuesOut);
  const tagged = valuesOut !== undefined || job.endBit - job.beginBit < 32;
  const policy = sortPolicy(gpu, tagged);
  const tiles = Math.ceil(length / (policy.threads * policy.keys));
  const { passes, shifts, masks } = digitsOf(job);

  const state = zeroedScratch(call, stateLength(tiles));
  const shape = { ...HISTOGRAM, threads: Math.min(HISTOGRAM.threads, traitsOf(gpu).maxThreads) };
  call.launch(
    histogramKernel(gpu, shape, { ...readerOf(keysIn), count }, order),
    { workgroups: Math.min(tileCount(shape, length), shape.maxWorkgroups), workgroupSize: shape.threads },
    { state, passes, shifts, masks },
    { itemsPerThread: 4 * shape.quads },
  );
  call.launch(offsetsKernel(gpu), { workgroups: passes }, { state });

  const keys = stations(call, keysIn, job.keysOut ? asWords(job.keysOut) : call.scratch(u32, length), passes);
  const values =
    valuesOut && stations(call, job.values ? asWords(job.values) : call.scratch(u32, 0), valuesOut, passes);
  const kernel = onesweepKernel(gpu, policy, {
    order,
    count,
    tagged,
    valueType: valuesOut?.type,
    numbered: !job.values,
  });
  for (let place = 0; place < passes; place++) {
    const outputs = { keysOut: keys[place + 1] as Input, ...(values && { valuesOut: values[place + 1] as Input }) };
    const inputs = { keysIn: keys[place], ...(values && { valuesIn: values[place] }) };
    call.launch(
      kernel,
      { items: tiles * policy.threads, workgroupSize: policy.threads },
      { ...inputs, ...outputs, state, place, shift: shifts[place], mask: masks[place] },
      { overwrites: Object.values(outputs), itemsPerThread: policy.keys },
    );
  }
}
