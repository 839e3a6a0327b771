import type { LogEntry } from '@gridlaunch/debug-levels';
import type { Context, ContextOptions, DataType, DeviceArray, GridlaunchError } from '@gridlaunch/launch-core';
import type { BuildName } from './builds.ts';
import type { HostName } from './hosts.ts';
import type { ProfileName } from './profiles.ts';

export interface LogLine extends Omit<LogEntry, 'launch'> {
  readonly line: string;
}

/** What a case is given. */
export interface CaseContext {
  /**
   * The context that all cases share. It fills every algorithm's scratch and results with `POISON` before they are
   * used.
   */
  readonly gpu: Context;
  /** False on a software adapter, where large inputs would take too long. */
  readonly isHardware: boolean;
  /** What has reached `onError`. A case that expects such errors takes them out; any that remain fail it. */
  readonly reported: GridlaunchError[];
  /** What the debug level has logged during the case. */
  readonly log: LogLine[];
  /** Another context on the same device, without poisoning. It is disposed when the case ends. */
  open(options?: ContextOptions): Promise<Context>;
  /** A context on a new device of the same profile. It is disposed when the case ends. */
  openDevice(options?: ContextOptions): Promise<Context>;
  /** Like `gpu`, but told that a binding has at most 16 KiB and a buffer 32 KiB. It is disposed when the case ends. */
  openCramped(): Promise<Context>;
  /** An array whose every word is `POISON`. */
  poisoned<T extends DataType>(type: T, length: number): DeviceArray<T>;
}

/** One test that needs a GPU. It passes unless `run` throws. */
export interface Case {
  readonly name: string;
  /** Device features, `hardware` or `Dawn`, without which the case is skipped, and reported as skipped. */
  readonly needs?: readonly string[];
  /** The hosts that the case would crash, or that have a known fault in what it tests, each with the reason. */
  readonly skipIn?: Readonly<Partial<Record<HostName, string>>>;
  /** The profiles in which the case runs. The default is all of them. */
  readonly profiles?: readonly ProfileName[];
  /** The builds in which the case runs. The default is `none`, and in one profile `device-assertions`. */
  readonly builds?: readonly BuildName[];
  /** Whether every sample of the cases must have this one. */
  readonly inEverySample?: boolean;
  run(context: CaseContext): unknown;
}

/** Makes the default export of a module of cases, from an object that maps names to bodies. */
export function cases(bodies: Readonly<Record<string, Case['run'] | Omit<Case, 'name'>>>): Case[] {
  return Object.entries(bodies).map(([name, body]) =>
    typeof body === 'function' ? { name, run: body } : { name, ...body },
  );
}

/** A case that goes on after its device is lost. Firefox crashes at a compute pass that is begun then. */
export function losingItsDevice(run: Case['run']): Omit<Case, 'name'> {
  return { skipIn: { Firefox: 'crashes if work follows the loss of a device' }, run };
}
