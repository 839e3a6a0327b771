import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { type FittedTile, fitInOrder, fitTile } from '../collectives/tile-shape.ts';
import type { Fold } from '../operators/monoid.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { ReducePolicy } from '../tuning/policies.ts';
import { type Share, shareInAnyOrder, shareInOrder } from './reduce.wgsl.ts';

const POLICY: ReducePolicy = { threads: 256, quads: 4, maxWorkgroups: 1024 };

/** Picks the tiles for a fold of items of a type, and how a workgroup takes its share of them. */
export type ReduceMethod = (
  call: Call,
  fold: Fold,
  item: DataType,
) => ReducePolicy & FittedTile & { readonly share: Share };

/** For an operator that commutes. A thread holds its items and one value, and passes no totals of quads through memory. */
export const inAnyOrder: ReduceMethod = (call, { monoid: { type }, shortcut }, item) => {
  const wanted = { ...POLICY, ...tuningOf(call.context).reduce };
  // A shortcut has a fixed cost, which takes as many items to pay off whatever their size.
  const heldBytes = shortcut ? 4 : Math.min(type.stride, item.stride);
  return { ...wanted, ...fitTile(call, wanted, type, heldBytes, () => 0), share: shareInAnyOrder };
};

/** For any operator. */
export const inOrderIfNeeded: ReduceMethod = (call, fold, item) => {
  if (fold.monoid.commutative) return inAnyOrder(call, fold, item);
  const wanted = { ...POLICY, ...tuningOf(call.context).reduce };
  return { ...wanted, ...fitInOrder(call, wanted, fold.monoid.type, item), share: shareInOrder };
};
