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
