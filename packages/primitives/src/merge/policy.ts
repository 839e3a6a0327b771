import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { ExchangeShape } from '../collectives/exchange.wgsl.ts';
import { unsupported } from '../common/checks.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';

const POLICY: ExchangeShape = { threads: 256, items: 11 };

/** `tracked` says that each key's origin is kept beside it. */
export function mergePolicy(call: Call, key: DataType, tracked: boolean): ExchangeShape {
  const { maxThreads, workgroupBytes } = traitsOf(call.context);
  const wanted = { ...POLICY, ...tuningOf(call.context).merge };
  const keyBytes = Math.max(4, key.stride);
  let threads = Math.min(wanted.threads, maxThreads);
  let items = keyBytes > 4 ? Math.floor((wanted.items * 4) / keyBytes) | 1 : wanted.items;
  while ((threads * items + 1) * (keyBytes + (tracked ? 4 : 0)) + 256 > workgroupBytes) {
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
