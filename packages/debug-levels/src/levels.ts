interface Switches {
  readonly log?: true;
  readonly sync?: true;
  readonly hostAssertions?: true;
  readonly deviceAssertions?: true;
}

/** The levels, from the lowest to the highest. */
export const LEVELS = {
  none: {},
  'host-assertions-only': { hostAssertions: true },
  log: { log: true },
  sync: { log: true, sync: true },
  'host-assertions': { log: true, sync: true, hostAssertions: true },
  'device-assertions': { log: true, sync: true, hostAssertions: true, deviceAssertions: true },
} as const;

/** The name of a debug level, which says whether launches are logged, synchronised and checked. */
export type DebugLevel = keyof typeof LEVELS;

export function switchesOf(level: DebugLevel): Switches {
  return LEVELS[level];
}
