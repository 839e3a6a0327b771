// Enqueues the writing of host bytes to arrays and scalars.
import { filledRegion } from '../device/filled-region.ts';
import { scatterBytes } from '../device/raw-kernels.ts';
import { checkUsage } from '../device/stored.ts';
import { writeAhead, writeInTurn } from '../device/transfers.ts';
import type { Handle } from '../errors/outcome.ts';
import type { Region } from '../memory/region.ts';
import type { DataType } from '../types/data-type.ts';
import { u8 } from '../types/scalars.ts';
import { COPY_DST, STORAGE } from '../util/usage-flags.ts';
import type { ActiveCall } from './runtime.ts';
import { LaunchStep } from './steps.ts';

/** Up to this size, a write that must wait travels with its batch's parameters. */
export const MAX_BATCHED_BYTES = 16 << 10;

/** The bytes in a buffer of their own, which lasts until the call's work has run. */
function staged(call: ActiveCall, bytes: Uint8Array): Region {
  const { device, makeData } = call.runtime;
  return makeData('array', u8, [filledRegion(call, device, u8, bytes.length, bytes)]).regions[0] as Region;
}

/** Writes a region of whole words, when its turn comes. Bytes that end in mid-word are padded with zeros. */
export function writeInOrder(call: ActiveCall, region: Region, bytes: Uint8Array): void {
  const { device } = call.runtime;
  if (bytes.length <= MAX_BATCHED_BYTES) {
    const words = new Uint32Array(Math.ceil(bytes.length / 4));
    new Uint8Array(words.buffer).set(bytes);
    call.write(region, words);
  } else if (call.sink.mode === 'submit') {
    device.limitBacklog();
    call.enqueue(writeInTurn(device, call.outcome, region, bytes));
  } else if (call.sink.mode === 'prepare') {
    call.enqueue({ outcome: call.outcome });
  } else {
    call.copy(staged(call, bytes), region);
  }
}

/** Writes items that are spaced out, or share words with others. */
function writeSpaced(call: ActiveCall, region: Region, bytes: Uint8Array, stride: number): void {
  const { device } = call.runtime;
  // The write goes in pieces, so that the source and the target each fit one binding.
  const step = Math.max(1, Math.floor(device.maxBindingSize / 2 / Math.max(region.stride, stride)));
  for (let begin = 0; begin < region.length; begin += step) {
    const piece = region.slice(begin, Math.min(region.length, begin + step));
    const source = staged(call, bytes.subarray(begin * stride, (begin + piece.length) * stride));
    call.add(new LaunchStep(scatterBytes(device, source, stride, piece)));
  }
}

/** Enqueues a write of `bytes`, whose items are `type.stride` apart. */
export function writeItems(call: ActiveCall, type: DataType, regions: readonly Region[], bytes: Uint8Array): Handle {
  const { runtime, outcome } = call;
  const isWords = ({ start, end, period, stride }: Region): boolean =>
    start % 4 === 0 && end % 4 === 0 && period === 1 && stride === type.stride;
  for (const region of regions) {
    if (isWords(region)) checkUsage(call, 'the data', region, COPY_DST, 'COPY_DST');
    else checkUsage(call, 'the data', region, STORAGE, 'STORAGE');
  }
  // A write may go straight to the device only if its call can no longer be undone or skipped.
  const mayOvertake = !call.parent && call.sink.mode === 'submit' && !call.gate && regions.length === 1;

  let first = 0;
  for (const region of regions) {
    const own = bytes.subarray(first * type.stride, (first + region.length) * type.stride);
    const { allocation, block, start, end } = region;
    first += region.length;
    const isFree = block.idle && !(block.isCell || allocation.locks || allocation.awaitsReplay || allocation.isDerived);
    if (region.length === 0) call.enqueue({ outcome });
    else if (!isWords(region)) writeSpaced(call, region, own, type.stride);
    else if (mayOvertake && isFree)
      call.enqueue(writeAhead(runtime.device, outcome, region, own.subarray(0, end - start)));
    else writeInOrder(call, region, own.subarray(0, end - start));
  }
  return outcome;
}
