import type { CallOptions, DataType, DeviceArray, DeviceScalar } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import type { FittedTile } from '../collectives/tile-shape.ts';
import { type Extent, fixedExtent, shorter } from '../common/extent.ts';
import { endsOf, type Fold, ofTotals, unfinished } from '../operators/monoid.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { piecesOf } from '../readers/pieces.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { scalarResult } from '../results/results.ts';
import { maxShortLength } from '../tuning/short.ts';
import { inOrderIfNeeded, type ReduceMethod } from './policy.ts';
import { reduceCode, type Share } from './reduce.wgsl.ts';

/** The options of a call whose result is one value of `T`. */
export interface ReduceOptions<T extends DataType> extends CallOptions {
  /** Receives the result, and is returned. */
  readonly out?: DeviceScalar<T> | undefined;
}

function reduceInto(
  call: Call,
  shape: FittedTile & { readonly share: Share },
  reader: Reader,
  fold: Fold,
  results: DeviceArray | DeviceScalar,
  workgroups: Extent,
): void {
  const code = reduceCode(call.context, shape, reader, fold, results, workgroups);
  launch(call, 'reduceTiles', gridOf(call, workgroups, shape.threads), code, {
    overwrites: [results],
    itemsPerThread: 4 * shape.quads,
  });
}

/** One unfinished value for each workgroup. With as many workgroups as tiles, each is its tile's total. */
export function partialTotals(
  call: Call,
  shape: FittedTile & { readonly share: Share },
  reader: Reader,
  fold: Fold,
  workgroups: Extent,
): Reader {
  const totals = call.scratch(fold.monoid.type, workgroups.capacity);
  reduceInto(call, shape, reader, unfinished(fold), totals, workgroups);
  return workgroups.counted ? within(arrayReader(totals), workgroups) : arrayReader(totals);
}

/** One dispatch for a short input, and otherwise two. */
function reducePiece(call: Call, method: ReduceMethod, reader: Reader, fold: Fold, target: DeviceScalar): void {
  const policy = method(call, fold, reader.type);
  const workgroups = shorter(tilesOf(policy, reader), fixedExtent(policy.maxWorkgroups));
  if (workgroups.capacity <= 1 || reader.capacity <= maxShortLength(call.context)) {
    reduceInto(call, policy, reader, fold, target, fixedExtent(1));
  } else {
    // As a plain value, the number is the same code for few tiles and for many, so both share a pipeline.
    const totals = partialTotals(
      call,
      policy,
      reader,
      fold,
      workgroups.counted ? workgroups : fixedExtent(workgroups.capacity),
    );
    // There are few totals, so a thread that loads one quad is done soonest.
    reduceInto(call, { ...policy, quads: 1 }, totals, ofTotals(fold), target, fixedExtent(1));
  }
}

export function reduceBy<T extends DataType>(
  method: ReduceMethod,
  call: Call<{ out?: unknown } & CallOptions>,
  items: Reader,
  fold: Fold,
  type: T,
): DeviceScalar<T> {
  const result = scalarResult(call, type, call.options.out);
  const [reader, target] = endsOf<DeviceScalar>(fold, items, result);
  const pieces = piecesOf(reader);
  if (pieces[0].isWhole) {
    reducePiece(call, method, reader, fold, target);
    return result;
  }
  const totals = call.scratch(fold.monoid.type, pieces.length);
  pieces.forEach((piece, index) => {
    reducePiece(call, method, piece.of(reader), unfinished(piece.folding(fold)), totals.scalarAt(index));
  });
  reducePiece(call, method, arrayReader(totals), ofTotals(fold), target);
  return result;
}

/** Reduces by any fold. A call whose operator always commutes bundles less if it names its method to `reduceBy`. */
export function reduceReader<T extends DataType>(
  call: Call<{ out?: unknown } & CallOptions>,
  items: Reader,
  fold: Fold,
  type: T,
): DeviceScalar<T> {
  return reduceBy(inOrderIfNeeded, call, items, fold, type);
}
