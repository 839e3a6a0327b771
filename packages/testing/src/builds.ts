import type { DebugLevel } from '@gridlaunch/debug-levels';

export const LEVELS = [
  'none',
  'host-assertions-only',
  'log',
  'sync',
  'host-assertions',
  'device-assertions',
] as const satisfies readonly DebugLevel[];

/** What is fixed for a whole process: each debug level, and the escape hatch of the removed flags. */
export const BUILDS = [...LEVELS, 'hatch-off', 'hatch-on'] as const;

export type BuildName = (typeof BUILDS)[number];

/** The variables that make a process that build. Those of `outer` that would disturb it are emptied. */
export function environmentOf(build: BuildName, outer: object): Record<string, string> {
  const disturbing = Object.keys(outer).filter((name) => name.startsWith('GRIDLAUNCH_DEBUG'));
  return {
    ...Object.fromEntries(disturbing.map((name) => [name, ''])),
    GRIDLAUNCH_DEBUG: build.startsWith('hatch') ? 'none' : build,
    GRIDLAUNCH_IGNORE_RUNTIME_DEBUG_SYNC: build === 'hatch-on' ? '1' : '',
  };
}
