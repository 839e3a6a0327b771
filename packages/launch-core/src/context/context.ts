import { Graph } from '../deferred/graph.ts';
import { prepare } from '../deferred/prepare.ts';
import { RecordedStream } from '../deferred/recorded-stream.ts';
import { checkFunction, checkIndex } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import type { Kernel } from '../kernel/define-kernel.ts';
import type { ArgumentsOf, Params } from '../kernel/params.ts';
import { checkTexture } from '../kernel/resources.ts';
import { type CallOptions, type LaunchOptions, runPublic } from '../launch/call.ts';
import type { LaunchConfig } from '../launch/config.ts';
import { allocate, type BufferLayout, wrapBuffer } from '../memory/allocate.ts';
import { DeviceArray } from '../memory/device-array.ts';
import { DeviceScalar } from '../memory/device-scalar.ts';
import type { MemoryUsage } from '../memory/pool.ts';
import { runScope, type Scope } from '../memory/scope.ts';
import type { Handle } from '../stream/outcome.ts';
import { Queue } from '../stream/queue.ts';
import { Stream } from '../stream/stream.ts';
import { time } from '../stream/timer.ts';
import { checkType, checkValue, type DataType, type InputOf, isDataType } from '../types/data-type.ts';
import { encodeItems, type HostInput, type ItemTypeOf, type TypedArray } from '../types/host-array.ts';
import { typeOfTypedArray, type U32, u32 } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import { MAP_READ, MAP_WRITE, QUERY_RESOLVE } from '../util/usage-flags.ts';
import { type Limits, Runtime, type RuntimeSettings } from './runtime.ts';

export interface AllocOptions extends CallOptions {
  /** `GPUBufferUsage` flags that the buffer needs besides STORAGE, COPY_SRC and COPY_DST. */
  readonly usage?: number | undefined;
}

export interface WrapOptions extends CallOptions, BufferLayout {}

/** Makes the keys of `Given` that `Wanted` lacks fail to compile, also when they come through a variable. */
type NoSurplus<Given, Wanted> = { readonly [Key in Exclude<keyof Given, keyof Wanted>]: never };

const LAUNCH_OPTIONS = ['signal'];

/** A device, with its memory pool, its pipelines and its default stream. Made by `createContext`. */
export class Context {
  readonly [BRAND] = 'context';
  readonly device: GPUDevice;
  /** The device's limits. */
  readonly limits: Limits;
  /** The device's optional features. */
  readonly features: ReadonlySet<string>;
  /** The stream of every call that names none. */
  readonly defaultStream: Stream;
  /** @internal */
  readonly runtime: Runtime;

  /** @internal */
  constructor(device: GPUDevice, settings: RuntimeSettings) {
    this.device = device;
    this.runtime = new Runtime(this, device, settings);
    this.limits = this.runtime.limits;
    this.features = this.runtime.features;
    this.defaultStream = new Stream(this.runtime, 'submit', this.runtime.queue);
  }

  /** Enqueues a kernel. Mistakes that the host can see throw here; the rest reject the handle. */
  launch<P extends Params, const A extends ArgumentsOf<P>>(
    kernel: Kernel<P>,
    config: LaunchConfig,
    args: A & NoSurplus<A, P>,
    options?: LaunchOptions,
  ): Handle {
    return runPublic(this, brandOf(kernel) === 'kernel' ? kernel.name : 'launch', options, LAUNCH_OPTIONS, (call) => {
      const { signal } = call.options;
      call.launch(kernel, config, args, signal === undefined ? undefined : { signal });
      return call.outcome;
    });
  }

  /** A new array of zeros. */
  alloc<T extends DataType>(type: T, length: number, options?: AllocOptions): DeviceArray<T> {
    return runPublic(this, 'alloc', options, ['usage'], (call) => {
      const regions = allocate(this.runtime, call, type, length, 'zeros', usageOf(call, call.options));
      return new DeviceArray(this.runtime, type, regions);
    });
  }

  /** A new array with a copy of the data. */
  upload<A extends TypedArray>(data: A, options?: AllocOptions): DeviceArray<ItemTypeOf<A>>;
  upload<T extends DataType>(type: T, values: HostInput<NoInfer<T>>, options?: AllocOptions): DeviceArray<T>;
  upload(first: unknown, second?: unknown, third?: unknown): DeviceArray {
    const [type, data, options] = isDataType(first) ? [first, second, third] : [typeOfTypedArray(first), first, second];
    return runPublic(this, 'upload', options as AllocOptions, ['usage'], (call) => {
      if (!type)
        invalid(
          call,
          `the data is ${describe(data)}.`,
          'Pass a typed array, or a type and values, as in upload(f32, [1, 2]).',
        );
      const { length, bytes } = encodeItems(call, type, data);
      return new DeviceArray(
        this.runtime,
        type,
        allocate(this.runtime, call, type, length, bytes, usageOf(call, call.options)),
      );
    });
  }

