// The library's own collectives, as functions for the caller's kernels. Each keeps its workgroup memory to itself.
// All threads of a workgroup call one together, and pass `t.local` last.
import {
  type Context,
  type DataType,
  type DeviceArray,
  type DeviceFn,
  type F32,
  type Fragment,
  f32,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray, type Call, moduleFn } from '@gridlaunch/launch-core/abi';
import { checkContext, checkFields, checkType, checkWhole, invalid } from '../common/checks.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { Stored } from '../common/types.ts';
import { type Comparison, lessOf } from '../operators/compare.ts';
import { componentBits, finishCode, verifyStatements } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import type { ArithmeticOptions, SumType } from '../operators/sums.ts';
import { build, type Input, readDestination, readInput } from '../readers/input.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { type ExchangeCode, exchangeCode } from './exchange.wgsl.ts';
import { transposingLoader } from './loaders.wgsl.ts';
import { workgroupCode } from './workgroup.wgsl.ts';
import { workgroupScanCode } from './workgroup-scan.wgsl.ts';
import { workgroupSortCode } from './workgroup-sort.wgsl.ts';
import { transposingWriter } from './writers.wgsl.ts';

/** A WGSL function, to be called in a template as `${collective}(…)`. */
export type Collective = DeviceFn<Record<never, never>, undefined>;

export interface WorkgroupOptions {
  /** The kernel's workgroup size, which must be a power of two. */
  readonly threads: number;
}

export interface TileOptions extends WorkgroupOptions {
  /** Thread `i` holds the items from `i * itemsPerThread` on. An odd number is fastest. */
  readonly itemsPerThread: number;
}

