// For those who build on launch-core: authors of algorithms and of plugins.
export { describe } from './errors/describe.ts';
export type { Site } from './errors/error.ts';
export { packedOutput } from './kernel/params.ts';
export { compound, kindOf, type Overlap, overlapOf, runCall } from './launch/algorithm.ts';
export type { Call } from './launch/call.ts';
export { Gate } from './launch/gate.ts';
export type { LaunchDetails } from './launch/start.ts';
export { bindingCuts } from './memory/cuts.ts';
export type { DeviceData } from './memory/device-data.ts';
export { Holder } from './memory/holder.ts';
export type {
  CallRecord,
  ExtraBinding,
  IndexUse,
  Items,
  LaunchRecord,
  LaunchResult,
  ModuleInfo,
  ModuleSource,
  Plugin,
  Precondition,
  Probe,
  SourceChanges,
} from './plugins/plugin.ts';
export { ABI_VERSION } from './plugins/plugin.ts';
export { bindArray, bindTexture, capturesOf, reinterpretValue, textOf } from './templates.ts';
export { memberName } from './types/member-names.ts';
export { moduleFn, raiseFn } from './wgsl/device-fn.ts';
export { unconfined } from './wgsl/fragment.ts';
export type { BoundParam } from './wgsl/slots.ts';
