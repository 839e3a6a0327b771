export type { PrintedValue } from './device/format.ts';
export type { DeviceFailure, DeviceFailures } from './device/report.ts';
export type { HostFailure } from './host/failure.ts';
export type { DebugLevel } from './levels.ts';
export { type LogEntry, type LogSink, setLogSink } from './log/sink.ts';
export { deviceAssertionsEnabled, hostAssertionsEnabled, level, logEnabled, syncEnabled } from './switches.ts';
