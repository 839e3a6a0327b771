export type { AllocOptions, Context, WrapOptions } from './context/context.ts';
export { type ContextOptions, createContext } from './context/create-context.ts';
export type { Limits } from './context/runtime.ts';
export type { Graph } from './deferred/graph.ts';
export type { RecordedStream } from './deferred/recorded-stream.ts';
export { type ErrorCode, GridlaunchError, type SourceLocation } from './errors/error.ts';
export { defineKernel, type Kernel, type KernelDefaults, type KernelDefinition } from './kernel/define-kernel.ts';
export {
  type ArgumentOf,
  type ArgumentsOf,
  atomic,
  inout,
  input,
  type LaunchSlotParam,
  launchSlot,
  output,
  type Param,
  type Params,
} from './kernel/params.ts';
export {
  type ResourceParam,
  type StorageTextureOptions,
  sampler,
  storageTexture,
  type TextureOptions,
  texture,
} from './kernel/resources.ts';
export type { CallOptions, LaunchOptions } from './launch/call.ts';
export type { LaunchConfig, Size, Size3 } from './launch/config.ts';
export {
  checkConfig,
  type FillOptions,
  fillDevice,
  type ResolvedConfig,
  type SuggestOptions,
  suggestWorkgroupSize,
} from './launch/helpers.ts';
export type { WorkgroupMemory } from './launch/workgroup-memory.ts';
export type { CountedArray } from './memory/counted-array.ts';
export type { Chunk, DeviceArray, WriteOptions } from './memory/device-array.ts';
export type { DeviceScalar } from './memory/device-scalar.ts';
export type { MemoryUsage } from './memory/pool.ts';
export type { Scope } from './memory/scope.ts';
export { ABI_VERSION, type Plugin } from './plugins/plugin.ts';
export { registerPlugin } from './plugins/registry.ts';
export type { Handle } from './stream/outcome.ts';
export type { Stream } from './stream/stream.ts';
export {
  type ArrayType,
  array,
  type MatType,
  mat,
  type StructType,
  struct,
  type VecType,
  vec,
} from './types/composite.ts';
export type { DataType, InputOf, Leaf, TypedValue, ValueOf } from './types/data-type.ts';
export type { HostArray, HostInput } from './types/host-array.ts';
export type { Bool, F16, F32, F64, I32, I64, ScalarType, U32, U64 } from './types/scalars.ts';
export { bool, f16, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64 } from './types/scalars.ts';
export { type DeviceFn, type DeviceFnDefinition, deviceFn, type ErrorTypes } from './wgsl/device-fn.ts';
export { type Closure, type Fragment, type Interpolation, wgsl } from './wgsl/fragment.ts';
export type { Capture, CapturedData } from './wgsl/slots.ts';
