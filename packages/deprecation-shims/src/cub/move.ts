import type { DeviceFn, Fragment } from '@gridlaunch/launch-core';
import {
  adjacentDifference,
  batchedCopy,
  fill,
  forEach,
  type Input,
  type MoveOptions,
  type ResultFor,
  transform,
} from '@gridlaunch/primitives';
import { IN_PLACE, withFlag } from './with-flag.ts';

function subtractLeft<I extends Input>(
  input: I,
  operator: string | Fragment | DeviceFn<Readonly<Record<string, I['type']>>, I['type']>,
  options?: NoInfer<MoveOptions<I, I['type']>>,
): ResultFor<I, I['type']> {
  return adjacentDifference(input, operator, options);
}

/** CUB's names for the differences between neighbours. As in CUB, `SubtractLeft` works in place. */
export const DeviceAdjacentDifference = {
  SubtractLeft: withFlag('DeviceAdjacentDifference.SubtractLeft', subtractLeft, IN_PLACE),
  SubtractLeftCopy: withFlag('DeviceAdjacentDifference.SubtractLeftCopy', subtractLeft),
};

/** CUB's names for converting and filling items. */
export const DeviceTransform = {
  Transform: withFlag('DeviceTransform.Transform', transform),
  Fill: withFlag('DeviceTransform.Fill', fill),
};

/** CUB's names for running code for each item. */
export const DeviceFor = {
  ForEach: withFlag('DeviceFor.ForEach', forEach),
};

/** CUB's names for copying many ranges at once. */
export const DeviceCopy = {
  Batched: withFlag('DeviceCopy.Batched', batchedCopy),
};

/** CUB's name for copying many ranges at once. The ranges count items, so they count bytes only in an array of `u8`. */
export const DeviceMemcpy = {
  Batched: withFlag('DeviceMemcpy.Batched', batchedCopy),
};
