// The class behind `Context`, which joins all the lower layers. Its methods are documented on that interface.
import { adapt } from '#native-gpu';
import type * as api from '../api/objects.ts';
import type { AllocOptions, Scope, WrapOptions } from '../api/options.ts';
import type { Plugin } from '../api/plugin.ts';
import type * as streams from '../api/streams.ts';
import { allocate, wrapBuffer } from '../data/allocate.ts';
import { CountedArray } from '../data/counted-array.ts';
import { DeviceArray } from '../data/device-array.ts';
import { DeviceScalar } from '../data/device-scalar.ts';
import { deliveryPipeline } from '../device/delivery.ts';
import { Device, type Limits } from '../device/device.ts';
import { host } from '../device/pipeline.ts';
import { checkFunction } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { type GridlaunchError, invalid } from '../errors/error.ts';
import type { Handle } from '../errors/outcome.ts';
import type { Arguments, Kernel } from '../kernel/kernel.ts';
import { checkTexture } from '../kernel/resources.ts';
import { runPublic } from '../launch/call.ts';
import { Runtime } from '../launch/runtime.ts';
import { DataScope } from '../launch/scope.ts';
import type { MemoryUsage } from '../memory/pool.ts';
import { Graph } from '../streams/graph.ts';
import { prepare } from '../streams/prepare.ts';
import { Recordings } from '../streams/recorded-stream.ts';
import { Stream } from '../streams/stream.ts';
import { time } from '../streams/timer.ts';
import { checkType, checkValue, type DataType, isDataType } from '../types/data-type.ts';
import { encodeItems } from '../types/host-array.ts';
import { typeOfTypedArray, type U32, u32 } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';

export interface ContextSettings {
  readonly ownsDevice: boolean;
  readonly standIns: boolean;
  readonly plugins: readonly Plugin[];
  readonly onError: (error: GridlaunchError) => void;
}

const LAUNCH_OPTIONS = ['signal'];
const ALLOC_OPTIONS = ['usage'];

export class Context implements api.Context {
  readonly [BRAND] = 'context';
  readonly limits: Limits;
  readonly features: ReadonlySet<string>;
  readonly defaultStream: streams.Stream;
  readonly runtime: Runtime;
  readonly #home: Device;
  readonly #recordings: Recordings;
  readonly #ownsDevice: boolean;

  constructor(
    readonly device: GPUDevice,
    { ownsDevice, standIns, plugins, onError }: ContextSettings,
  ) {
    const home = new Device(device, standIns, (error) => {
      try {
        onError(error);
      } catch (thrown) {
        // If `onError` itself throws, both errors are logged, since the queue must go on and neither may be lost.
        console.error(error, thrown);
      }
    });
    const runtime: Runtime = new Runtime(this, home, plugins, (kind, type, regions, live, source) => {
      if (live) return new CountedArray(runtime, type, regions, source, live);
      return new (kind === 'scalar' ? DeviceScalar : DeviceArray)(runtime, type, regions);
    });
    adapt(home, host);
    deliveryPipeline(home).start();
    this.runtime = runtime;
    this.limits = home.limits;
    this.features = home.features;
    this.defaultStream = new Stream(runtime, home.queue);
    this.#home = home;
    this.#recordings = new Recordings(runtime);
    this.#ownsDevice = ownsDevice;
  }

  get memory(): MemoryUsage {
    return this.#home.pool.usage;
  }

  launch(kernel: Kernel, config: api.LaunchConfig, args: Arguments, options?: streams.LaunchOptions): Handle {
    return runPublic(this, brandOf(kernel) === 'kernel' ? kernel.name : 'launch', options, LAUNCH_OPTIONS, (call) => {
      const { signal } = call.options;
      call.launch(kernel, config, args, signal === undefined ? undefined : { signal });
      return call.outcome;
    });
  }

  alloc<T extends DataType>(type: T, length: number, options?: AllocOptions): api.DeviceArray<T> {
    return runPublic(this, 'alloc', options, ALLOC_OPTIONS, (call) => allocate(call, 'array', type, length));
  }

