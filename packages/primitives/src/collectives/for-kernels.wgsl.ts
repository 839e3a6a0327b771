// The collectives as modules for the caller's kernels. In each, `main` is the function that the caller sees.
import { type Context, type DataType, type DeviceFn, type Fragment, wgsl } from '@gridlaunch/launch-core';
import type { BoundParam } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { componentBits, finishCode, type TypedFold, verifyStatements } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import type { ExchangeCode } from './exchange.wgsl.ts';
import { transposingLoader } from './loaders.wgsl.ts';
import { workgroupScanCode } from './workgroup-scan.wgsl.ts';
import { workgroupSortCode } from './workgroup-sort.wgsl.ts';
import { transposingWriter } from './writers.wgsl.ts';

/** A fold of one item of `type` from each thread. */
export interface ThreadsFold {
  readonly threads: number;
  readonly type: DataType;
  readonly fold: TypedFold;
}

/** `scanValues(item, local)` gives the thread's `own` value and what the workgroup `scanned`. */
function scanningCode(
  gpu: Context,
  { threads, type, fold }: ThreadsFold,
): Declares<'scanValues' | 'resultOf' | 'combine'> {
  const isCast = fold.bits && componentBits(type) !== type;
  return wgsl`
    ${workgroupScanCode(gpu, threads, fold.monoid)}
    ${finishCode(fold, fold.bits ?? fold.type)}
    struct Values { own: Value, scanned: Scanned }

    fn scanValues(item: ${type}, local: u32) -> Values {
      thread = local;
      ${verifyStatements(fold, wgsl`local == 0`)}
      let x = ${isCast ? wgsl`bitcast<${componentBits(type)}>(item)` : wgsl`item`};
      // This declares index, since a fold's lift may use it.
      let index = local;
      let own = ${fold.lift ?? wgsl`x`};
      return Values(own, workgroupScan(own));
    }

    fn resultOf(value: Value) -> ${fold.type} {
      return ${isCast ? wgsl`bitcast<${type}>(finish(value))` : wgsl`finish(value)`};
    }` as Declares<'scanValues' | 'resultOf' | 'combine'>;
}

export function reduceModule(gpu: Context, job: ThreadsFold): Fragment {
  return wgsl`
    ${scanningCode(gpu, job)}
    fn main(item: ${job.type}, local: u32) -> ${job.fold.type} { return resultOf(scanValues(item, local).scanned.total); }`;
}

export function scanModule(gpu: Context, job: ThreadsFold): Fragment {
  const result = job.fold.type;
  return wgsl`
    ${scanningCode(gpu, job)}
    struct Results { exclusive: ${result}, inclusive: ${result}, total: ${result} }

    fn main(item: ${job.type}, local: u32) -> Results {
      let values = scanValues(item, local);
      let before = values.scanned.before;
      return Results(resultOf(before), resultOf(combine(before, values.own)), resultOf(values.scanned.total));
    }`;
}

export function sortModule(exchange: ExchangeCode, less: DeviceFn): Fragment {
  return wgsl`
    ${workgroupSortCode(exchange, less, false)}
    fn main(own: Own, live: u32, local: u32) -> Own {
      thread = local;
      items = own;
      sortItems(min(live, TILE));
      return items;
    }`;
}

export function histogramModule({ threads, items }: ExchangeShape, bins: number): Fragment {
  return wgsl`
    ${constants({ BINS: bins, THREADS: threads, ITEMS: items, OWN_BINS: Math.ceil(bins / threads) })}
    var<workgroup> bins: array<atomic<u32>, BINS>;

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
}

export function loadModule(exchange: ExchangeCode, { count, item }: Reader): Fragment {
  return wgsl`
    ${transposingLoader(exchange, item(wgsl`first + slot`))}
    fn main(first: u32, local: u32) -> Own {
      thread = local;
      let live = min(TILE, ${count} - min(first, ${count}));
      loadTile(first, live);
      readTile();
      workgroupBarrier();
      for (var step = 0u; step < ITEMS; step++) {
        if (thread * ITEMS + step >= live) { items[step] = Item(); }
      }
      return items;
    }`;
}

export function storeModule(exchange: ExchangeCode, results: BoundParam): Fragment {
  return wgsl`
    ${transposingWriter(exchange, wgsl`${results}[first + slot] = x;`)}
    fn main(own: Own, first: u32, local: u32) {
      thread = local;
      items = own;
      storeTile(first, countOf(${results}) - min(first, countOf(${results})));
    }`;
}

/** WGSL has no atomics of floats, so this tries until no other thread has come between. One always gets through. */
export function addFloatModule(words: BoundParam): Fragment {
  return wgsl`
    fn main(index: u32, amount: f32) {
      if (index >= countOf(${words})) { return; }
      var old = atomicLoad(&${words}[index]);
      loop {
        let exchange = atomicCompareExchangeWeak(&${words}[index], old, bitcast<u32>(bitcast<f32>(old) + amount));
        if (exchange.exchanged) { break; }
        old = exchange.old_value;
      }
    }`;
}
