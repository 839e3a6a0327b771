import type { Call, LaunchDetails } from '../api/call.ts';
import type { Context, DeviceArray, DeviceData, DeviceScalar, LaunchConfig } from '../api/objects.ts';
import type { CallOptions, Stream } from '../api/streams.ts';
import { checkAlive, type LiveCount, type Stored } from '../device/stored.ts';
import { checkFunction, checkKeys, isRecord } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { GridlaunchError, invalid, resite } from '../errors/error.ts';
import { Outcome } from '../errors/outcome.ts';
import type { GridConfig } from '../kernel/config.ts';
import type { Arguments, Kernel } from '../kernel/kernel.ts';
import { Allocation } from '../memory/allocation.ts';
import type { Block } from '../memory/block.ts';
import { CELL } from '../memory/pool.ts';
import { Region } from '../memory/region.ts';
import { markedPart } from '../queue/marks.ts';
import { NO_REGIONS, type Operation, type OperationMaker } from '../queue/operation.ts';
import type { Sink } from '../queue/sink.ts';
import type { DataType } from '../types/data-type.ts';
import { type U32, u32 } from '../types/scalars.ts';
import { brandOf } from '../util/brand.ts';
import { inspect } from './reads.ts';
import { type ActiveCall, type ActiveGate, type Runtime, runtimeOf, type Step, type Trace } from './runtime.ts';
import { DataScope, dataIn, type Owned } from './scope.ts';
import { startLaunch } from './start.ts';
import { copyStep, operationStep, randomStep, scratchStep, writeStep } from './steps.ts';
import { countLive, scratchRegions } from './storage.ts';

const COMMON_OPTIONS = ['stream', 'label'];
const NO_OPTIONS = Object.freeze({});

/** What a call shares with the calls within it. */
interface Work {
  readonly operations: Operation[];
  trace: Trace | undefined;
  /** Whether the operations are a graph's. If so, each of its calls has already been through `failAsOne`. */
  isReplay: boolean;
}

export class CallState<O extends CallOptions = CallOptions> implements Call<O>, ActiveCall {
  readonly context: Context;
  readonly parent: CallState | undefined;
  readonly outcome: Outcome;
  readonly label: string | undefined;
  readonly stream: Stream;
  readonly sink: Sink;
  readonly gate: ActiveGate | undefined;
  readonly options: O;
  readonly work: Work;

  constructor(
    readonly runtime: Runtime,
    readonly name: string,
    given: O | undefined,
    ownOptions: readonly string[],
  ) {
    const { ambient, context } = runtime;
    const parent = ambient.call as CallState | undefined;
    this.context = context;
    this.parent = parent;
    this.label = typeof given?.label === 'string' ? given.label : parent?.label;
    runtime.enter(this);
    let options = given;
    for (const plugin of runtime.plugins) {
      const replaced = plugin.onCall?.(this, options);
      if (isRecord(replaced)) options = replaced as O;
    }
    if (options !== undefined) checkKeys(this, options, 'option', [...ownOptions, ...COMMON_OPTIONS]);
    this.options = options ?? (NO_OPTIONS as O);

    const { label = '', stream = parent?.stream ?? ambient.stream ?? context.defaultStream } = this.options;
    if (typeof label !== 'string') invalid(this, `label is ${describe(label)}.`, 'Pass a string.');
    if (brandOf(stream) !== 'stream' || stream.home !== runtime.device) {
      const problem = `stream is ${describe(stream)}, not a stream of this context.`;
      invalid(this, problem, 'Leave it out to use the default stream.');
    }
    if (parent && stream !== parent.stream) {
      invalid(this, `it is a part of ${parent.name}, but names another stream.`, 'Leave stream out.');
    }
    this.stream = stream;
    this.sink = parent?.sink ?? ambient.preparing ?? stream.sink;
    this.sink.checkOpen?.(this);
    this.gate = this.sink === ambient.gate?.stream.sink ? ambient.gate : undefined;
    this.outcome = parent?.outcome ?? new Outcome({ name, label: this.label });
    this.work = parent?.work ?? { operations: [], trace: undefined, isReplay: false };
  }

  get target(): Runtime {
    return this.runtime;
  }

  get trace(): Trace | undefined {
    return this.work.trace;
  }

  set trace(trace: Trace | undefined) {
    this.work.trace = trace;
  }

  launch(kernel: Kernel, config: LaunchConfig, args: Arguments, details?: LaunchDetails): void {
    this.#checkRunning();
    startLaunch(this, kernel, config, args, details);
  }

  launchAhead(kernel: Kernel, config: GridConfig, args: Arguments): void {
    this.launch(kernel, config as LaunchConfig, args);
  }

  scratch<T extends DataType>(type: T, length: number): DeviceArray<T> {
    return this.#scratch('array', type, length, 0) as DeviceArray<T>;
  }

  scratchCount(): DeviceScalar<U32> {
    return this.#scratch('scalar', u32, 1, CELL) as DeviceScalar<U32>;
  }

  randomWord(): DeviceScalar<U32> {
    const word = this.#scratch('scalar', u32, 1, 0) as DeviceScalar<U32>;
    this.add(randomStep(word.regions[0] as Region));
    return word;
  }

  inspect(data: DeviceData, check: (items: never) => void): void {
    this.#checkRunning();
    this.checkAlive('the data', data);
    checkFunction(this, 'the check', check);
    inspect(this, data, check);
  }

