// The public interfaces of contexts and data. They refer to each other, so they share one file. The classes that
// implement them are on higher floors, so calls and plugins can name these types without importing those classes.
import type { Device, Limits } from '../device/device.ts';
import type { LiveCount } from '../device/stored.ts';
import type { Handle } from '../errors/outcome.ts';
import type { GridConfig } from '../kernel/config.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { Access, AppendParam, LaunchSlotParam, Param, Params } from '../kernel/params.ts';
import type { ResourceParam } from '../kernel/resources.ts';
import type { MemoryUsage } from '../memory/pool.ts';
import type { Region } from '../memory/region.ts';
import type { DataType, InputOf, TypedValue, ValueOf } from '../types/data-type.ts';
import type { HostArray, HostInput, ItemTypeOf, TypedArray } from '../types/host-array.ts';
import type { U32 } from '../types/scalars.ts';
import type { BRAND } from '../util/brand.ts';
import type { AllocOptions, Chunk, ReadIntoOptions, Scope, WrapOptions, WriteOptions } from './options.ts';
import type { CallOptions, Graph, LaunchOptions, RecordedStream, Stream } from './streams.ts';

/** What arrays and scalars have in common: a type, and a hold on storage. */
export interface DeviceData<T extends DataType = DataType> extends Disposable {
  readonly [BRAND]: 'array' | 'scalar' | 'counted';
  readonly type: T;
  readonly context: Context;
  /** @internal */
  readonly home: Device;
  /** @internal */
  readonly regions: readonly Region[];
  /** @internal */
  readonly live: LiveCount | undefined;
  /** @internal */
  readonly disposed: boolean;
  /** The live items as raw bytes in WGSL's layout, `type.stride` apart. */
  readBytes(options?: CallOptions): Promise<ArrayBuffer>;
  /** Accepts the contents as they are after a failed launch, so that they can be read and used again. */
  clearError(options?: CallOptions): void;
  /** Gives up this hold on the storage. Pending work and other arrays over the same storage are not affected. */
  dispose(): void;
}

/** Items of one type in GPU memory. Writes, launches and reads take effect in call order. */
export interface DeviceArray<T extends DataType = DataType> extends DeviceData<T> {
  readonly [BRAND]: 'array';
  readonly length: number;
  /** The buffers that hold the items. There is one, unless the array is larger than the device's largest buffer. */
  readonly chunks: readonly Chunk[];
  /**
   * The buffer that has the items, from `byteOffset` on. It may be larger than they are. Taking it removes the
   * storage from the pool for good. Await `gpu.flush()` before you submit work of your own on it.
   */
  readonly buffer: GPUBuffer;
  readonly byteOffset: number;
  /** Bytes from one item to the next. */
  readonly stride: number;
  /** Fills `into` from its start, and gives the filled part. */
  read<Into extends TypedArray>(options: ReadIntoOptions<Into>): Promise<Into>;
  /** The items as they are at this point in call order. Rejects if a launch that should have written them failed. */
  read(options?: CallOptions): Promise<HostArray<T>>;
  /** Overwrites as many items as `data` has, and clears their errors. `data` may be changed as soon as this returns. */
  write(data: HostInput<T> | ArrayBuffer, options?: WriteOptions): Handle;
  /** The items from `begin` up to `end`, in the same storage. Unlike a typed array's, it does not clamp them. */
  subarray(begin?: number, end?: number): DeviceArray<T>;
  /** One item, in the same storage. */
  scalarAt(index: number): DeviceScalar<T>;
  /** The first `count` items, in the same storage. A count on the device is capped at this array's length. */
  take(count: DeviceScalar<U32>): CountedArray<T>;
  take(count: number): DeviceArray<T>;
  /** The same bits as items of another type of the same size. */
  reinterpret<U extends DataType>(type: U): DeviceArray<U>;
}

/** An array whose length is on the device: its live items are the first `min(count, capacity)`. */
export interface CountedArray<T extends DataType = DataType> extends DeviceData<T> {
  readonly [BRAND]: 'counted';
  readonly capacity: number;
  /**
   * The number of live items, on the device. It is disposed with the array. A part of a counted array works its count
   * out each time, and that count cannot be written.
   */
  readonly count: DeviceScalar<U32>;
  /** All its room, live or not, as an array. */
  readonly storage: DeviceArray<T>;
  /** Fills `into` from its start with the live items, and gives the filled part. */
  read<Into extends TypedArray>(options: ReadIntoOptions<Into>): Promise<Into>;
  /** The live items. It transfers bytes in proportion to them. */
  read(options?: CallOptions): Promise<HostArray<T>>;
  /** The live items among those from `begin` up to `end`, in the same storage. Both are bounded by the capacity. */
  subarray(begin?: number, end?: number): CountedArray<T>;
  /** The live items among the first `count`, in the same storage. */
  take(count: DeviceScalar<U32> | number): CountedArray<T>;
  /** The same bits as items of another type of the same size. */
  reinterpret<U extends DataType>(type: U): CountedArray<U>;
}

/** The fields of a struct type. Other types have none. */
export type FieldsOf<T> = T extends { readonly fields: infer Fields } ? Fields : Record<never, never>;

/** One value in GPU memory. It serves wherever a value or a count does, with no read-back. */
export interface DeviceScalar<T extends DataType = DataType> extends DeviceData<T> {
  readonly [BRAND]: 'scalar';
  /** The buffer that has the value, at `byteOffset`. Taking it removes the storage from the pool for good. */
  readonly buffer: GPUBuffer;
  readonly byteOffset: number;
  /** The value as it is at this point in call order. Rejects if a launch that should have written it failed. */
  read(options?: CallOptions): Promise<ValueOf<T>>;
  /** Overwrites the value, and clears its error. */
  write(value: InputOf<T>, options?: CallOptions): Handle;
  /** The same bits as a value of another type of the same size. */
  reinterpret<U extends DataType>(type: U): DeviceScalar<U>;
  /** One field of a struct, in the same storage. */
  field<Name extends keyof FieldsOf<T> & string>(name: Name): DeviceScalar<Extract<FieldsOf<T>[Name], DataType>>;
}

