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
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindArray, type Call, moduleFn } from '@gridlaunch/launch-core/abi';
import { checkContext, checkFields, checkType, checkWhole, invalid } from '../common/checks.ts';
import { constants } from '../common/constants.ts';
import type { Stored } from '../common/types.ts';
import { bitsType } from '../common/types.ts';
import { type Comparison, lessOf } from '../operators/compare.ts';
import { finishCode } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { asBits } from '../operators/order.wgsl.ts';
import { build, type Input, readDestination, readInput } from '../readers/input.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { atomicAddStatements, workgroupBinsCode } from './bins.wgsl.ts';
import { exchangeCode, loadTileCode, storeTileCode } from './exchange.wgsl.ts';
import { workgroupCode } from './workgroup.wgsl.ts';
import { workgroupScanCode } from './workgroup-scan.wgsl.ts';
import { workgroupSortCode } from './workgroup-sort.wgsl.ts';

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

/** Declares `valueOf(item)` and `resultOf(value)`. */
function scanningCode(call: Call, type: DataType, operator: unknown, options: WorkgroupOptions): Fragment {
  checkType(call, 'the type', type);
  const { monoid, lift = wgsl`x`, finish, bits } = foldOf(call, type, operator);
  const isCast = bits && bitsType(type) !== type;
  return wgsl`
    ${workgroupScanCode(call.context, threadsOf(call, options), monoid)}
    ${finishCode(bits ?? type, finish)}
    fn valueOf(item: ${type}) -> Value {
      let x = ${isCast ? asBits(type, wgsl`item`) : wgsl`item`};
      return ${lift};
    }
    fn resultOf(value: Value) -> ${type} { return ${isCast ? wgsl`bitcast<${type}>(finish(value))` : wgsl`finish(value)`}; }`;
}

/** `(value, local) -> T`: the threads' values combined in order, for every thread. */
export function workgroupReduce<T extends DataType>(
  gpu: Context,
  type: T,
  operator: Operator<NoInfer<T>>,
  options: WorkgroupOptions,
): Collective {
  return forContext(
    gpu,
    'workgroupReduce',
    (call) => wgsl`
    ${scanningCode(call, type, operator, options)}
    fn main(item: ${type}, local: u32) -> ${type} {
      enterAs(local);
      return resultOf(workgroupScan(valueOf(item)).total);
    }`,
  );
}

/** `(value, local) -> { exclusive, inclusive, total }`: the values before the thread's own, up to it, and all of them. */
export function workgroupScan<T extends DataType>(
  gpu: Context,
  type: T,
  operator: Operator<NoInfer<T>>,
  options: WorkgroupOptions,
): Collective {
  return forContext(
    gpu,
    'workgroupScan',
    (call) => wgsl`
    ${scanningCode(call, type, operator, options)}
    struct Results { exclusive: ${type}, inclusive: ${type}, total: ${type} }
    fn main(item: ${type}, local: u32) -> Results {
      enterAs(local);
      let value = valueOf(item);
      let scanned = workgroupScan(value);
      return Results(resultOf(scanned.before), resultOf(combine(scanned.before, value)), resultOf(scanned.total));
    }`,
  );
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
      ${workgroupCode(gpu, shape.threads)}
      ${exchangeCode(shape, type)}
      ${workgroupSortCode(lessOf(call, type, options.less), false)}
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
      ${workgroupBinsCode(bins, u32)}
      ${constants({ THREADS: threads, ITEMS: items, OWN_BINS: Math.ceil(bins / threads) })}
      fn main(binOfEach: array<u32, ITEMS>, local: u32) -> array<u32, OWN_BINS> {
        for (var step = 0u; step < ITEMS; step++) {
          if (binOfEach[step] < BINS) { addToBin(binOfEach[step], 1); }
        }
        workgroupBarrier();
        var counts: array<u32, OWN_BINS>;
        for (var own = 0u; own < OWN_BINS; own++) {
          if (own * THREADS + local < BINS) { counts[own] = takeBin(own * THREADS + local); }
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
      ${workgroupCode(call.context, shape.threads)}
      ${exchangeCode(shape, type)}
      ${loadTileCode(item(wgsl`first + slot`))}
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
      ${workgroupCode(call.context, shape.threads)}
      ${exchangeCode(shape, type)}
      ${storeTileCode(wgsl`${results}[first + slot] = x;`)}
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
        ${atomicAddStatements(f32, wgsl`&${words}[index]`)}
      }`;
    return moduleFn('atomicAddFloat', code);
  });
}
