import type { Context } from '../context/context.ts';
import type { Runtime } from '../context/runtime.ts';
import { checkFunction, checkKeys, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { GridlaunchError, invalid, resite } from '../errors/error.ts';
import type { Kernel } from '../kernel/define-kernel.ts';
import type { ArgumentsOf, Params } from '../kernel/params.ts';
import { allocate } from '../memory/allocate.ts';
import { DeviceArray } from '../memory/device-array.ts';
import { checkAlive, type DeviceData } from '../memory/device-data.ts';
import type { DeviceScalar } from '../memory/device-scalar.ts';
import { inspect } from '../memory/inspect.ts';
import { Region } from '../memory/region.ts';
import { Owner } from '../memory/scope.ts';
import type { CallRecord } from '../plugins/plugin.ts';
import { Outcome } from '../stream/outcome.ts';
import type { Sink } from '../stream/sink.ts';
import type { Stream } from '../stream/stream.ts';
import type { DataType } from '../types/data-type.ts';
import type { HostArray } from '../types/host-array.ts';
import { u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import type { LaunchConfig } from './config.ts';
import type { Gate } from './gate.ts';
import { type LaunchDetails, startLaunch } from './start.ts';

/** The options of every launch, transfer and algorithm. */
export interface CallOptions {
  /** The default is the context's `defaultStream`, or within a sender's step its scheduler's stream. */
  readonly stream?: Stream | undefined;
  /** Shown in this call's errors. */
  readonly label?: string | undefined;
}

export interface LaunchOptions extends CallOptions {
  /** Drops the launch if it is not yet submitted, and stops a cooperative loop. It then rejects with `aborted`. */
  readonly signal?: AbortSignal | undefined;
}

/** An algorithm's call in progress. Its launches are enqueued when it returns, and succeed or fail as one. */
export interface Call<O extends CallOptions = CallOptions> extends CallRecord {
  /** After plugins have seen them, and with no unknown key. */
  readonly options: O;
  launch<P extends Params>(
    kernel: Kernel<P>,
    config: LaunchConfig,
    args: ArgumentsOf<P>,
    details?: LaunchDetails,
  ): void;
  /** An array of any contents, for launches to fill. It is freed when the call ends, unless it is in the result. */
  scratch<T extends DataType>(type: T, length: number): DeviceArray<T>;
  /**
   * Shows `check` the items as they are at this point of the call, once the device gets there, and at each replay. If
   * it throws, the call fails.
   */
  inspect<T extends DataType>(data: DeviceArray<T> | DeviceScalar<T>, check: (items: HostArray<T>) => void): void;
  /** Requires live data of this call's context. */
  checkAlive(what: string, data: DeviceData): void;
}

const COMMON_OPTIONS = ['stream', 'label'];
const NO_OPTIONS = Object.freeze({});

export class CallState<O extends CallOptions = CallOptions> implements Call<O> {
  readonly context: Context;
  readonly parent: CallState | undefined;
  readonly outcome: Outcome;
  readonly label: string | undefined;
  readonly stream: Stream;
  readonly sink: Sink;
  readonly gate: Gate | undefined;
  readonly options: O;

  constructor(
    readonly runtime: Runtime,
    readonly name: string,
    given: O | undefined,
    ownOptions: readonly string[],
  ) {
    this.context = runtime.context;
    this.parent = runtime.call;
    this.label = typeof given?.label === 'string' ? given.label : this.parent?.label;
    runtime.checkOpen(this);
    runtime.updatePlugins(this);
    let options = given;
    for (const plugin of runtime.plugins) {
      const replaced = plugin.onCall?.(this, options);
      if (isRecord(replaced)) options = replaced as O;
    }
    if (options !== undefined) checkKeys(this, options, 'option', [...ownOptions, ...COMMON_OPTIONS]);
    this.options = options ?? (NO_OPTIONS as O);

    const { label = '', stream = (this.parent ?? runtime.gate)?.stream ?? runtime.context.defaultStream } =
      this.options;
    if (typeof label !== 'string') invalid(this, `label is ${describe(label)}.`, 'Pass a string.');
    if (brandOf(stream) !== 'stream' || stream.runtime !== runtime) {
      invalid(
        this,
        `stream is ${describe(stream)}, not a stream of this context.`,
        'Leave it out to use the default stream.',
      );
    }
    if (this.parent && stream !== this.parent.stream) {
      invalid(this, `it is a part of ${this.parent.name}, but names another stream.`, 'Leave stream out.');
    }
    this.stream = stream;
    this.sink = this.parent?.sink ?? runtime.rehearsal ?? stream.sink;
    this.sink.checkOpen?.(this);
    this.gate = this.sink === runtime.gate?.stream.sink ? runtime.gate : undefined;
    this.outcome = this.parent?.outcome ?? new Outcome({ name, label: this.label });
  }

  launch(
    kernel: Kernel,
    config: LaunchConfig,
    args: Readonly<Record<string, unknown>>,
    details: LaunchDetails = NO_OPTIONS,
  ): void {
    this.#checkRunning();
    startLaunch(this, kernel, config, args, details);
  }

  scratch<T extends DataType>(type: T, length: number, usage = 0): DeviceArray<T> {
    this.#checkRunning();
    const { runtime } = this;
    const array = new DeviceArray(runtime, type, allocate(runtime, this, type, length, this.sink, usage));
    if (this.gate) for (const { allocation } of array.regions) allocation.maker = this.outcome;
    for (const plugin of runtime.plugins) {
      if (!plugin.onScratch) continue;
      const words = array.regions.map(({ allocation, end }) => new Region(allocation, 0, Math.ceil(end / 4), 4, 4));
      plugin.onScratch(this, new DeviceArray(runtime, u32, words));
    }
    return array;
  }

  inspect(data: DeviceData, check: (items: never) => void): void {
    this.#checkRunning();
    this.checkAlive('the data', data);
    checkFunction(this, 'the check', check);
    inspect(this, data, check);
  }

  checkAlive(what: string, data: DeviceData): void {
    checkAlive(this, this.runtime, what, data);
  }

  #checkRunning(): void {
    if (this.runtime.call?.outcome !== this.outcome)
      invalid(this, 'the call has already returned.', 'Enqueue all its work without awaiting.');
  }
}

/**
 * Runs the body of a public function. If it throws, nothing is enqueued. What it allocates is freed, except its
 * result. `source` is the context, or the data that the call is chiefly about.
 */
export function runPublic<O extends CallOptions, R>(
  source: Context | DeviceData,
  name: string,
  options: O | undefined,
  ownOptions: readonly string[],
  body: (call: CallState<O>) => R,
): R {
  const { runtime } = source;
  const { held, owner: outerOwner } = runtime;
  const call = new CallState(runtime, name, options, ownOptions);
  const data = brandOf(source) === 'context' ? undefined : (source as DeviceData);
  if (data) call.checkAlive(`the ${brandOf(data) === 'scalar' ? 'scalar' : 'array'}`, data);

  const owner = new Owner(outerOwner ?? data?.owner);
  const firstHeld = held.length;
  let result: R | undefined;
  runtime.call = call;
  runtime.owner = owner;
  try {
    result = body(call);
    return result;
  } catch (error) {
    for (const operation of held.splice(firstHeld)) call.sink.withdraw?.(operation);
    throw error instanceof GridlaunchError && error.operation !== name ? resite(call, error) : error;
  } finally {
    runtime.call = call.parent;
    runtime.owner = outerOwner;
    owner.close(result);
    if (!call.parent) {
      const operations = held.splice(0);
      call.sink.push(call.gate && operations.length > 0 ? call.gate.admit(call, operations) : operations);
      if (runtime.watchers.size > 0) for (const watch of runtime.watchers) watch(operations, call.sink);
    }
  }
}
