// What the algorithms assume, in the forms that the launch ABI gives for it. `name` is the caller's for the input.
import type { CountedArray, DeviceFn, Fragment } from '@gridlaunch/launch-core';
import type { Items, Precondition } from '@gridlaunch/launch-core/abi';
import type { Stored } from '../common/types.ts';
import { ownCountsOf } from './input.ts';

export function assumeSorted(inputs: Readonly<Record<string, Items>>, less: DeviceFn): Precondition[] {
  return Object.entries(inputs).map(([name, items]) => ({ kind: 'sorted', operands: { name, items, less } }));
}

/** Ranges of items. There are as many as `begin` has items. */
export type Ranges = { readonly begin: Items } & ({ readonly end: Items } | { readonly lengths: Items });

export function assumeRanges(name: string, ranges: Ranges, length: Fragment, disjoint: boolean): Precondition[] {
  return [{ kind: 'ranges', operands: { name, ...ranges, length, disjoint } }];
}

/**
 * Assumes that a counted array's count fits its capacity. Launches add this by themselves for each counted array that
 * they are given.
 */
export function assumeFits(array: Stored): Precondition[] {
  const { capacity } = array as CountedArray;
  return (ownCountsOf(array) ?? []).map((count) => ({ kind: 'counted', operands: { count, capacity } }));
}
