// What an algorithm needs from launch-core besides kernels.
import type { Context } from '../context/context.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import type { DeviceData } from '../memory/device-data.ts';
import { intersects } from '../memory/region.ts';
import { type Brand, brandOf } from '../util/brand.ts';
import { type Call, type CallOptions, runPublic } from './call.ts';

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
  if (!/^(context|array|counted|scalar)$/.test(brandOf(source) ?? '')) {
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
      if (first.allocation !== second.allocation || !intersects(first, second)) continue;
      if (indexA !== indexB || first.start !== second.start || first.stride !== second.stride) return 'shifted';
      overlap = 'aligned';
    }
  }
  return overlap;
}

/** Gives a result of several parts one `dispose`, which is not among its enumerable keys. */
export function compound<Parts extends Record<string, DeviceData> | DeviceData[]>(
  parts: Parts,
): Readonly<Parts> & Disposable & { dispose(): void } {
  const value = (): void => {
    for (const part of Object.values(parts)) part.dispose();
  };
  return Object.defineProperties(Array.isArray(parts) ? [...parts] : { ...parts }, {
    dispose: { value },
    [Symbol.dispose]: { value },
  }) as never;
}
