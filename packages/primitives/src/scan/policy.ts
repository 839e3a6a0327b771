import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { LookBackPolicy } from '../collectives/look-back.wgsl.ts';
import type { TileShape } from '../collectives/tile.wgsl.ts';
import { fitTile } from '../collectives/tile-shape.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';

export interface ScanPolicy extends TileShape, LookBackPolicy {}

const USUAL: ScanPolicy = { threads: 256, quads: 8, window: 64, spins: 256 };
/** Half as many look-backs, where there are tiles enough to fill a large GPU, and registers to hold them. */
const LARGE: ScanPolicy = { ...USUAL, quads: 16 };

export function scanPolicy(call: Call, type: DataType, length: number): ScanPolicy {
  const isLarge = length >= 2 ** 25 && traitsOf(call.context).workgroupBytes >= 48 << 10;
  const wanted = { ...(isLarge ? LARGE : USUAL), ...tuningOf(call.context).scan };
  return { ...wanted, ...fitTile(call, wanted, type) };
}

/** Wider values make each look-back dearer, so their tiles shrink less. */
const WIDE: ScanPolicy = { ...USUAL, quads: 12 };

/** For a scan of `value` whose threads also hold each `item` until it is stored. */
export function selectPolicy(call: Call, value: DataType, item: DataType): ScanPolicy {
  const wanted = { ...(value.stride > 4 ? WIDE : USUAL), ...tuningOf(call.context).select };
  return { ...wanted, ...fitTile(call, wanted, value, Math.max(value.stride, item.stride / 2)) };
}
