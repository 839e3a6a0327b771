import { type DataType, type DeviceScalar, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { varying } from '@gridlaunch/launch-core/abi';
import { valueCode } from '../common/checks.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { gatherReader, indexedReader } from '../readers/reader.ts';
import type { ResultFor } from '../results/results.ts';
import { type MoveOptions, storeResult } from '../results/store-result.ts';
import { permutation } from './move.wgsl.ts';

/** The options of `shuffle`. */
export interface ShuffleOptions<I, T extends DataType> extends MoveOptions<I, T> {
  /** One seed and one length give one order, on every device. The default is a new seed for each call and replay. */
  readonly seed?: number | DeviceScalar<U32> | undefined;
}

/**
 * The items in a pseudo-random order. It is not fit for secrets.
 *
 * @example
 * const dealt = shuffle(ids, { seed: 7 });
 */
export function shuffle<I extends Input>(
  input: I,
  options?: NoInfer<ShuffleOptions<I, I['type']>>,
): ResultFor<I, I['type']> {
  const seed = options?.seed;
  // Among the options, each new seed would have a plan of its own.
  const known = typeof seed === 'number' && seed === seed >>> 0 ? varying(u32(seed)) : undefined;
  return run([input, known], 'shuffle', known ? { ...options, seed: undefined } : options, ['out', 'seed'], (call) => {
    const reader = readInput(call, 'the input', input);
    const key = valueCode(call, 'seed', known ?? call.options.seed ?? call.randomWord());
    const permute = permutation();
    const indices = indexedReader(u32, reader, (index) => wgsl`${permute}(${index}, ${reader.count}, ${key})`);
    return storeResult(call, gatherReader(reader, indices));
  });
}
