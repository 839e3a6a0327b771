// The library's own collectives, as functions for the caller's kernels. Each keeps its workgroup memory to itself.
// All threads of a workgroup call one together, and pass `t.local` last.
import { type Context, type DataType, type DeviceArray, type DeviceFn, type F32, f32 } from '@gridlaunch/launch-core';
import { bindArray, type Call, moduleFn } from '@gridlaunch/launch-core/abi';
import { checkContext, checkFields, checkType, checkWhole, invalid } from '../common/checks.ts';
import type { Stored } from '../common/types.ts';
import { type Comparison, lessOf } from '../operators/compare.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import type { ArithmeticOptions, SumType } from '../operators/sums.ts';
import { build, checkDestination, type Input, readInput } from '../readers/input.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { type ExchangeCode, exchangeCode } from './exchange.wgsl.ts';
import {
  addFloatModule,
  histogramModule,
  loadModule,
  reduceModule,
  scanModule,
  sortModule,
  storeModule,
  type ThreadsFold,
} from './for-kernels.wgsl.ts';
import { workgroupCode } from './workgroup.wgsl.ts';

/** A WGSL function, to be called in a template as `${collective}(…)`. */
export type Collective = DeviceFn<Record<never, never>, undefined>;

/** The options of every collective. */
export interface WorkgroupOptions {
  /** The kernel's workgroup size, which must be a power of two. */
  readonly threads: number;
}

/** The options of a collective in which each thread holds several items. */
export interface TileOptions extends WorkgroupOptions {
  /** Thread `i` holds the items from `i * itemsPerThread` on. An odd number is fastest. */
  readonly itemsPerThread: number;
}

function forContext(gpu: Context, name: string, make: (call: Call) => Collective): Collective {
  checkContext({ name }, gpu);
  return build(gpu, name, make);
}

function threadsOf(call: Call, options: WorkgroupOptions, more: readonly string[] = []): number {
  checkFields(call, 'the options', options, ['threads', ...more]);
  const threads = checkWhole(
    call,
    'threads',
    options.threads,
    1,
    call.context.limits.maxComputeInvocationsPerWorkgroup,
  );
  if (threads & (threads - 1)) invalid(call, `threads is ${threads}.`, 'Use a power of two.');
  return threads;
}

function shapeOf(call: Call, options: TileOptions, more: readonly string[] = []): ExchangeShape {
  return {
    threads: threadsOf(call, options, ['itemsPerThread', ...more]),
    items: checkWhole(call, 'itemsPerThread', options.itemsPerThread, 1, 64),
  };
}

function exchangeOf(call: Call, shape: ExchangeShape, type: DataType): ExchangeCode {
  return exchangeCode(workgroupCode(call.context, shape.threads), shape, type);
}

/** The options of `workgroupReduce` and `workgroupScan`, whose results are of `Total`. */
export interface WorkgroupFoldOptions<Total extends DataType> extends WorkgroupOptions, ArithmeticOptions<Total> {}

function threadsFold(
  call: Call,
  type: DataType,
  operator: unknown,
  options: WorkgroupFoldOptions<DataType>,
): ThreadsFold {
  checkType(call, 'the type', type);
  const threads = threadsOf(call, options, ['as', 'wrap']);
  return { threads, type, fold: foldOf({ name: call.name, options }, type, operator, 'totals') };
}

/**
 * Makes a WGSL function `(value, local) -> T` that combines the values of a workgroup's threads in order. Every thread
 * gets the result.
 *
 * @example
 * const highest = workgroupReduce(gpu, f32, ops.max, { threads: 64 });
 */
export function workgroupReduce<T extends DataType>(
  gpu: Context,
  type: T,
  operator: Operator<NoInfer<T>>,
  options: WorkgroupFoldOptions<SumType<NoInfer<T>>>,
): Collective {
  return forContext(gpu, 'workgroupReduce', (call) => {
    const job = threadsFold(call, type, operator, options);
    return moduleFn(call.name, reduceModule(gpu, job), job.threads);
  });
}

/**
 * Makes a WGSL function `(value, local) -> { exclusive, inclusive, total }`. These combine the values before the
 * thread's own, those up to it, and all of the workgroup's.
 *
 * @example
 * const offsets = workgroupScan(gpu, u32, ops.sum, { threads: 64 });
 */
