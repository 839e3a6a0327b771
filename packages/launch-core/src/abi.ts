// For those who build on launch-core: authors of algorithms and of plugins.
export type { Call, CallRecord, CopiedCount, Items, LaunchDetails, Precondition } from './api/call.ts';
export type { DeviceData } from './api/objects.ts';
export { ABI_VERSION, type LaunchRecord, type LaunchResult, type Plugin } from './api/plugin.ts';
export { IS_STAND_IN } from './device/stand-in.ts';
export { describe } from './errors/describe.ts';
export type { Site } from './errors/error.ts';
export { type BareDefinition, bareKernel } from './kernel/bare-kernel.ts';
export { packedOutput } from './kernel/params.ts';
export { raiseFn } from './kernel/raise-messages.ts';
export type {
  ExtraBinding,
  IndexUse,
  ModuleInfo,
  ModuleSource,
  Probe,
  SourceChanges,
  SourcePlugin,
} from './kernel/source-plugin.ts';
export {
  bindingCuts,
  countSourcesOf,
  isPreparing,
  kindOf,
  type Overlap,
  overlapOf,
  runCall,
} from './launch/algorithm.ts';
export { compound } from './launch/compound.ts';
export { type Describable, varying } from './launch/description.ts';
export { Gate } from './launch/gate.ts';
export { Holder } from './launch/holder.ts';
export { planned } from './launch/planned.ts';
export { tiled } from './launch/start.ts';
export { bindArray, bindTexture, capturesOf, reinterpretValue, textOf } from './launch/templates.ts';
export { bareList, vecLike } from './types/composite.ts';
export { memberName } from './types/member-names.ts';
export { moduleFn } from './user-code/templates.ts';
export type { Brand } from './util/brand.ts';
export { bareFn, failFn } from './wgsl/device-fn.ts';
export { bareWgsl, unconfined } from './wgsl/fragment.ts';
export type { Edit } from './wgsl/mapped-text.ts';
export type { BoundParam } from './wgsl/slots.ts';
