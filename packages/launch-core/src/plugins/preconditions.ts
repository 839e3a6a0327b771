import type { CallState } from '../launch/call.ts';
import type { CountedArray } from '../memory/counted-array.ts';
import { DeviceScalar } from '../memory/device-scalar.ts';
import type { Region } from '../memory/region.ts';
import { u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import type { Precondition } from './plugin.ts';

function fitsCapacity({ runtime }: CallState, value: unknown): Precondition[] {
  const array = value as CountedArray;
  // An array that cannot be used is the launch's to refuse.
  if (brandOf(value) !== 'counted' || array.disposed || array.runtime !== runtime) return [];
  const count = new DeviceScalar(runtime, u32, [array.countRegion as Region]);
  return [{ kind: 'counted', operands: { count, capacity: array.capacity } }];
}

export function checksPreconditions({ runtime }: CallState): boolean {
  return runtime.plugins.some((plugin) => plugin.onPrecondition);
}

/** Shows plugins what was declared, and that each counted array among `values` is assumed to fit its capacity. */
export function offerPreconditions(
  call: CallState,
  declared: readonly Precondition[],
  values: readonly unknown[],
): void {
  const all = [...values.flatMap((value) => fitsCapacity(call, value)), ...declared];
  for (const plugin of call.runtime.plugins) for (const each of all) plugin.onPrecondition?.(call, each);
}
