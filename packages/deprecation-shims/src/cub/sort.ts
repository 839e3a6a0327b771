import { segmentedSort, segmentedSortPairs, sort, sortPairs, topK, topKPairs } from '@gridlaunch/primitives';
import { type Preset, withFlag } from './with-flag.ts';

const DESCENDING: Preset = () => ({ descending: true });
const SMALLEST: Preset = () => ({ smallest: true });

/** CUB's names for sorting numbers. */
export const DeviceRadixSort = {
  SortKeys: withFlag('DeviceRadixSort.SortKeys', sort),
  SortKeysDescending: withFlag('DeviceRadixSort.SortKeysDescending', sort, DESCENDING),
  SortPairs: withFlag('DeviceRadixSort.SortPairs', sortPairs),
  SortPairsDescending: withFlag('DeviceRadixSort.SortPairsDescending', sortPairs, DESCENDING),
};

/** CUB's names for sorting each segment. */
export const DeviceSegmentedRadixSort = {
  SortKeys: withFlag('DeviceSegmentedRadixSort.SortKeys', segmentedSort),
  SortKeysDescending: withFlag('DeviceSegmentedRadixSort.SortKeysDescending', segmentedSort, DESCENDING),
  SortPairs: withFlag('DeviceSegmentedRadixSort.SortPairs', segmentedSortPairs),
  SortPairsDescending: withFlag('DeviceSegmentedRadixSort.SortPairsDescending', segmentedSortPairs, DESCENDING),
};

/** CUB's names for sorting each segment. All of them are stable. */
export const DeviceSegmentedSort = {
  SortKeys: withFlag('DeviceSegmentedSort.SortKeys', segmentedSort),
  SortKeysDescending: withFlag('DeviceSegmentedSort.SortKeysDescending', segmentedSort, DESCENDING),
  SortPairs: withFlag('DeviceSegmentedSort.SortPairs', segmentedSortPairs),
  SortPairsDescending: withFlag('DeviceSegmentedSort.SortPairsDescending', segmentedSortPairs, DESCENDING),
  StableSortKeys: withFlag('DeviceSegmentedSort.StableSortKeys', segmentedSort),
  StableSortKeysDescending: withFlag('DeviceSegmentedSort.StableSortKeysDescending', segmentedSort, DESCENDING),
  StableSortPairs: withFlag('DeviceSegmentedSort.StableSortPairs', segmentedSortPairs),
  StableSortPairsDescending: withFlag('DeviceSegmentedSort.StableSortPairsDescending', segmentedSortPairs, DESCENDING),
};

/** CUB's names for finding the largest or smallest keys. */
export const DeviceTopK = {
  MaxKeys: withFlag('DeviceTopK.MaxKeys', topK),
  MinKeys: withFlag('DeviceTopK.MinKeys', topK, SMALLEST),
  MaxPairs: withFlag('DeviceTopK.MaxPairs', topKPairs),
  MinPairs: withFlag('DeviceTopK.MinPairs', topKPairs, SMALLEST),
};
