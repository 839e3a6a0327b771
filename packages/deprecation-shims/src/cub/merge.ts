import {
  type Comparison,
  type Either,
  type Input,
  type MergeOptions,
  merge,
  mergePairs,
  mergeSort,
  mergeSortPairs,
  type OutFor,
  type PairsFor,
  type PairsOut,
  type ResultFor,
} from '@gridlaunch/primitives';
import { IN_PLACE, type Preset, withFlag } from './with-flag.ts';

type Less<Keys extends Input> = NoInfer<Comparison<Keys['type']>>;

const PAIRS_IN_PLACE: Preset = (keys, values) => ({ out: { keys, values } });

function sortKeysBy<Keys extends Input>(
  keys: Keys,
  less: Less<Keys>,
  options?: NoInfer<MergeOptions<OutFor<Keys, Keys['type']>>>,
): ResultFor<Keys, Keys['type']> {
  return mergeSort(keys, less, options);
}

function sortPairsBy<Keys extends Input, Values extends Input>(
  keys: Keys,
  values: Values,
  less: Less<Keys>,
  options?: NoInfer<MergeOptions<PairsOut<Keys, Values>>>,
): PairsFor<Keys, Values> {
  return mergeSortPairs(keys, values, less, options);
}

function mergeKeysBy<A extends Input, B extends Input<A['type']>>(
  a: A,
  b: B,
  less: Less<A>,
  options?: NoInfer<MergeOptions<OutFor<Either<A, B>, A['type']>>>,
): ResultFor<Either<A, B>, A['type']> {
  return merge(a, b, less, options);
}

function mergePairsBy<
  Keys extends Input,
  Values extends Input,
  KeysB extends Input<Keys['type']>,
  ValuesB extends Input<Values['type']>,
>(
  keysA: Keys,
  valuesA: Values,
  keysB: KeysB,
  valuesB: ValuesB,
  less: Less<Keys>,
  options?: NoInfer<MergeOptions<PairsOut<Keys, Values, Either<Either<Keys, Values>, Either<KeysB, ValuesB>>>>>,
): ReturnType<typeof mergePairs<Keys, Values, KeysB, ValuesB>> {
  return mergePairs(keysA, valuesA, keysB, valuesB, less, options);
}

/**
 * CUB's names for sorting by a comparison. As in CUB, they work in place unless their names end in `Copy`. All of them
 * are stable.
 */
export const DeviceMergeSort = {
  SortKeys: withFlag('DeviceMergeSort.SortKeys', sortKeysBy, IN_PLACE),
  SortKeysCopy: withFlag('DeviceMergeSort.SortKeysCopy', sortKeysBy),
  SortPairs: withFlag('DeviceMergeSort.SortPairs', sortPairsBy, PAIRS_IN_PLACE),
  SortPairsCopy: withFlag('DeviceMergeSort.SortPairsCopy', sortPairsBy),
  StableSortKeys: withFlag('DeviceMergeSort.StableSortKeys', sortKeysBy, IN_PLACE),
  StableSortKeysCopy: withFlag('DeviceMergeSort.StableSortKeysCopy', sortKeysBy),
  StableSortPairs: withFlag('DeviceMergeSort.StableSortPairs', sortPairsBy, PAIRS_IN_PLACE),
};

/** CUB's names for merging two sorted inputs. */
export const DeviceMerge = {
  MergeKeys: withFlag('DeviceMerge.MergeKeys', mergeKeysBy),
  MergePairs: withFlag('DeviceMerge.MergePairs', mergePairsBy),
};