/** How a kernel runs, as plain data. Give either `items` or `workgroups`. */
export type LaunchConfig = GridConfig<DeviceScalar<U32> | CountedArray>;

/** What a parameter takes. To an array parameter, a scalar is an array of one item. */
export type ArgumentOf<P> =
  P extends Param<Access, infer T>
    ? DeviceArray<T> | CountedArray<T> | DeviceScalar<T>
    : P extends DataType
      ? InputOf<P> | TypedValue<P> | DeviceScalar<P>
      : P extends AppendParam<infer T>
        ? CountedArray<T>
        : P extends LaunchSlotParam
          ? DeviceScalar<U32>
          : P extends ResourceParam<'sampler'>
            ? GPUSampler
            : GPUTexture | GPUTextureView;

/** What a kernel with the parameters `P` takes. */
export type ArgumentsOf<P extends Params> = { readonly [Name in keyof P]: ArgumentOf<P[Name]> };

/** Makes the keys of `Given` that `Wanted` lacks fail to compile, also when they come through a variable. */
export type NoSurplus<Given, Wanted> = { readonly [Key in Exclude<keyof Given, keyof Wanted>]: never };

/** A device, with its memory pool, its pipelines and its default stream. Made by `createContext`. */
export interface Context extends Disposable {
  readonly [BRAND]: 'context';
  readonly device: GPUDevice;
  /** The device's limits. */
  readonly limits: Limits;
  /** The device's optional features. */
  readonly features: ReadonlySet<string>;
  /** The stream of every call that names none. */
  readonly defaultStream: Stream;
  readonly memory: MemoryUsage;

  /** Enqueues a kernel. Mistakes that the host can see throw here; the rest reject the handle. */
  launch<P extends Params, const A extends ArgumentsOf<P>>(
    kernel: Kernel<P>,
    config: LaunchConfig,
    args: A & NoSurplus<A, P>,
    options?: LaunchOptions,
  ): Handle;
  /** A new array of zeros. */
  alloc<T extends DataType>(type: T, length: number, options?: AllocOptions): DeviceArray<T>;
  /** A new array with a copy of the data. An `ArrayBuffer` gives the items as raw bytes in WGSL's layout. */
  upload<A extends TypedArray>(data: A, options?: AllocOptions): DeviceArray<ItemTypeOf<A>>;
  upload<T extends DataType>(
    type: T,
    values: HostInput<NoInfer<T>> | ArrayBuffer,
    options?: AllocOptions,
  ): DeviceArray<T>;
  /** A new scalar. Without a value it is zero. */
  scalar<T extends DataType>(type: T, value?: InputOf<NoInfer<T>>, options?: AllocOptions): DeviceScalar<T>;
  /** Where a kernel's `deviceLaunch` leaves its count, for a later launch with `{ items: slot }`. It starts at 0. */
  launchSlot(options?: CallOptions): DeviceScalar<U32>;
  /** An array over the caller's buffer, which is never destroyed. */
  wrap<T extends DataType>(buffer: GPUBuffer, type: T, options?: WrapOptions): DeviceArray<T>;
  /**
   * Runs `work`, and then frees the arrays and scalars that it made, except those in what it returns.
   *
   * An async function's scope ends when its promise settles. After its first `await` other tasks may be using the
   * context too, so the scope then takes only what is computed from its own data, and what is given to `own`.
   */
  scope<R>(work: (scope: Scope) => R): R;
  /** Accepts a texture's contents as they are after a failed launch, as `clearError()` does for an array. */
  clearError(texture: GPUTexture | GPUTextureView, options?: CallOptions): void;
  /** Another stream. While it waits, as for a compilation or a cooperative loop, the others go on. */
  stream(): Stream;
  /**
   * A stream that writes each call into `encoder` at once. It gets every call that `work` makes, and later ones that
   * name it. End it with `submitted()` or `discard()`.
   */
  record(encoder: GPUCommandEncoder, work?: (stream: RecordedStream) => unknown): RecordedStream;
  /**
   * Makes a graph of every call that `work` makes, so that a replay does what calling it again would. Plain values are
   * fixed now; arrays and scalars are read at each replay. The graph owns what `work` allocates.
   */
  capture<R>(work: (stream: Stream) => R): Graph<R>;
  /**
   * Compiles what `work` would launch, on any stream, without holding up any. It changes nothing of the caller's: its
   * launches, writes and disposals are dropped, and what it allocates is freed. Rejects if a kernel does not compile.
   */
  prepare(work: (stream: Stream) => unknown): Promise<void>;
  /** Resolves once every stream's work so far is submitted, so that the caller's own submissions follow it. */
  flush(): Promise<void>;
  /** Resolves once every stream's work so far has finished. A launch's failure is for its own handle to tell. */
  synchronize(): Promise<void>;
  /**
   * The GPU milliseconds from before to after everything that `work` enqueues. Rejects if any of it fails. If
   * `work` is async, the span includes its waits. Needs the feature `timestamp-query`.
   */
  time(work: () => unknown, options?: CallOptions): Promise<number>;
  /** Frees the memory that the pool keeps for reuse. */
  trim(): void;
  /** Lets pending work finish, then frees the context's memory, and its device unless that was borrowed. */
  dispose(): void;
}
