import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { fitTile } from '../collectives/tile-shape.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { ReducePolicy } from '../tuning/policies.ts';

const POLICY: ReducePolicy = { threads: 256, quads: 4, maxWorkgroups: 1024 };

export function reducePolicy(call: Call, type: DataType): ReducePolicy {
  const wanted = { ...POLICY, ...tuningOf(call.context).reduce };
  return { ...wanted, ...fitTile(call, wanted, type) };
}
