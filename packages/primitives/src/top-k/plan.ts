import type { Call } from '@gridlaunch/launch-core/abi';
import type { Extent } from '../common/extent.ts';
import type { Reader } from '../readers/reader.ts';
import { ranksOf } from '../sort/ranks.ts';
import { selectByRadix } from './radix-select.ts';
import { groupSizeFor, playTournament } from './tournament.ts';

/** The indices of the best `wanted` keys, best first. */
export function bestIndices(call: Call, keys: Reader, wanted: Extent, smallest: boolean): Reader {
  const ranks = ranksOf(keys, !smallest);
  const size = groupSizeFor(call, keys, wanted);
  return size ? playTournament(call, ranks, wanted, size) : selectByRadix(call, ranks, 8 * keys.type.size, wanted);
}
