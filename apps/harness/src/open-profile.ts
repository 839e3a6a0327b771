import { type Context, type ContextOptions, createContext } from '@gridlaunch/launch-core';
import { PROFILES, type ProfileName } from '@gridlaunch/testing';

/**
 * A context that is `timed` runs only the full kernels, and never their stand-ins. It also has timestamps in a profile
 * that has no features, since they change no kernel.
 */
export function openProfile(
  name: ProfileName = 'native',
  onError: ContextOptions['onError'] = undefined,
  timed = true,
): Promise<Context> {
  const profile: ContextOptions = PROFILES[name];
  const timing: ContextOptions = { standIns: false, ...(profile.features && { features: ['timestamp-query'] }) };
  return createContext({ ...profile, ...(timed && timing), onError });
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
    standIns: false,
    limits: { maxBufferSize, maxStorageBufferBindingSize, ...threads, maxComputeWorkgroupStorageSize },
  });
}
