// A writer says where the items of a destination are stored. An array has one place, and a view may have several.
import type { DeviceArray, DeviceScalar, Fragment } from '@gridlaunch/launch-core';
import { type Call, type DeviceData, overlapOf, type Precondition } from '@gridlaunch/launch-core/abi';
import type { Extent } from '../common/extent.ts';
import type { Reader } from './reader.ts';

/** Where one part of each item is stored. */
export interface Place {
  readonly array: DeviceArray;
  /** The names of the fields that lead from the item to the part. There are none if it is the whole item. */
  readonly fields: readonly string[];
  /** An expression for where in the array the item `index` is. The default is that index. */
  readonly position?: ((index: Fragment) => Fragment) | undefined;
  /** Whether it is known to share no byte with `other`, although their arrays overlap. */
  avoids?(other: Place): boolean;
}

/** Writes to a destination. Its extent is the destination's own. */
export interface Writer extends Extent {
  readonly places: readonly Place[];
  /** The scalars that receive a result's count. A counted destination with none keeps the count that it has. */
  readonly counts: readonly DeviceScalar[];
  /** Stores the reader's items from index 0 on. The reader may read each place in step, and in no other way. */
  write(call: Call, items: Reader, preconditions?: readonly Precondition[]): void;
}

export function overlaps(a: DeviceData, b: DeviceData): boolean {
  return overlapOf(a, b) !== 'none';
}

export function collide(a: Place, b: Place): boolean {
  return overlaps(a.array, b.array) && !a.avoids?.(b) && !b.avoids?.(a);
}
