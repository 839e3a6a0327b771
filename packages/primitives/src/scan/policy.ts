import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import type { LookBackPolicy } from '../collectives/look-back.wgsl.ts';
import type { TileShape } from '../collectives/tile.wgsl.ts';
import { fitTile } from '../collectives/tile-shape.ts';
import { tuningOf } from '../tuning/overrides.ts';

export interface ScanPolicy extends TileShape, LookBackPolicy {}

const POLICY: ScanPolicy = { threads: 256, quads: 8, window: 64, spins: 256 };

export function scanPolicy(call: Call, type: DataType): ScanPolicy {
  const wanted = { ...POLICY, ...tuningOf(call.context).scan };
  return { ...wanted, ...fitTile(call, wanted, type) };
}
