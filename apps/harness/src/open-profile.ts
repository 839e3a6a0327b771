import { type Context, type ContextOptions, createContext } from '@gridlaunch/launch-core';
import { PROFILES, type ProfileName } from '@gridlaunch/testing';

/** Timestamps change no kernel, so `timed` adds them to a profile that has no features. */
export function openProfile(
  name: ProfileName = 'native',
  onError: ContextOptions['onError'] = undefined,
  timed = true,
): Promise<Context> {
  const profile: ContextOptions = PROFILES[name];
  return createContext({ ...profile, ...(timed && profile.features && { features: ['timestamp-query'] }), onError });
}

/**
 * Opens a context with the limits of `like` that algorithms depend on, but with at most `workgroupBytes` of workgroup
 * memory.
 */
export function openCapped(like: Context, workgroupBytes: number): Promise<Context> {
  const { maxBufferSize, maxStorageBufferBindingSize, maxComputeInvocationsPerWorkgroup, maxComputeWorkgroupSizeX } =
    like.limits;
  const maxComputeWorkgroupStorageSize = Math.min(workgroupBytes, like.limits.maxComputeWorkgroupStorageSize);
  const threads = { maxComputeInvocationsPerWorkgroup, maxComputeWorkgroupSizeX };
  return createContext({
    limits: { maxBufferSize, maxStorageBufferBindingSize, ...threads, maxComputeWorkgroupStorageSize },
  });
}
