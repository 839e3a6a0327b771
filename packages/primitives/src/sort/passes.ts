// The launches that sorts of every width of key share.
import type { Context, DataType, DeviceArray } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { type Extent, fixedExtent, groupsOf, shorter } from '../common/extent.ts';
import type { Order } from '../operators/ranks.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { zeroedScratch } from '../passes/zeroed.ts';
import { storageOf } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';
import type { SortPolicy } from '../tuning/policies.ts';
import type { DigitsCode } from './digits.wgsl.ts';
import { countDigitsCode, type DigitCount, OFFSET_THREADS, offsetDigitsCode } from './histogram.wgsl.ts';
import { passKernel } from './pass.wgsl.ts';
import { type PassKind, sortPolicy } from './policy.ts';
import { RADIX, STATUSES_AT } from './state.wgsl.ts';

/** Where keys, and their values if they have any, are stored. */
export interface Columns {
  readonly keys: DeviceArray;
  readonly values?: DeviceArray | undefined;
}

export function eachColumn({ keys, values }: Columns, change: (array: DeviceArray) => DeviceArray): Columns {
  return { keys: change(keys), values: values && change(values) };
}

/** A sort whose items and arrays are all in the types that move their bits. */
export interface SortJob {
  /** What the keys' bits mean. */
  readonly keyType: DataType;
  readonly order: Order;
  /** The keys. Their extent applies to the values too. */
  readonly keys: Reader;
  readonly values?: Reader | undefined;
  readonly out: Columns;
  /** Whether an output is also an input. */
  readonly inPlace: boolean;
  /** Whether only the values are wanted, so that nothing will read the sorted keys. */
  readonly dropsKeys: boolean;
}

/** The histogram's grid has this many threads, which fills a large GPU. */
const ALL_THREADS = 2 ** 17;

function passKindOf({ keyType, order, values }: SortJob): PassKind {
  if (keyType.size === 8) return 'wide';
  return !values && order.endBit - order.beginBit === 32 ? 'bare' : 'tagged';
}

export function policyOf(gpu: Context, job: SortJob): SortPolicy {
  // An argsort has the most scratch for its input, so a long one can least afford many statuses.
  return sortPolicy(gpu, passKindOf(job), job.dropsKeys && job.keys.capacity >= 2 ** 20);
}

function passTiles({ context }: Call, job: SortJob): Extent {
  const { threads, keys } = policyOf(context, job);
  return groupsOf(job.keys, threads * keys);
}

/** Counts the digits, in three small dispatches, and gives the state that the passes need. */
export function countDigits(call: Call, job: SortJob, digits: DigitCount): DeviceArray {
  const gpu = call.context;
  const { ranks } = digits;
  const state = zeroedScratch(call, STATUSES_AT, RADIX, passTiles(call, job));
  const shape = { threads: Math.min(512, traitsOf(gpu).maxThreads), quads: 16 / ranks.type.size };
  const grid = gridOf(
    call,
    shorter(groupsOf(ranks, 4 * shape.quads * shape.threads), fixedExtent(ALL_THREADS / shape.threads)),
    shape.threads,
  );
  launch(call, 'countDigits', grid, countDigitsCode(shape, digits, state), { itemsPerThread: 4 * shape.quads });
  const places = { workgroups: ranks.type.size, workgroupSize: OFFSET_THREADS };
  launch(call, 'offsetDigits', places, offsetDigitsCode(gpu, state));
  return state;
}

export interface Step {
  readonly step: number;
  /** What the step reads. The default is the sort's input. */
  readonly from: Columns | undefined;
  readonly to: Columns;
  readonly isLast?: boolean;
  /** Given the workgroups of a pass, how many this step needs. The default is all. */
  readonly workgroups?: (all: Extent) => Extent;
}

export function launchSteps(
  call: Call,
  job: SortJob,
  digits: DigitsCode,
  state: DeviceArray,
  steps: readonly Step[],
): void {
  const policy = policyOf(call.context, job);
  const items = {
    ...job,
    values: job.values,
    dropsKeys: job.dropsKeys && steps.some(({ isLast }) => isLast),
    digits,
    areBare: passKindOf(job) === 'bare',
  };
  const kernel = passKernel(call.context, policy, items);
  const tiles = passTiles(call, job);
  const all = policy.maxWorkgroups ? shorter(tiles, fixedExtent(policy.maxWorkgroups)) : tiles;
  const wholeGrid = gridOf(call, all, policy.threads);
  // The kernel reads a view by itself, but must still be given an array.
  const arrayOf = ({ array, type }: Reader): DeviceArray => (array ? storageOf(array) : call.scratch(type, 0));
  const input = { keys: arrayOf(items.keys), values: items.values && arrayOf(items.values) };
  for (const { step, from = input, to, isLast = false, workgroups } of steps) {
    const keys = { keysIn: from.keys, keysOut: to.keys };
    const values = to.values && { valuesIn: from.values, valuesOut: to.values };
    call.launch(
      kernel,
      workgroups ? gridOf(call, workgroups(all), policy.threads) : wholeGrid,
      { ...keys, ...values, state, step, isFirst: Number(from === input), isLast: Number(isLast) },
      { overwrites: to.values ? [to.keys, to.values] : [to.keys], itemsPerThread: policy.keys },
    );
  }
}
