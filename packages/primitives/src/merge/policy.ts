import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { unsupported } from '../common/checks.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { ExchangeShape } from '../tuning/policies.ts';

const POLICY: ExchangeShape = { threads: 256, items: 11 };

/** A segmented sort's tiles, which also hold fences. */
const FENCED: ExchangeShape = { threads: 256, items: 9 };

/** The shape for a short sort. It is large, so that one tile holds the whole input where there is the memory. */
const SHORT: ExchangeShape = { threads: 512, items: 9 };

/** For a merge's splits, and small variables. */
const SPARE_BYTES = 512;

/** Shrinks a shape until it fits the device. `tracked` says that each key's origin is kept beside it. */
function fitted(call: Call, wanted: ExchangeShape, key: DataType, tracked: boolean, threadBytes = 0): ExchangeShape {
  const { maxThreads, workgroupBytes } = traitsOf(call.context);
  const slotBytes = Math.max(4, key.stride) + (tracked ? 4 : 0);
  let threads = Math.min(wanted.threads, maxThreads);
  let { items } = wanted;
  while ((threads * items + 1) * slotBytes + threads * threadBytes + SPARE_BYTES > workgroupBytes) {
    if (items > 1) items = (items - 2) | 1;
    else if (threads > 4) threads /= 2;
    else
      unsupported(
        call,
        `keys of ${key.stride} bytes do not fit in ${workgroupBytes} bytes of workgroup memory.`,
        'Use smaller keys.',
      );
  }
  return { threads, items };
}

/** The shape of a merge sort. Fences need `fenceBytes` of workgroup memory for each thread. */
export function mergePolicy(call: Call, key: DataType, tracked: boolean, fenceBytes = 0, fullBytes = 4): ExchangeShape {
  const { threads, items } = { ...(fenceBytes > 0 ? FENCED : POLICY), ...tuningOf(call.context).merge };
  // Keys of more than `fullBytes` get fewer items for each thread, so that it uses as many registers.
  const wanted = { threads, items: key.stride > fullBytes ? Math.floor((items * 4) / key.stride) | 1 : items };
  return fitted(call, wanted, key, tracked, fenceBytes);
}

/** The shape of a single merge, which has the registers for a full tile of wider keys if they move alone. */
export function loneMergePolicy(call: Call, key: DataType, tracked: boolean): ExchangeShape {
  return mergePolicy(call, key, tracked, 0, tracked ? 4 : 8);
}

/** The shape for a sort by one workgroup, which has a whole core's registers to itself. */
export function shortSortPolicy(call: Call, key: DataType, tracked: boolean): ExchangeShape {
  return fitted(call, { ...SHORT, ...tuningOf(call.context).merge }, key, tracked);
}
