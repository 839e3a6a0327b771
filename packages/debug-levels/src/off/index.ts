// The package at the level `none`. Bundlers fold these constants, and drop the code that they guard.
import type { DebugLevel } from '../levels.ts';
import type { LogSink } from '../log/sink.ts';

export const level: DebugLevel = 'none';
export const logEnabled = false;
export const syncEnabled = false;
export const hostAssertionsEnabled = false;
export const deviceAssertionsEnabled = false;

export function setLogSink(_sink: LogSink | undefined): void {}
