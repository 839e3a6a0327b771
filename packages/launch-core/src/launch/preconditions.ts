import type { Call, Precondition } from '../api/call.ts';
import type { CountedArray } from '../api/objects.ts';
import { u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import type { ActiveCall } from './runtime.ts';

function fitsCapacity({ runtime }: ActiveCall, value: unknown): Precondition[] {
  if (brandOf(value) !== 'counted') return [];
  const { live, disposed, home, capacity } = value as CountedArray;
  // Unusable arrays are skipped, since the launch will refuse them. So is a part of a counted array, whose count may
  // rightly pass its capacity.
  if (!live || live.isDerived || disposed || home !== runtime.device) return [];
  const count = runtime.makeData(
    'scalar',
    u32,
    live.sources.map(({ region }) => region),
  );
  return [{ kind: 'counted', operands: { count, capacity } }];
}

export function checksPreconditions({ runtime }: ActiveCall): boolean {
  return runtime.plugins.some((plugin) => plugin.onPrecondition);
}

/** Shows plugins what was declared, and that each counted array among `values` is assumed to fit its capacity. */
export function offerPreconditions(
  call: ActiveCall,
  declared: readonly Precondition[],
  values: readonly unknown[],
): void {
  const all = [...values.flatMap((value) => fitsCapacity(call, value)), ...declared];
  for (const plugin of call.runtime.plugins)
    for (const each of all) plugin.onPrecondition?.(call as ActiveCall & Call, each);
}
