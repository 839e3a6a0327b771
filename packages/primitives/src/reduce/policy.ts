import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { type FittedTile, fitInOrder, fitTile } from '../collectives/tile-shape.ts';
import type { Fold } from '../operators/monoid.ts';
import { traitsOf } from '../tuning/device.ts';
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

/**
 * The method for an operator that commutes. A thread holds its items and one value, and passes no totals of quads
 * through memory.
 */
export const inAnyOrder: ReduceMethod = (call, { monoid: { type }, ownItems }, item) => {
  // Values of several words get fewer workgroups, since combining the threads' totals at the end costs more for them.
  // Where a thread adds up its own items more cheaply than values, it takes more of them, if it has the registers.
  const quads = ownItems && traitsOf(call.context).isLarge ? 8 : POLICY.quads;
  const usual = type.stride > 8 ? { ...POLICY, quads, maxWorkgroups: 512 } : POLICY;
  const wanted = { ...usual, ...tuningOf(call.context).reduce };
  return {
    ...wanted,
    ...fitTile(call, wanted, type, Math.min(type.stride, item.stride), () => 0),
    share: shareInAnyOrder,
  };
};

/** The method for any operator. It keeps the items' order unless the operator commutes. */
export const inOrderIfNeeded: ReduceMethod = (call, fold, item) => {
  if (fold.monoid.commutative) return inAnyOrder(call, fold, item);
  const wanted = { ...POLICY, ...tuningOf(call.context).reduce };
  return { ...wanted, ...fitInOrder(call, wanted, fold.monoid.type, item), share: shareInOrder };
};
