import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { checkFields, checkValue, isPlain } from '../common/checks.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import { type Columns, type Input, readInput, run } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import { readColumns } from '../results/columns.ts';
import { arrayResults, type Moved, type ResultFor } from '../results/results.ts';
import { type AnyMoveOptions, type ColumnsOptions, type MoveOptions, storeResult } from '../results/store-result.ts';
import type { PermutedOptions, ValueFor } from '../views/adapters.ts';
import { permutedReader } from '../views/applied.wgsl.ts';

/** The options of `gather`. */
export interface GatherOptions<I, T extends DataType> extends MoveOptions<I, T>, PermutedOptions<T> {}

/** The options of a `gather` of columns. */
export interface GatherColumnsOptions<I, C extends Columns> extends ColumnsOptions<I, C> {
  /** Each column's item for an index that is out of range. Without it, such an index fails the call. */
  readonly missing?: { readonly [Name in keyof C]: ValueFor<C[Name]['type']> } | undefined;
}

type AnyOptions = AnyMoveOptions & { readonly missing?: unknown };

function gatherRows(call: Call<AnyOptions>, columns: Columns, indices: Reader): unknown {
  const { readers, types } = readColumns(call, 'the source', columns);
  const { missing, out } = call.options;
  if (missing !== undefined) checkFields(call, 'missing', missing, Object.keys(types));
  const { targets, finish } = arrayResults(call, types, out, { extent: indices, inputs: {}, isFromReaders: true });
  for (const [name, reader] of Object.entries(readers)) {
    const value = isPlain(missing) ? checkValue(call, `missing.${name}`, missing[name], reader.type) : undefined;
    targets[name]?.write(permutedReader(reader, indices, value));
  }
  return finish(indices.count);
}

/**
 * Gives `column[indices[i]]` for each `i`, from each column.
 *
 * @example
 * const cheapestFirst = gather({ id, price }, argsort(price));
 */
export function gather<C extends Columns, I extends Input<Integer>>(
  columns: C,
  indices: I,
  options?: NoInfer<GatherColumnsOptions<I, C>>,
): Moved<I, C>;
/**
 * Gives `source[indices[i]]` for each `i`. An index that is out of range gives `missing`, or else fails the call with
 * `outOfRange`.
 *
 * @example
 * const cheapestFirst = gather(id, argsort(price));
 */
export function gather<T extends DataType, I extends Input<Integer>>(
  source: Input<T>,
  indices: I,
  options?: NoInfer<GatherOptions<I, T>>,
): ResultFor<I, T>;
export function gather(source: Input | Columns, indices: Input, options?: AnyOptions): unknown {
  return run([source, indices], 'gather', options, ['out', 'missing'], (call) => {
    const places = readInput(call, 'indices', indices, INTEGERS);
    if (isPlain(source)) return gatherRows(call, source as Columns, places);
    const items = readInput(call, 'the source', source as Input);
    const { missing } = call.options;
    const value = missing === undefined ? undefined : checkValue(call, 'missing', missing, items.type);
    return storeResult(call, permutedReader(items, places, value), { indices }, 'indices');
  });
}
