import { GridlaunchError } from '@gridlaunch/launch-core';
import type { Site } from '@gridlaunch/launch-core/abi';
import { isHatchOpen } from '#gridlaunch-hatch';
import { type FlagName, fixFor, problemOf, REMOVED_FLAGS } from './flags.ts';

// The notice is remembered under a global symbol, so that it is given once even if a program has several copies of this
// package.
const NOTICED = Symbol.for('gridlaunch.removed-flag.noticed');
const holder = globalThis as { [NOTICED]?: boolean };

/** Throws, unless the escape hatch is open. */
export function meetFlag(site: Site, name: FlagName): void {
  if (!isHatchOpen) throw new GridlaunchError(site, 'removed-flag', problemOf(name), fixFor(name));
  if (holder[NOTICED]) return;
  holder[NOTICED] = true;
  console.warn(`gridlaunch: ${problemOf(name)} It is ignored, first in ${site.name}. Use ${REMOVED_FLAGS[name]}.`);
}
