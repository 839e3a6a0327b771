import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { unsupported } from '../common/checks.ts';
import { traitsOf } from '../tuning/device.ts';
import type { TileShape } from './tile.wgsl.ts';

/** Shrinks a shape that is meant for 4-byte values until it suits `type` and fits the device. A thread holds `heldBytes` for each item. */
export function fitTile(call: Call, wanted: TileShape, type: DataType, heldBytes = type.stride): TileShape {
  const { maxThreads, workgroupBytes } = traitsOf(call.context);
  let threads = Math.min(wanted.threads, maxThreads);
  // The same bytes for each thread keep the same use of registers.
  let quads = Math.max(1, Math.floor((wanted.quads * 4) / Math.max(4, heldBytes)));
  const bytes = (): number => type.stride * threads * ((quads * 33) / 32 + 1.5) + 256;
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
