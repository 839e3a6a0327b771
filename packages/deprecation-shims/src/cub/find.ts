import type { U32 } from '@gridlaunch/launch-core';
import {
  type Comparison,
  findIf,
  type Input,
  lowerBound,
  type MoveOptions,
  type ResultFor,
  upperBound,
} from '@gridlaunch/primitives';
import { withFlag } from './with-flag.ts';

function lowerBoundBy<Needles extends Input>(
  sorted: Input<NoInfer<Needles['type']>>,
  needles: Needles,
  less: NoInfer<Comparison<Needles['type']>>,
  options?: NoInfer<MoveOptions<Needles, U32>>,
): ResultFor<Needles, U32> {
  return lowerBound(sorted, needles, less, options);
}

function upperBoundBy<Needles extends Input>(
  sorted: Input<NoInfer<Needles['type']>>,
  needles: Needles,
  less: NoInfer<Comparison<Needles['type']>>,
  options?: NoInfer<MoveOptions<Needles, U32>>,
): ResultFor<Needles, U32> {
  return upperBound(sorted, needles, less, options);
}

/** CUB's names for searching. */
export const DeviceFind = {
  FindIf: withFlag('DeviceFind.FindIf', findIf),
  LowerBound: withFlag('DeviceFind.LowerBound', lowerBoundBy),
  UpperBound: withFlag('DeviceFind.UpperBound', upperBoundBy),
};
