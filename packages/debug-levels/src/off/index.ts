// The package at the level `none`. Bundlers fold these constants, and drop the code that they guard.
import type * as on from '../index.ts';

export const level: typeof on.level = 'none';
export const logEnabled = false;
export const syncEnabled = false;
export const hostAssertionsEnabled = false;
export const deviceAssertionsEnabled = false;

export function setLogSink(_sink: on.LogSink | undefined): void {}
