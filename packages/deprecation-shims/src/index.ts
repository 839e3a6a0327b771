// Importing this module makes the removed flags fail to compile, and throw if they get past the compiler.
import { ABI_VERSION, registerPlugin } from '@gridlaunch/launch-core';
import type { CallRecord } from '@gridlaunch/launch-core/abi';
import type { Flag } from '#gridlaunch-hatch';
import { FLAG_NAMES, type FlagName } from './flags.ts';
import { meetFlag } from './meet-flag.ts';

export type { Flag } from '#gridlaunch-hatch';
export type { FlagFix, FlagName, FlagProblem } from './flags.ts';

/** What this package adds to the options of every launch and algorithm. */
export type RemovedFlags = { readonly [Name in FlagName]?: Flag<Name> | undefined };

declare module '@gridlaunch/launch-core' {
  interface CallOptions extends RemovedFlags {}
}

function onCall(call: CallRecord, options: unknown): object | undefined {
  if (typeof options !== 'object' || options === null || !FLAG_NAMES.some((name) => name in options)) return undefined;
  const others: Record<string, unknown> = {};
  // Inherited options count, as they do for the call itself.
  for (const key in options) {
    const value = (options as Record<string, unknown>)[key];
    if (!FLAG_NAMES.includes(key as FlagName)) others[key] = value;
    else if (value !== undefined) meetFlag(call, key as FlagName);
  }
  return others;
}

registerPlugin({ name: 'deprecation-shims', abiVersion: ABI_VERSION, onCall });
