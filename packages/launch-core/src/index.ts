export type {
  ArgumentOf,
  ArgumentsOf,
  Context,
  CountedArray,
  DeviceArray,
  DeviceData,
  DeviceScalar,
  FieldsOf,
  LaunchConfig,
  NoSurplus,
} from './api/objects.ts';
export type { AllocOptions, Chunk, ReadIntoOptions, Scope, WrapOptions, WriteOptions } from './api/options.ts';
export { ABI_VERSION, type Plugin } from './api/plugin.ts';
export type { CallOptions, Graph, LaunchOptions, RecordedStream, Stream } from './api/streams.ts';
export { type ContextOptions, createContext } from './context/create-context.ts';
export type { DeviceRequest } from './context/request-device.ts';
export type { Limits } from './device/device.ts';
export type { Size3 } from './device/dispatch.ts';
export { type ErrorCode, type ErrorDetails, GridlaunchError, type SourceLocation } from './errors/error.ts';
export type { Handle } from './errors/outcome.ts';
export { append } from './kernel/append.ts';
export type { GridConfig, Size } from './kernel/config.ts';
export type { Kernel, KernelDefaults, KernelDefinition } from './kernel/kernel.ts';
export {
  type Access,
  type AppendParam,
  atomic,
  inout,
  input,
  type LaunchSlotParam,
  launchSlot,
  type NotPacked,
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
export type { WorkgroupMemory } from './kernel/workgroup-memory.ts';
export type { Compound, ReadResult } from './launch/compound.ts';
export {
  checkConfig,
  type FillOptions,
  fillDevice,
  type ResolvedConfig,
  type SuggestOptions,
  suggestWorkgroupSize,
} from './launch/config-helpers.ts';
export { registerPlugin } from './launch/plugins.ts';
export type { MemoryUsage } from './memory/pool.ts';
export type { Component, Dimension, Fields, FloatComponent } from './types/composite.ts';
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
export type { DataType, InputOf, Leaf, LeafName, Tuple, TypedValue, ValueOf } from './types/data-type.ts';
export { f16 } from './types/half.ts';
export type { AcceptedArrays, HostArray, HostInput, ItemTypeOf, TypedArray } from './types/host-array.ts';
export type { Bool, F16, F32, F64, I32, I64, ScalarName, ScalarType, TypedArrays, U32, U64 } from './types/scalars.ts';
export { bool, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64 } from './types/scalars.ts';
export { defineKernel } from './user-code/define-kernel.ts';
export { deviceFn, wgsl } from './user-code/templates.ts';
export type { DeviceFn, DeviceFnDefinition, ErrorTypes, Returned } from './wgsl/device-fn.ts';
export type { Closure, Fragment, Interpolation, WgslTag } from './wgsl/fragment.ts';
export type { Capture, CapturedData } from './wgsl/slots.ts';
