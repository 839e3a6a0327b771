import { GridlaunchError } from '@gridlaunch/launch-core';
import { describe, type LaunchRecord } from '@gridlaunch/launch-core/abi';
import { isNode } from '../node-process.ts';

/** What a line of the log is about, as data. */
export interface LogEntry {
  /** `finish` follows a `launch` where launches are synchronised. A `notice` tells what debugging could not do. */
  readonly kind: 'launch' | 'finish' | 'printf' | 'notice';
  readonly launch?: LaunchRecord | undefined;
  /** For `finish`: the time on the GPU, if the device can tell it. */
  readonly milliseconds?: number | undefined;
}

/** A function that receives each line of the log. Pass it to `setLogSink`. */
export type LogSink = (line: string, entry: LogEntry) => void;

// The sink is kept under a global symbol, since it may be set through another copy of this package than the one that
// logs.
const SINK = Symbol.for('gridlaunch.debug.sink');
const holder = globalThis as { [SINK]?: LogSink | undefined };

const noticed = new Set<string>();

/** Sends the log and `printf` to `sink`. `undefined` restores the default: standard error, or the browser's console. */
export function setLogSink(sink: LogSink | undefined): void {
  if (sink !== undefined && typeof sink !== 'function') {
    const problem = `the sink is ${describe(sink)}.`;
    throw new GridlaunchError({ name: 'setLogSink' }, 'invalid-argument', problem, 'Pass a function, or undefined.');
  }
  holder[SINK] = sink;
}

export function write(line: string, entry: LogEntry): void {
  const sink = holder[SINK];
  if (sink) sink(line, entry);
  else console[isNode ? 'error' : 'log']('%s', line);
}

export function notice(text: string, launch?: LaunchRecord): void {
  write(`gridlaunch: ${text}`, { kind: 'notice', launch });
}

export function noticeOnce(text: string): void {
  if (noticed.has(text)) return;
  noticed.add(text);
  notice(text);
}
