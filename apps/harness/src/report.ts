// What `--json` prints. People store these, so a field keeps its name and meaning for as long as `version` stays.
import type { Context } from '@gridlaunch/launch-core';

const REPORT_FORMAT = { format: 'gridlaunch-report', version: 1 } as const;

export interface AdapterSummary {
  readonly vendor: string;
  readonly architecture: string;
  readonly device: string;
  readonly description: string;
  readonly software: boolean;
}

export interface Report extends Readonly<typeof REPORT_FORMAT> {
  readonly command: string;
  readonly date: string;
  readonly ok: boolean;
  /** Null if none could be opened. */
  readonly adapter: AdapterSummary | null;
  /** Null if the command could not finish. */
  readonly result: unknown;
  /** Why the command could not finish. */
  readonly error: string | null;
}

/** The report of a command that has not finished. */
export function newReport(command: string): Report {
  const date = new Date().toISOString();
  return { ...REPORT_FORMAT, command, date, ok: false, adapter: null, result: null, error: null };
}

export function adapterOf({ device: { adapterInfo } }: Context): AdapterSummary {
  const { vendor, architecture, device, description, isFallbackAdapter } = adapterInfo;
  return { vendor, architecture, device, description, software: isFallbackAdapter };
}

export function adapterLine({ vendor, device, description, software }: AdapterSummary): string {
  return `Adapter: ${[vendor, device, description].filter(Boolean).join(', ')}${software ? ' (software: slow, and no guide to speed)' : ''}`;
}
