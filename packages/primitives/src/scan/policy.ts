import { type DataType, u32 } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { STRIP_LANES } from '../collectives/loaders.wgsl.ts';
import { type FittedTile, fitInOrder, fitTile } from '../collectives/tile-shape.ts';
import type { Reader } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { ScanPolicy } from '../tuning/policies.ts';

const USUAL: ScanPolicy = { threads: 256, quads: 8, window: 16, spins: 256 };
/** Tiles of twice the size need half as many look-backs. */
const LARGE: ScanPolicy = { threads: 256, quads: 16, window: 16, spins: 256 };
/** A thread takes half as many values of two words, so twice the threads keep the tile's length. */
const TWO_WORDS: ScanPolicy = { threads: 512, quads: 8, window: 16, spins: 256 };

function onLargeGpu({ context }: Call): boolean {
  return traitsOf(context).isLarge;
}

/**
 * Whether the GPU is a large one, which has the registers for large tiles, and the input has enough such tiles to fill
 * it.
 */
export function isLarge(call: Call, length: number): boolean {
  return length >= 2 ** 25 && onLargeGpu(call);
}

export function scanPolicy(call: Call, value: DataType, items: Reader): ScanPolicy & FittedTile {
  const usual = isLarge(call, items.capacity) ? LARGE : value.stride === 8 && onLargeGpu(call) ? TWO_WORDS : USUAL;
  const wanted = { ...usual, ...tuningOf(call.context).scan };
  return { ...wanted, ...fitInOrder(call, wanted, value, items.type) };
}

/** Wider values make each look-back dearer, so their tiles shrink less. */
const WIDE: ScanPolicy = { threads: 256, quads: 12, window: 16, spins: 256 };

/** For a scan of `value` whose threads also hold each `item` until it is stored. */
export function selectPolicy(call: Call, value: DataType, item: DataType): ScanPolicy & FittedTile {
  const wanted = { ...(value.stride > 4 ? WIDE : USUAL), ...tuningOf(call.context).select };
  return { ...wanted, ...fitInOrder(call, wanted, value, item, Math.max(value.stride, item.stride / 2)) };
}

const KEEPING_SOME: ScanPolicy = { threads: 256, quads: 7, window: 16, spins: 256 };
const KEEPING_ALL: ScanPolicy = { threads: 256, quads: 6, window: 16, spins: 256 };
/**
 * The policy for an input whose tiles all run at once. They find no running total to stop at, so one window spans them
 * all.
 */
const ALL_AT_ONCE: ScanPolicy = { threads: 512, quads: 4, window: 128, spins: 256 };

function wantedForMarks(call: Call, length: number, keepsAll: boolean): ScanPolicy {
  if (length <= 2 ** 20 && onLargeGpu(call)) return ALL_AT_ONCE;
  if (!keepsAll) return KEEPING_SOME;
  return isLarge(call, length) ? USUAL : KEEPING_ALL;
}

/** The workgroup memory that each thread needs beside the scan's: a word of marks, and a strip's marks and count. */
const MARK_BYTES = 12;

/** For a scan of marks whose threads hold each item until it is stored. */
export function marksPolicy(call: Call, { type, capacity }: Reader, keepsAll: boolean): ScanPolicy {
  const wanted = { ...wantedForMarks(call, capacity, keepsAll), ...tuningOf(call.context).select };
  const { threads, quads } = fitTile(call, wanted, u32, type.stride / 2, () => MARK_BYTES);
  return {
    ...wanted,
    threads,
    quads: Math.min(quads, STRIP_LANES / 4, threads / 4, traitsOf(call.context).unrolledQuads),
  };
}