  checkAlive(what: string, data: Stored): void {
    checkAlive(this, this.runtime.device, what, data);
  }

  temporary(words: number, usage = 0): Region {
    return this.runtime.makeData('array', u32, scratchRegions(this, u32, words, usage)).regions[0] as Region;
  }

  copy(from: Region, to: Region): void {
    this.add(copyStep(from, to));
  }

  write(region: Region, words: ArrayLike<number>): void {
    this.add(writeStep(region, words));
  }

  operate(make: OperationMaker, regions: readonly Region[]): void {
    this.add(operationStep(make, regions));
  }

  countOf(data: Stored): Region {
    const [first, second] = (data.live as LiveCount).sources;
    return first?.skip === 0 && !second ? first.region : countLive(this, data);
  }

  add(step: Step): void {
    const { trace } = this.work;
    this.work.trace = undefined;
    step.enqueue(this);
    trace?.steps.push(step);
    this.work.trace = trace;
  }

  enqueue(operation: Operation): void {
    for (const { allocation } of operation.writes ?? NO_REGIONS) {
      if (!allocation.isDerived) continue;
      const problem = 'it would write the count of a part of a counted array, which is only worked out from the whole.';
      invalid(
        this,
        problem,
        'Use the whole counted array, or storage.subarray(…).take(count) with a count of its own.',
      );
    }
    this.repeat(operation);
  }

  repeat(operation: Operation): void {
    this.work.trace = undefined;
    for (const { allocation } of operation.uses ?? NO_REGIONS) allocation.beforeUse?.();
    this.sink.accept(operation);
    this.work.operations.push(operation);
  }

  acquire(bytes: number, usage: number): Block {
    return this.sink.blocks?.scratch(bytes, usage) ?? this.runtime.device.pool.acquire(bytes, usage, this.sink);
  }

  allocate(block: Block): Allocation {
    const allocation = new Allocation(block);
    if (block.isCell) this.runtime.counts.add(allocation);
    if (this.gate) allocation.producer = this.outcome;
    this.sink.addResult?.(new Region(allocation, 0, block.size, 1));
    this.work.trace?.allocations.push(allocation);
    return allocation;
  }

  #scratch(kind: 'array' | 'scalar', type: DataType, length: number, usage: number): DeviceData {
    this.#checkRunning();
    const data = this.runtime.makeData(kind, type, scratchRegions(this, type, length, usage));
    if (this.runtime.plugins.some(({ onScratch }) => onScratch)) this.add(scratchStep(data.regions));
    return data;
  }

  #checkRunning(): void {
    if (this.runtime.ambient.call?.outcome !== this.outcome)
      invalid(this, 'the call has already returned.', 'Enqueue all its work without awaiting.');
  }
}

/**
 * Makes a raise fail everything that the call wrote. A raise is known only after earlier launches have settled as
 * successes, so a last operation marks their outputs.
 */
function failAsOne(outcome: Outcome, operations: Operation[]): void {
  const last = operations.findLastIndex(({ reportBytes }) => reportBytes);
  if (last <= 0) return;
  const writes: Region[] = [];
  for (let at = 0; at < last; at++) writes.push(...(operations[at]?.writes ?? NO_REGIONS));
  operations.push({ outcome, writes });
}

/** No launch writes an empty result, so a last operation gives it the call's failure, or clears an earlier one. */
function settleEmpty(outcome: Outcome, result: unknown, operations: Operation[]): void {
  const isOne = brandOf(result) === 'array' || brandOf(result) === 'scalar';
  const writes: Region[] = [];
  for (const data of isOne ? [result] : dataIn(result)) {
    const region = (data as Partial<Stored>).regions?.[0];
    if (region?.length === 0) writes.push(markedPart(region));
  }
  if (writes.length > 0) operations.push({ outcome, writes, overwrites: writes });
}

/** Hands the operations of an outermost call to its sink. */
function finish(call: CallState, result: unknown): void {
  const { runtime, outcome, sink, gate, work } = call;
  const { operations } = work;
  if (operations.length > 1 && !work.isReplay) failAsOne(outcome, operations);
  if (operations.length > 0 && result !== outcome && !(result instanceof Promise))
    settleEmpty(outcome, result, operations);
  sink.push(gate && operations.length > 0 ? gate.admit(call, operations) : operations);
  if (runtime.watchers.size > 0) for (const watch of runtime.watchers) watch(operations, sink);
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
  const runtime = runtimeOf(source);
  const call = new CallState(runtime, name, options, ownOptions);
  const data = brandOf(source) === 'context' ? undefined : (source as DeviceData & Owned);
  if (data) call.checkAlive(brandOf(data) === 'scalar' ? 'the scalar' : 'the array', data);

  const scope = new DataScope(runtime.ambient.scope ?? data?.scope);
  const { operations } = call.work;
  const first = operations.length;
  let result: R | undefined;
  try {
    result = runtime.within({ call, scope }, () => body(call));
    return result;
  } catch (error) {
    call.trace = undefined;
    for (const operation of operations.splice(first)) call.sink.withdraw?.(operation);
    throw error instanceof GridlaunchError && error.operation !== name ? resite(call, error) : error;
  } finally {
    scope.close(result);
    if (!call.parent) finish(call, result);
  }
}
