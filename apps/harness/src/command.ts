import type { Context } from '@gridlaunch/launch-core';
import type { BuildName, ProfileName, Sample } from '@gridlaunch/testing';

/** A mistake in the command line. */
export class UsageError extends Error {}

/** The command line's options, checked. */
export interface Settings {
  readonly profiles: readonly ProfileName[] | undefined;
  readonly builds: readonly BuildName[] | undefined;
  readonly filter: string | undefined;
  /** The index counts from 0. */
  readonly shard: { readonly index: number; readonly count: number };
  /** How many processes run cases at once. */
  readonly jobs: number;
  readonly sample: Sample | undefined;
  readonly caseModules: readonly string[];
  readonly log2Lengths: readonly number[] | undefined;
  readonly repeats: number | undefined;
  readonly withCub: boolean;
}

/** What a command works with. `Read` names the settings that it has, since the page offers only some of them. */
export interface Session<Read extends keyof Settings = keyof Settings> {
  readonly settings: Pick<Settings, Read>;
  /** A context that was opened in the first of the chosen profiles. */
  readonly gpu: Context;
  /** Tells what is going on. It goes to standard error, so that standard output is only the result. */
  progress(line: string): void;
}

export interface Finding<Result = unknown> {
  readonly ok: boolean;
  /** What `--json` prints. Its shape is part of the report format. */
  readonly result: Result;
  /** What is printed without `--json`. */
  readonly text: string;
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
