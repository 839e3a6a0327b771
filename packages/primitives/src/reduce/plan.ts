import type { CallOptions, DataType, DeviceArray, DeviceScalar } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { type Reader, readerOf } from '../collectives/reader.ts';
import { type TileShape, tileCount } from '../collectives/tile.wgsl.ts';
import type { Input } from '../common/checks.ts';
import { scalarResult } from '../common/results.ts';
import type { Fold } from '../operators/monoid.ts';
import { reducePolicy } from './policy.ts';
import { reduceKernel } from './reduce.wgsl.ts';

export interface ReduceOptions<T extends DataType> extends CallOptions {
  /** Receives the result, and is returned. */
  readonly out?: DeviceScalar<T> | undefined;
}

function launch(
  call: Call,
  shape: TileShape,
  reader: Reader,
  fold: Fold,
  results: DeviceArray | DeviceScalar,
  workgroups: number,
): void {
  const kernel = reduceKernel(call.context, shape, reader, fold, results.type);
  const config = { items: workgroups * shape.threads, workgroupSize: shape.threads };
  call.launch(kernel, config, { results }, { overwrites: [results], itemsPerThread: 4 * shape.quads });
}

/** One unfinished value for each workgroup. With as many workgroups as tiles, each is its tile's total. */
export function partialTotals(
  call: Call,
  shape: TileShape,
  reader: Reader,
  fold: Fold,
  workgroups: number,
): DeviceArray {
  const totals = call.scratch(fold.monoid.type, workgroups);
  launch(call, shape, reader, { ...fold, finish: undefined }, totals, workgroups);
  return totals;
}

/** One dispatch for one tile, and otherwise two. */
export function reduceReader<T extends DataType>(
  call: Call<{ out?: unknown } & CallOptions>,
  reader: Reader,
  fold: Fold,
  type: T,
): DeviceScalar<T> {
  const result = scalarResult(call, type, call.options.out);
  const target = fold.bits ? result.reinterpret(fold.bits.result) : result;
  const policy = reducePolicy(call, fold.monoid.type);
  const workgroups = Math.min(tileCount(policy, reader.capacity), policy.maxWorkgroups);
  if (workgroups <= 1) {
    launch(call, policy, reader, fold, target, 1);
  } else {
    const totals = partialTotals(call, policy, reader, fold, workgroups);
    launch(call, policy, readerOf(totals), { ...fold, lift: undefined }, target, 1);
  }
  return result;
}

export function reduceInput<T extends DataType>(
  call: Call<{ out?: unknown } & CallOptions>,
  input: Input,
  fold: Fold,
  type: T,
): DeviceScalar<T> {
  return reduceReader(call, readerOf(fold.bits ? input.reinterpret(fold.bits.item) : input), fold, type);
}
