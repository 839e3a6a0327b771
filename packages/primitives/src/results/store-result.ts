import type { CallOptions, DataType } from '@gridlaunch/launch-core';
import type { Call, Precondition } from '@gridlaunch/launch-core/abi';
import type { Columns } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import { arrayResult, type Inputs, type MovedOut, type OutFor } from './results.ts';

/** The options of a call whose result is an array of `T`, counted if the input `I` is. */
export interface MoveOptions<I, T extends DataType> extends CallOptions {
  /** Receives the result. It may overlap what the call reads, which is then read first. */
  readonly out?: OutFor<I, T> | undefined;
}

/** The options of a call that moves columns. Its results are counted if the input `I` is. */
export interface ColumnsOptions<I, C extends Columns> extends CallOptions {
  /** Receives the columns. One that is left out gets new storage. */
  readonly out?: MovedOut<I, C> | undefined;
}

export type AnyMoveOptions = CallOptions & { readonly out?: unknown };

/** The result that holds what `reader` gives. It can overwrite the input named `overwritable` directly. */
export function storeResult(
  call: Call<AnyMoveOptions>,
  reader: Reader,
  inputs: Inputs = {},
  overwritable?: string,
  preconditions?: readonly Precondition[],
): never {
  const result = arrayResult(call, reader.type, call.options.out, {
    extent: reader,
    inputs,
    overwritable,
    isFromReaders: true,
  });
  result.write(reader, preconditions);
  return result.finish(reader.count) as never;
}
