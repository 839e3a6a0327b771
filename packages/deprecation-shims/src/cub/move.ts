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

/** As in CUB, `SubtractLeft` works in place. */
export const DeviceAdjacentDifference = {
  SubtractLeft: withFlag('DeviceAdjacentDifference.SubtractLeft', subtractLeft, IN_PLACE),
  SubtractLeftCopy: withFlag('DeviceAdjacentDifference.SubtractLeftCopy', subtractLeft),
};

export const DeviceTransform = {
  Transform: withFlag('DeviceTransform.Transform', transform),
  Fill: withFlag('DeviceTransform.Fill', fill),
};

export const DeviceFor = {
  ForEach: withFlag('DeviceFor.ForEach', forEach),
};

export const DeviceCopy = {
  Batched: withFlag('DeviceCopy.Batched', batchedCopy),
};

/** Its ranges count items, so bytes only in an array of `u8`. */
export const DeviceMemcpy = {
  Batched: withFlag('DeviceMemcpy.Batched', batchedCopy),
};
