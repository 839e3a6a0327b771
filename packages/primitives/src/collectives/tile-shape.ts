import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { unsupported } from '../common/checks.ts';
import { traitsOf } from '../tuning/device.ts';
import type { TileShape } from '../tuning/policies.ts';

/** For the look-back's flags, and small variables. */
const SPARE_BYTES = 512;

/**
 * Shrinks a shape that is meant for 4-byte values until it suits `type` and fits the device. A thread holds `heldBytes`
 * for each item. It needs `otherBytes` of workgroup memory beside the scan's, which by default are its quads' totals.
 */
export function fitTile(
  call: Call,
  wanted: TileShape,
  type: DataType,
  heldBytes = type.stride,
  otherBytes = (quads: number): number => (type.stride * quads * 33) / 32,
): TileShape {
  const { maxThreads, workgroupBytes } = traitsOf(call.context);
  let threads = Math.min(wanted.threads, maxThreads);
  // The same bytes for each thread keep the same use of registers.
  let quads = Math.max(1, Math.floor((wanted.quads * 4) / Math.max(4, heldBytes)));
  const bytes = (): number => threads * otherBytes(quads) + (1.5 * threads + 2) * type.stride + SPARE_BYTES;
  while (bytes() > workgroupBytes) {
    if (quads > 1) quads--;
    else if (threads > 4) threads /= 2;
    else
      unsupported(
        call,
        `items of ${type.stride} bytes do not fit in ${workgroupBytes} bytes of workgroup memory.`,
        'Use smaller items.',
      );
  }
  return { threads, quads };
}
