import type { Context, ContextOptions, DataType, DeviceArray, GridlaunchError } from '@gridlaunch/launch-core';
import type { ProfileName } from './profiles.ts';

/** What a case is given. */
export interface CaseContext {
  /** Shared between cases. It poisons every algorithm's scratch and results before they are used. */
  readonly gpu: Context;
  /** False on a software adapter, where large inputs would take too long. */
  readonly isHardware: boolean;
  /** What has reached `onError`. A case that expects such errors takes them out; any that remain fail it. */
  readonly reported: GridlaunchError[];
  /** Another context on the same device, without poisoning. It is disposed when the case ends. */
  open(options?: ContextOptions): Promise<Context>;
  /** A context on a new device of the same profile. It is disposed when the case ends. */
  openDevice(options?: ContextOptions): Promise<Context>;
  /** An array whose every word is `POISON`. */
  poisoned<T extends DataType>(type: T, length: number): DeviceArray<T>;
}

/** One test that needs a GPU. It passes unless `run` throws. */
export interface Case {
  readonly name: string;
  /** Device features without which the case is skipped, and reported as skipped. */
  readonly needs?: readonly string[];
  /** The default is all of them. */
  readonly profiles?: readonly ProfileName[];
  run(context: CaseContext): unknown;
}

/** Makes the default export of a module of cases, from an object that maps names to bodies. */
export function cases(bodies: Readonly<Record<string, Case['run'] | Omit<Case, 'name'>>>): Case[] {
  return Object.entries(bodies).map(([name, body]) =>
    typeof body === 'function' ? { name, run: body } : { name, ...body },
  );
}

export function runsIn(profile: ProfileName, { profiles }: Case): boolean {
  return profiles?.includes(profile) ?? true;
}