  /** A new scalar. Without a value it is zero. */
  scalar<T extends DataType>(type: T, value?: InputOf<NoInfer<T>>, options?: CallOptions): DeviceScalar<T> {
    return runPublic(this, 'scalar', options, [], (call) => {
      checkType(call, 'the type', type);
      if (value !== undefined) checkValue(call, 'the value', type, value);
      const bytes = value === undefined ? new Uint8Array(type.stride) : encodeItems(call, type, [value]).bytes;
      return new DeviceScalar(this.runtime, type, allocate(this.runtime, call, type, 1, bytes));
    });
  }

  /** Where a kernel's `deviceLaunch` leaves its count, for a later launch with `{ items: slot }`. It starts at 0. */
  launchSlot(options?: CallOptions): DeviceScalar<U32> {
    return this.scalar(u32, 0, options);
  }

  /** An array over the caller's buffer, which is never destroyed. */
  wrap<T extends DataType>(buffer: GPUBuffer, type: T, options?: WrapOptions): DeviceArray<T> {
    return runPublic(this, 'wrap', options, ['byteOffset', 'length', 'stride'], (call) => {
      return new DeviceArray(this.runtime, type, [wrapBuffer(this.runtime, call, buffer, type, call.options)]);
    });
  }

  /**
   * Runs `work`, and then frees the arrays and scalars that it made, except those in what it returns.
   *
   * An async function's scope ends when its promise settles. After its first `await` other tasks may be using the
   * context too, so the scope then takes only what is computed from its own data, and what is given to `own`.
   */
  scope<R>(work: (scope: Scope) => R): R {
    this.runtime.checkOpen({ name: 'scope' });
    checkFunction({ name: 'scope' }, 'the work', work);
    return runScope(this.runtime, work);
  }

  /** Accepts a texture's contents as they are after a failed launch, as `clearError()` does for an array. */
  clearError(texture: GPUTexture | GPUTextureView, options?: CallOptions): void {
    checkTexture({ name: 'clearError' }, 'the texture', texture);
    this.runtime.clearError(this, [this.runtime.pool.regionOf(texture)], options);
  }

  /** Another stream. While it waits, as for a compilation or a cooperative loop, the others go on. */
  stream(): Stream {
    this.runtime.checkOpen({ name: 'stream' });
    return new Stream(this.runtime, 'submit', new Queue(this.runtime.scheduler));
  }

  /** A stream that writes each call into `encoder` at once. End it with `submitted()` or `discard()`. */
  record(encoder: GPUCommandEncoder): RecordedStream {
    return new RecordedStream(this.runtime, encoder);
  }

  /**
   * Makes a graph of the calls to which `work` passes `{ stream }`. Plain values are fixed now; arrays and scalars
   * are read at each replay. The graph owns what `work` allocates.
   */
  capture<R>(work: (stream: Stream) => R): Graph<R> {
    return new Graph(this.runtime, work);
  }

  /**
   * Compiles what `work` would launch, on any stream, without holding up any. Its launches and writes are dropped,
   * and what it allocates is freed. Rejects if a kernel does not compile.
   */
  prepare(work: (stream: Stream) => unknown): Promise<void> {
    return prepare(this.runtime, work);
  }

  /** Resolves once every stream's work so far is submitted, so that the caller's own submissions follow it. */
  flush(): Promise<void> {
    this.runtime.checkOpen({ name: 'flush' });
    return this.runtime.onEveryQueue((queue) => queue.flush());
  }

  /** Resolves once every stream's work so far has finished. A launch's failure is for its own handle to tell. */
  synchronize(): Promise<void> {
    this.runtime.checkOpen({ name: 'synchronize' });
    return this.runtime.onEveryQueue((queue) => queue.synchronize());
  }

  /**
   * The GPU milliseconds from before to after everything that `work` enqueues. Rejects if any of it fails. If
   * `work` is async, the span includes its waits. Needs the feature `timestamp-query`.
   */
  time(work: () => unknown, options?: CallOptions): Promise<number> {
    return time(this.runtime, work, options);
  }

  get memory(): MemoryUsage {
    return this.runtime.pool.usage;
  }

  /** Frees the memory that the pool keeps for reuse. */
  trim(): void {
    this.runtime.pool.trim();
  }

  /** Lets pending work finish, then frees the context's memory, and its device unless that was borrowed. */
  dispose(): void {
    this.runtime.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

function usageOf(site: { name: string }, { usage = 0 }: AllocOptions): number {
  checkIndex(site, 'usage', usage, 2 * QUERY_RESOLVE - 1);
  if (usage & (MAP_READ | MAP_WRITE)) invalid(site, 'a storage buffer cannot be mapped.', 'Use read() and write().');
  return usage;
}
