import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { type FittedTile, fitInOrder, fitTile } from '../collectives/tile-shape.ts';
import type { Monoid } from '../operators/monoid.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { ReducePolicy } from '../tuning/policies.ts';

const POLICY: ReducePolicy = { threads: 256, quads: 4, maxWorkgroups: 1024 };

export function reducePolicy(call: Call, { type, commutative }: Monoid, item: DataType): ReducePolicy & FittedTile {
  const wanted = { ...POLICY, ...tuningOf(call.context).reduce };
  // In any order, a thread holds its items and only one value, and it passes no totals of quads through memory.
  const heldBytes = Math.min(type.stride, item.stride);
  const shape = commutative ? fitTile(call, wanted, type, heldBytes, () => 0) : fitInOrder(call, wanted, type, item);
  return { ...wanted, ...shape };
}
