import type { Context } from '@gridlaunch/launch-core';
import { overrides } from './overrides.ts';

const known = new WeakMap<object, Map<string, unknown>>();

/** Makes once what depends only on the device, its tuning and `key`. There must be few keys, and no run-time value. */
export function remembered<T>(gpu: Context, key: string, make: () => T): T {
  const owner = overrides.get(gpu) ?? gpu;
  let made = known.get(owner);
  if (!made) {
    made = new Map();
    known.set(owner, made);
  }
  if (!made.has(key)) made.set(key, make());
  return made.get(key) as T;
}
