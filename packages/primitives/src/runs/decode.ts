import { type CountedArray, type DataType, deviceFn, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { checkWhole, invalid } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import { launchOneThread } from '../passes/launch.ts';
import type { Destination } from '../readers/input.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { type Reader, within } from '../readers/reader.ts';
import { writerOf } from '../results/destination.ts';
import { arrayResult } from '../results/results.ts';
import { countedPlan, type SelectOptions } from '../select/select.ts';
import { type Expansion, expand, layOut } from './expand.ts';

/** The options of `runLengthDecode`. */
export interface DecodeOptions<T extends DataType> extends SelectOptions<Destination<T>> {
  /** The most items that the result may have. The default is as many as `out` holds. One of the two is needed. */
  readonly capacity?: number | undefined;
}

/** The room of a result whose length only the device knows: what was asked for, or else what all of `outs` have. */
export function capacityOf(
  call: Call,
  wanted: unknown,
  outs: Readonly<Record<string, Destination | undefined>>,
): number {
  if (wanted !== undefined) return checkWhole(call, 'capacity', wanted);
  const rooms = Object.entries(outs).flatMap(([what, out]) => (out ? writerOf(call, what, out).capacity : []));
  if (rooms.length === 0)
    invalid(call, 'only the device knows how long the result is.', 'Pass { capacity } or { out }.');
  return Math.min(...rooms);
}

/** Raises `capacityExceeded` if the lengths come to more than the capacity. Their total is then 0. */
export function layOutWithin(call: Call, lengths: Reader, capacity: number): Expansion {
  const expansion = layOut(call, lengths);
  const total = call.scratch(u32, 1);
  const checked = deviceFn({
    name: 'checkCapacity',
    params: { total: u32 },
    returns: u32,
    errors: { capacityExceeded: u32 },
    code: wgsl`if (total > ${u32(capacity)}) { raise(capacityExceeded, total); } return total;`,
  });
  launchOneThread(call, 'checkCapacity', wgsl`${bindArray(total, 'output')}[0] = ${checked}(${expansion.total});`);
  return { ...expansion, total: wgsl`${total}[0]` };
}

/**
 * Each value, as many times as its count says. If they do not fit, the result fails with `device-raised`, whose payload
 * is how many there are.
 *
 * @example
 * const pixels = runLengthDecode(values, counts, { capacity: width * height });
 */
export function runLengthDecode<T extends DataType>(
  values: Input<T>,
  counts: Input<Integer>,
  options: DecodeOptions<NoInfer<T>>,
): CountedArray<T> {
  return run([values, counts], 'runLengthDecode', options, ['out', 'capacity'], (call) => {
    const read = { values: readInput(call, 'values', values), counts: readInput(call, 'counts', counts, INTEGERS) };
    const extent = sharedExtent(call, read);
    const { out } = call.options;
    const capacity = capacityOf(call, call.options.capacity, { out });
    const result = arrayResult(call, values.type, out, countedPlan({ capacity }, { values, counts }));
    const expansion = layOutWithin(call, within(read.counts, extent), capacity);
    const store = wgsl`${bindArray(result.items, 'output')}[position] = ${read.values.item(wgsl`range`)};`;
    const { count } = expand(call, 'decodeRuns', expansion, capacity, store, {
      overwrites: [result.items],
    });
    return result.finish(count) as CountedArray<T>;
  });
}