function forContext(gpu: Context, name: string, code: (call: Call) => Fragment): Collective {
  checkContext({ name }, gpu);
  return build(gpu, name, (call) => moduleFn(name, code(call)));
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

/** `scanValues(item, local)` gives the thread's `own` value and what the workgroup `scanned`. Also gives the results' type. */
function scanningCode(
  call: Call,
  type: DataType,
  operator: unknown,
  options: WorkgroupFoldOptions<DataType>,
): [Declares<'scanValues' | 'resultOf' | 'combine'>, DataType] {
  checkType(call, 'the type', type);
  const threads = threadsOf(call, options, ['as', 'wrap']);
  const fold = foldOf({ name: call.name, options }, type, operator, 'totals');
  const isCast = fold.bits && componentBits(type) !== type;
  const code = wgsl`
    ${workgroupScanCode(call.context, threads, fold.monoid)}
    ${finishCode(fold, fold.bits ?? fold.type)}
    struct Values { own: Value, scanned: Scanned }

    fn scanValues(item: ${type}, local: u32) -> Values {
      enterAs(local);
      ${verifyStatements(fold, wgsl`local == 0`)}
      let x = ${isCast ? wgsl`bitcast<${componentBits(type)}>(item)` : wgsl`item`};
      let own = ${fold.lift ?? wgsl`x`};
      return Values(own, workgroupScan(own));
    }

    fn resultOf(value: Value) -> ${fold.type} { return ${isCast ? wgsl`bitcast<${type}>(finish(value))` : wgsl`finish(value)`}; }`;
  return [code as Declares<'scanValues' | 'resultOf' | 'combine'>, fold.type];
}

/** `(value, local) -> T`: the threads' values combined in order, for every thread. */
export function workgroupReduce<T extends DataType>(
  gpu: Context,
  type: T,
  operator: Operator<NoInfer<T>>,
  options: WorkgroupFoldOptions<SumType<NoInfer<T>>>,
): Collective {
  return forContext(gpu, 'workgroupReduce', (call) => {
    const [scanning, result] = scanningCode(call, type, operator, options);
    return wgsl`
      ${scanning}
      fn main(item: ${type}, local: u32) -> ${result} { return resultOf(scanValues(item, local).scanned.total); }`;
  });
}

/** `(value, local) -> { exclusive, inclusive, total }`: the values before the thread's own, up to it, and all of them. */
export function workgroupScan<T extends DataType>(
  gpu: Context,
  type: T,
  operator: Operator<NoInfer<T>>,
  options: WorkgroupFoldOptions<SumType<NoInfer<T>>>,
): Collective {
  return forContext(gpu, 'workgroupScan', (call) => {
    const [scanning, result] = scanningCode(call, type, operator, options);
    return wgsl`
      ${scanning}
      struct Results { exclusive: ${result}, inclusive: ${result}, total: ${result} }
      fn main(item: ${type}, local: u32) -> Results {
        let values = scanValues(item, local);
        let before = values.scanned.before;
        return Results(resultOf(before), resultOf(combine(before, values.own)), resultOf(values.scanned.total));
      }`;
  });
}

export interface WorkgroupSortOptions<T extends DataType> extends TileOptions {
  /** The default order is that of `sort`. */
  readonly less?: Comparison<T> | undefined;
}

/** `(items: array<T, N>, live, local) -> array<T, N>`: the workgroup's first `live` items sorted stably. The rest may be anything. */
export function workgroupSort<T extends DataType>(
  gpu: Context,
  type: T,
  options: WorkgroupSortOptions<NoInfer<T>>,
): Collective {
  return forContext(gpu, 'workgroupSort', (call) => {
    checkType(call, 'the type', type);
    const shape = shapeOf(call, options, ['less']);
    return wgsl`
      ${workgroupSortCode(exchangeOf(call, shape, type), lessOf(call, type, options.less), false)}
      fn main(own: Own, live: u32, local: u32) -> Own {
        enterAs(local);
        items = own;
        sortItems(min(live, TILE));
        return items;
      }`;
  });
}

export interface WorkgroupHistogramOptions extends TileOptions {
  readonly bins: number;
}

/**
 * `(binOfEach: array<u32, N>, local) -> array<u32, ceil(bins / threads)>`: how many items of the workgroup are in the
 * bins `local`, `local + threads` and so on. An item past the last bin is dropped.
 */
export function workgroupHistogram(gpu: Context, options: WorkgroupHistogramOptions): Collective {
  return forContext(gpu, 'workgroupHistogram', (call) => {
    const { threads, items } = shapeOf(call, options, ['bins']);
    const bins = checkWhole(call, 'bins', options.bins, 1, gpu.limits.maxComputeWorkgroupStorageSize / 4);
    return wgsl`
      var<workgroup> bins: array<atomic<u32>, BINS>;
      ${constants({ BINS: bins, THREADS: threads, ITEMS: items, OWN_BINS: Math.ceil(bins / threads) })}
      fn main(binOfEach: array<u32, ITEMS>, local: u32) -> array<u32, OWN_BINS> {
        for (var step = 0u; step < ITEMS; step++) {
          if (binOfEach[step] < BINS) { atomicAdd(&bins[binOfEach[step]], 1); }
        }
        workgroupBarrier();
        var counts: array<u32, OWN_BINS>;
        for (var own = 0u; own < OWN_BINS; own++) {
          if (own * THREADS + local < BINS) { counts[own] = atomicExchange(&bins[own * THREADS + local], 0); }
        }
        workgroupBarrier();
        return counts;
      }`;
  });
}

/** `(first, local) -> array<T, N>`: the tile of the input from `first` on, in coalesced loads. Items past the end are zero. */
export function workgroupLoad(input: Input, options: TileOptions): Collective {
  return build(input, 'workgroupLoad', (call) => {
    const { type, count, item } = readInput(call, 'the input', input);
    const shape = shapeOf(call, options);
    const code = wgsl`
      ${transposingLoader(exchangeOf(call, shape, type), item(wgsl`first + slot`))}
      fn main(first: u32, local: u32) -> Own {
        enterAs(local);
        let live = min(TILE, ${count} - min(first, ${count}));
        loadTile(first, live);
        readTile();
        workgroupBarrier();
        for (var step = 0u; step < ITEMS; step++) {
          if (thread * ITEMS + step >= live) { items[step] = Item(); }
        }
        return items;
      }`;
    return moduleFn('workgroupLoad', code);
  });
}

/** `(items: array<T, N>, first, local)`: stores the tile from `first` on, in coalesced stores. Items past the end are dropped. */
export function workgroupStore(destination: Stored, options: TileOptions): Collective {
  return build(destination, 'workgroupStore', (call) => {
    readDestination(call, 'the destination', destination);
    const { type } = destination;
    const shape = shapeOf(call, options);
    const results = bindArray(destination, 'output');
    const code = wgsl`
      ${transposingWriter(exchangeOf(call, shape, type), wgsl`${results}[first + slot] = x;`)}
      fn main(own: Own, first: u32, local: u32) {
        enterAs(local);
        items = own;
        storeTile(first, countOf(${results}) - min(first, countOf(${results})));
      }`;
    return moduleFn('workgroupStore', code);
  });
}

/** `(index, amount)`: adds to an item atomically. Any thread may call it alone. An index past the end is dropped. */
export function atomicAddFloat(destination: DeviceArray<F32>): Collective {
  return build(destination, 'atomicAddFloat', (call) => {
    readDestination(call, 'the destination', destination, f32);
    const words = bindArray(destination, 'atomic');
    const code = wgsl`
      fn main(index: u32, amount: f32) {
        if (index >= countOf(${words})) { return; }
        // WGSL has no atomics of floats, so this tries until no other thread has come between. One always gets through.
        var old = atomicLoad(&${words}[index]);
        loop {
          let exchange = atomicCompareExchangeWeak(&${words}[index], old, bitcast<u32>(bitcast<f32>(old) + amount));
          if (exchange.exchanged) { break; }
          old = exchange.old_value;
        }
      }`;
    return moduleFn('atomicAddFloat', code);
  });
}
