import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { TileChoice } from './overrides.ts';

/** An expression of `tile`. Without a fault it is a constant, which the compiler folds away. */
export function isChosen(choice: TileChoice | undefined): Fragment {
  return choice ? wgsl`tile % ${u32(choice.every)} == ${u32(choice.offset ?? 0)}` : wgsl`false`;
}
