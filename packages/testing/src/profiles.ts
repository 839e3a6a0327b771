import type { ContextOptions } from '@gridlaunch/launch-core';

/** The ways in which one adapter is opened, so that it stands in for weaker devices too. */
export const PROFILES = {
  /** All the adapter's limits and useful features. */
  native: {},
  /** WebGPU's default limits, and no subgroups. */
  portable: { features: [], limits: {} },
  /** Compatibility mode's default limits, such as 128 threads, and no subgroups. */
  compatibility: { adapter: { featureLevel: 'compatibility' }, features: [], limits: {} },
  /** WebGPU's default limits, with subgroups where there are any. Cases get it as a device that another has made. */
  borrowed: { limits: {} },
} as const satisfies Record<string, ContextOptions>;

export type ProfileName = keyof typeof PROFILES;