  upload(first: unknown, second?: unknown, third?: unknown): never {
    const [type, data, options] = isDataType(first) ? [first, second, third] : [typeOfTypedArray(first), first, second];
    return runPublic(this, 'upload', options as AllocOptions, ALLOC_OPTIONS, (call) => {
      const fix = 'Pass a typed array, or a type and values, as in upload(f32, [1, 2]).';
      if (!type) invalid(call, `the data is ${describe(data)}.`, fix);
      const { length, bytes } = encodeItems(call, type, data);
      return allocate(call, 'array', type, length, bytes);
    });
  }

  scalar<T extends DataType>(type: T, value?: unknown, options?: AllocOptions): api.DeviceScalar<T> {
    return runPublic(this, 'scalar', options, ALLOC_OPTIONS, (call) => {
      checkType(call, 'the type', type);
      if (value !== undefined) checkValue(call, 'the value', type, value);
      const bytes = value === undefined ? new Uint8Array(type.stride) : encodeItems(call, type, [value]).bytes;
      return allocate(call, 'scalar', type, 1, bytes);
    });
  }

  launchSlot(options?: streams.CallOptions): api.DeviceScalar<U32> {
    return this.scalar(u32, 0, options);
  }

  wrap<T extends DataType>(buffer: GPUBuffer, type: T, options?: WrapOptions): api.DeviceArray<T> {
    return runPublic(this, 'wrap', options, ['byteOffset', 'length', 'stride'], (call) => {
      return new DeviceArray(this.runtime, type, [wrapBuffer(this.#home, call, buffer, type, call.options)]);
    });
  }

  scope<R>(work: (scope: Scope) => R): R {
    this.#home.checkOpen({ name: 'scope' });
    checkFunction({ name: 'scope' }, 'the work', work);
    const scope = new DataScope(this.runtime.ambient.scope);
    const keep = <V>(value: V): V => {
      scope.close(value);
      return value;
    };
    const drop = (error: unknown): never => {
      scope.close();
      throw error;
    };
    try {
      const result = this.runtime.within({ scope }, () => work(scope));
      return result instanceof Promise ? (result.then(keep, drop) as R) : keep(result);
    } catch (error) {
      return drop(error);
    }
  }

  clearError(texture: GPUTexture | GPUTextureView, options?: streams.CallOptions): void {
    runPublic(this, 'clearError', options, [], (call) => {
      checkTexture(call, 'the texture', texture);
      call.enqueue({ outcome: call.outcome, overwrites: [this.#home.pool.regionOf(texture)] });
    });
  }

  stream(): streams.Stream {
    this.#home.checkOpen({ name: 'stream' });
    return new Stream(this.runtime, this.#home.newQueue());
  }

  record(encoder: GPUCommandEncoder, work?: (stream: streams.RecordedStream) => unknown): streams.RecordedStream {
    return this.#recordings.begin(encoder, work);
  }

  capture<R>(work: (stream: streams.Stream) => R): streams.Graph<R> {
    return new Graph(this.runtime, work);
  }

  prepare(work: (stream: streams.Stream) => unknown): Promise<void> {
    return prepare(this.runtime, work);
  }

  flush(): Promise<void> {
    this.#home.checkOpen({ name: 'flush' });
    return this.#home.onEveryQueue((queue) => queue.flush());
  }

  synchronize(): Promise<void> {
    this.#home.checkOpen({ name: 'synchronize' });
    return this.#home.onEveryQueue((queue) => queue.synchronize());
  }

  time(work: () => unknown, options?: streams.CallOptions): Promise<number> {
    return time(this.runtime, work, options);
  }

  trim(): void {
    this.#home.pool.trim();
  }

  dispose(): void {
    if (this.#home.isClosed || this.runtime.ambient.preparing) return;
    this.#recordings.discardAll();
    this.#home.close().then(() => this.#ownsDevice && this.device.destroy());
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
