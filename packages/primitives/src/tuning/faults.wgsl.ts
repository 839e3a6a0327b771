import { type Fragment, u32 } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import type { TileChoice } from './overrides.ts';

/** An expression of `tile`. Without a fault it is a constant, which the compiler folds away. */
export function isChosen(choice: TileChoice | undefined): Fragment {
  return choice ? wgsl`tile % ${u32(choice.every)} == ${u32(choice.offset ?? 0)}` : wgsl`false`;
}
