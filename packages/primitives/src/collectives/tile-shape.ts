import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { unsupported } from '../common/checks.ts';
import { traitsOf } from '../tuning/device.ts';
import type { TileShape } from '../tuning/policies.ts';

/** The workgroup memory that is set aside for the look-back's flags and for small variables. */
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
  // Wider items get fewer quads, so that a thread holds as many bytes and uses as many registers.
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

/** A shape with the name of the loader that it was fitted for. The default is `striped`. */
export interface FittedTile extends TileShape {
  readonly loader?: 'striped' | 'blocked' | undefined;
}

/**
 * Fits a shape for folding items in order, and picks its loader. Values that are much wider than their items would fill
 * the registers and the workgroup's memory, so each thread then takes a block of items, and keeps only one value. Small
 * workgroups have fewer such values to scan.
 */
export function fitInOrder(
  call: Call,
  wanted: TileShape,
  value: DataType,
  item: DataType,
  heldBytes = value.stride,
): FittedTile {
  if (value.stride <= Math.max(16, 4 * item.stride)) return fitTile(call, wanted, value, heldBytes);
  const quads = Math.min(wanted.quads, 4, traitsOf(call.context).unrolledQuads);
  return {
    ...fitTile(call, { threads: Math.min(wanted.threads, 64), quads }, value, item.stride / 2, () => 0),
    loader: 'blocked',
  };
}