export function workgroupScan<T extends DataType>(
  gpu: Context,
  type: T,
  operator: Operator<NoInfer<T>>,
  options: WorkgroupFoldOptions<SumType<NoInfer<T>>>,
): Collective {
  return forContext(gpu, 'workgroupScan', (call) => {
    const job = threadsFold(call, type, operator, options);
    return moduleFn(call.name, scanModule(gpu, job), job.threads);
  });
}

/** The options of `workgroupSort`. */
export interface WorkgroupSortOptions<T extends DataType> extends TileOptions {
  /** Says whether `a` comes before `b`. The default order is that of `sort`. */
  readonly less?: Comparison<T> | undefined;
}

/**
 * Makes a WGSL function `(items: array<T, N>, live, local) -> array<T, N>` that sorts a workgroup's first `live` items,
 * and keeps the order of equal ones. The remaining items may be anything.
 *
 * @example
 * const sorted = workgroupSort(gpu, f32, { threads: 64, itemsPerThread: 5 });
 */
export function workgroupSort<T extends DataType>(
  gpu: Context,
  type: T,
  options: WorkgroupSortOptions<NoInfer<T>>,
): Collective {
  return forContext(gpu, 'workgroupSort', (call) => {
    checkType(call, 'the type', type);
    const shape = shapeOf(call, options, ['less']);
    return moduleFn(
      call.name,
      sortModule(exchangeOf(call, shape, type), lessOf(call, type, options.less)),
      shape.threads,
    );
  });
}

/** The options of `workgroupHistogram`. */
export interface WorkgroupHistogramOptions extends TileOptions {
  readonly bins: number;
}

/**
 * Makes a WGSL function `(binOfEach: array<u32, N>, local) -> array<u32, ceil(bins / threads)>` that counts a
 * workgroup's items. Each thread gets the counts of the bins `local`, `local + threads` and so on. An item past the
 * last bin is dropped.
 *
 * @example
 * const counts = workgroupHistogram(gpu, { threads: 64, itemsPerThread: 4, bins: 256 });
 */
export function workgroupHistogram(gpu: Context, options: WorkgroupHistogramOptions): Collective {
  return forContext(gpu, 'workgroupHistogram', (call) => {
    const shape = shapeOf(call, options, ['bins']);
    const bins = checkWhole(call, 'bins', options.bins, 1, gpu.limits.maxComputeWorkgroupStorageSize / 4);
    return moduleFn(call.name, histogramModule(shape, bins), shape.threads);
  });
}

/**
 * Makes a WGSL function `(first, local) -> array<T, N>` that loads a workgroup's items, from `first` on. Neighbouring
 * threads read neighbouring addresses, which is fastest. Items past the end are zero.
 *
 * @example
 * const load = workgroupLoad(samples, { threads: 64, itemsPerThread: 5 });
 */
export function workgroupLoad(input: Input, options: TileOptions): Collective {
  return build(input, 'workgroupLoad', (call) => {
    const items = readInput(call, 'the input', input);
    const shape = shapeOf(call, options);
    return moduleFn(call.name, loadModule(exchangeOf(call, shape, items.type), items), shape.threads);
  });
}

/**
 * Makes a WGSL function `(items: array<T, N>, first, local)` that stores a workgroup's items, from `first` on.
 * Neighbouring threads write neighbouring addresses, which is fastest. Items past the end are dropped.
 *
 * @example
 * const store = workgroupStore(results, { threads: 64, itemsPerThread: 5 });
 */
export function workgroupStore(destination: Stored, options: TileOptions): Collective {
  return build(destination, 'workgroupStore', (call) => {
    checkDestination(call, 'the destination', destination);
    const shape = shapeOf(call, options);
    const code = storeModule(exchangeOf(call, shape, destination.type), bindArray(destination, 'output'));
    return moduleFn(call.name, code, shape.threads);
  });
}

/**
 * Makes a WGSL function `(index, amount)` that adds to an item atomically. Any thread may call it alone. An index past
 * the end is dropped.
 *
 * @example
 * const deposit = atomicAddFloat(density);
 */
export function atomicAddFloat(destination: DeviceArray<F32>): Collective {
  return build(destination, 'atomicAddFloat', (call) => {
    checkDestination(call, 'the destination', destination, f32);
    return moduleFn(call.name, addFloatModule(bindArray(destination, 'atomic')));
  });
}
