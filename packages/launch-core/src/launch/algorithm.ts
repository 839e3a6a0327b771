// What an algorithm needs from launch-core besides kernels.
import type { Call } from '../api/call.ts';
import type { Context, CountedArray, DeviceData, DeviceScalar } from '../api/objects.ts';
import type { CallOptions } from '../api/streams.ts';
import { cutsOf } from '../device/cuts.ts';
import type { LiveCount } from '../device/stored.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { u32 } from '../types/scalars.ts';
import { type Brand, brandOf } from '../util/brand.ts';
import { runPublic } from './call.ts';
import { runtimeOf } from './runtime.ts';

/** Which of gridlaunch's objects `value` is, if any. Unlike `instanceof`, it works across copies of the package. */
export const kindOf: (value: unknown) => Brand | undefined = brandOf;

/**
 * Runs `body` as the public call `name`: plugins see it, unknown options are refused, and its errors carry its name
 * and label. If `body` throws, nothing is enqueued. `source` is the main input, or the context if there is none.
 */
export function runCall<O extends CallOptions, R>(
  source: Context | DeviceData,
  name: string,
  options: O | undefined,
  ownOptions: readonly (keyof O & string)[],
  body: (call: Call<O>) => R,
): R {
  const brand = brandOf(source);
  if (brand !== 'array' && brand !== 'counted' && brand !== 'scalar' && brand !== 'context') {
    const site = { name, label: typeof options?.label === 'string' ? options.label : undefined };
    invalid(
      site,
      `the input is ${describe(source)}.`,
      'Pass a DeviceArray, which gpu.upload makes, or a CountedArray.',
    );
  }
  return runPublic(source, name, options, ownOptions, body);
}

/** `aligned` means that each shared byte belongs to the item of the same index in both, as for work in place. */
export type Overlap = 'none' | 'aligned' | 'shifted';

/** How the items of two arrays or scalars share storage. */
export function overlapOf(a: DeviceData, b: DeviceData): Overlap {
  let overlap: Overlap = 'none';
  for (const [indexA, first] of a.regions.entries()) {
    for (const [indexB, second] of b.regions.entries()) {
      if (!first.overlaps(second)) continue;
      if (indexA !== indexB || first.start !== second.start || first.stride !== second.stride) return 'shifted';
      overlap = 'aligned';
    }
  }
  return overlap;
}

/**
 * The ascending indices at which to cut an array, so that a kernel can take each part. There are none if it can take
 * the whole.
 */
export function bindingCuts(data: DeviceData): readonly number[] {
  return cutsOf(data);
}

/** Whether the code is running within `gpu.prepare`, where a `dispose` must leave the caller's objects as they are. */
export function isPreparing(gpu: Context): boolean {
  return runtimeOf(gpu).ambient.preparing !== undefined;
}

/**
 * The scalars that a counted array's count comes from. For a part of such an array they are not the count itself, which
 * `isDerived` from them. Unlike its `count`, this launches nothing. Call it within an algorithm, which frees them.
 */
export function countSourcesOf(array: CountedArray): { scalars: DeviceScalar[]; isDerived: boolean } {
  const { sources, isDerived } = array.live as LiveCount;
  if (!isDerived) return { scalars: [array.count], isDerived };
  const runtime = runtimeOf(array);
  return { scalars: sources.map(({ region }) => runtime.makeData('scalar', u32, [region]) as DeviceScalar), isDerived };
}
