export const HATCH_CONDITION = 'gridlaunch-ignore-runtime-debug-sync';

const SYNC_LEVEL = 'the level sync of @gridlaunch/debug-levels (GRIDLAUNCH_DEBUG=sync)';

/** Each removed option, with what replaces it. The types, the plugin and the bundler plugin all follow this table. */
export const REMOVED_FLAGS = {
  debugSynchronous: SYNC_LEVEL,
  debug_synchronous: SYNC_LEVEL,
} as const;

/** The name of an option that was removed. */
export type FlagName = keyof typeof REMOVED_FLAGS;

export const FLAG_NAMES = Object.keys(REMOVED_FLAGS) as FlagName[];

/** The first sentence of what is said about a removed flag. */
export type FlagProblem<Name extends FlagName> = `${Name} was removed.`;

/** The second sentence of that message, which says what replaces the flag. */
export type FlagFix<Name extends FlagName> =
  `Use ${(typeof REMOVED_FLAGS)[Name]}, or ignore the flag with the export condition ${typeof HATCH_CONDITION}.`;

export function problemOf<Name extends FlagName>(name: Name): FlagProblem<Name> {
  return `${name} was removed.`;
}

export function fixFor<Name extends FlagName>(name: Name): FlagFix<Name> {
  return `Use ${REMOVED_FLAGS[name]}, or ignore the flag with the export condition ${HATCH_CONDITION}.`;
}
