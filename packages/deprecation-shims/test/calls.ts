// A call of everything that takes options. `O` stands for those, in the scope of `VALUES`.

export const VALUES = `const x = gpu.upload(u32, [3, 1, 2, 2]);
  const sorted = gpu.upload(u32, [1, 2, 2, 3]);
  const offsets = gpu.upload(u32, [0, 1, 4]);
  const y = gpu.alloc(u32, 4);`;

/** The arguments before the options, for each group of algorithms. */
const ARGUMENTS = {
  x: `argMax argMin argsort copy exclusiveSum inclusiveSum max min minMax nonTrivialRuns runLengthEncode shuffle sort sum
    adjacentDifference isSorted isSortedUntil mergeSort offsetsOf unique distinct hashIndex mean variance`,
  'x, p.ops.max': 'exclusiveScan inclusiveScan reduce',
  "x, 'x > 1'": 'allOf anyOf countIf findIf partition selectIf',
  "x, 'x > 2', 'x > 1'": 'partitionThreeWay',
  'x, x': `exclusiveSumByKey gather inclusiveSumByKey innerProduct selectFlagged sortPairs equal mergeSortPairs mismatch
    uniqueByKey join`,
  'sorted, sorted':
    'binarySearch histogramRange lowerBound upperBound merge setDifference setIntersection setSymmetricDifference setUnion',
  'x, x, p.ops.max': 'exclusiveScanByKey inclusiveScanByKey reduceByKey',
  'sorted, x, sorted, x': 'mergePairs',
  'x, offsets': 'segmentedArgMax segmentedArgMin segmentedSort',
  'x, offsets, p.ops.max': 'segmentedExclusiveScan segmentedInclusiveScan segmentedReduce',
  'x, x, offsets': 'segmentedSortPairs',
  'x, offsets, 1': 'segmentedTopK',
  'x, x, offsets, 1': 'segmentedTopKPairs',
  'x, 2': 'topK fill sample',
  'sorted, 4': 'keyOffsets',
  'x, x, 2': 'topKPairs',
  "x, u32, 'x + 1'": 'transform',
  "x, 'x++'": 'forEach',
  'x, x, y': 'scatter',
  'x, { rows: p.aggregate.count() }': 'groupBy',
  'p.hashIndex(x), x': 'lookup',
  'x, [0.5]': 'quantiles',
  'x, y, { from: x, to: x, lengths: x }': 'batchedCopy',
};

export const ALGORITHM_CALLS = {
  ...Object.fromEntries(
    Object.entries(ARGUMENTS).flatMap(([args, names]) =>
      names.split(/\s+/).map((name) => [name, `p.${name}(${args}, O)`]),
    ),
  ),
  histogram2d: 'p.histogram2d(x, x, { bins: [2, 2], lower: [0, 0], upper: [4, 4], ...O })',
  histogramEven: 'p.histogramEven(x, { bins: 2, lower: 0, upper: 4, ...O })',
  expand: 'p.expand(x, { capacity: 8, ...O })',
  runLengthDecode: 'p.runLengthDecode(x, x, { capacity: 8, ...O })',
};

const sorts = (family, rest, prefixes = ['']) =>
  prefixes.flatMap((prefix) => {
    const [keys, pairs] = [`${family}.${prefix}SortKeys`, `${family}.${prefix}SortPairs`];
    const [up, down] = rest
      ? [
          [3, 1, 2, 2],
          [3, 2, 2, 1],
        ]
      : [
          [1, 2, 2, 3],
          [3, 2, 2, 1],
        ];
    const [upValues, downValues] = rest
      ? [
          [1, 2, 2, 3],
          [1, 2, 3, 2],
        ]
      : [
          [2, 2, 3, 1],
          [1, 2, 3, 2],
        ];
    return [
      [keys, `x${rest}`, up],
      [`${keys}Descending`, `x${rest}`, down],
      [pairs, `x, sorted${rest}`, { keys: up, values: upValues }],
      [`${pairs}Descending`, `x, sorted${rest}`, { keys: down, values: downValues }],
    ];
  });
const each = (family, names, ...rest) => names.split(' ').map((name) => [`${family}.${name}`, ...rest]);
const PAIRS = { keys: [1, 2, 2, 3], values: [2, 2, 3, 1] };
const EVEN = '{ bins: 2, lower: 0, upper: 4 }';

/** Each of CUB's names, its arguments, what its result reads as, its options, and what `x` then holds if it changes. */
export const CUB_CALLS = [
  ['DeviceReduce.Reduce', 'x, p.ops.product', 12],
  ['DeviceReduce.Sum', 'x', 8],
  ['DeviceReduce.Min', 'x', 1],
  ['DeviceReduce.Max', 'x', 3],
  ['DeviceReduce.ArgMin', 'x', { index: 1, value: 1 }],
  ['DeviceReduce.ArgMax', 'x', { index: 0, value: 3 }],
  ['DeviceReduce.ReduceByKey', 'x, sorted, p.ops.sum', { keys: [3, 1, 2], values: [1, 2, 5] }],
  ['DeviceSegmentedReduce.Reduce', 'x, offsets, p.ops.product', [3, 4]],
  ['DeviceSegmentedReduce.Sum', 'x, offsets', [3, 5]],
  ['DeviceSegmentedReduce.Min', 'x, offsets', [3, 1]],
  ['DeviceSegmentedReduce.Max', 'x, offsets', [3, 2]],
  [
    'DeviceSegmentedReduce.ArgMin',
    'x, offsets',
    [
      { index: 0, value: 3 },
      { index: 0, value: 1 },
    ],
  ],
  [
    'DeviceSegmentedReduce.ArgMax',
    'x, offsets',
    [
      { index: 0, value: 3 },
      { index: 1, value: 2 },
    ],
  ],
  ...each('DeviceHistogram', 'HistogramEven MultiHistogramEven', 'x', [1, 3], EVEN),
  ...each('DeviceHistogram', 'HistogramRange MultiHistogramRange', 'x, [0, 3, 9]', [3, 1]),
  ['DeviceFind.FindIf', "x, 'x == 2'", 2],
  ['DeviceFind.LowerBound', "sorted, x, 'a < b'", [3, 0, 1, 1]],
  ['DeviceFind.UpperBound', "sorted, x, 'a < b'", [4, 1, 3, 3]],
  ['DeviceScan.InclusiveSum', 'x', [3, 4, 6, 8]],
  ['DeviceScan.ExclusiveSum', 'x', [0, 3, 4, 6]],
  ['DeviceScan.InclusiveScan', 'x, p.ops.product', [3, 3, 6, 12]],
  ['DeviceScan.ExclusiveScan', 'x, p.ops.product', [1, 3, 3, 6]],
  ['DeviceScan.InclusiveSumByKey', 'sorted, x', [3, 1, 3, 2]],
  ['DeviceScan.ExclusiveSumByKey', 'sorted, x', [0, 0, 1, 0]],
  ['DeviceScan.InclusiveScanByKey', 'x, sorted, p.ops.product', [1, 2, 2, 6]],
  ['DeviceScan.ExclusiveScanByKey', 'x, sorted, p.ops.product', [1, 1, 1, 2]],
  ['DeviceSegmentedScan.InclusiveSegmentedSum', 'x, offsets', [3, 1, 3, 5]],
  ['DeviceSegmentedScan.ExclusiveSegmentedSum', 'x, offsets', [0, 0, 1, 3]],
  ['DeviceSegmentedScan.InclusiveSegmentedScan', 'x, offsets, p.ops.product', [3, 1, 2, 4]],
  ['DeviceSegmentedScan.ExclusiveSegmentedScan', 'x, offsets, p.ops.product', [1, 1, 1, 2]],
  ['DeviceSelect.If', "x, 'x > 1'", [3, 2, 2]],
  ['DeviceSelect.Flagged', 'offsets, offsets', [1, 4]],
  ['DeviceSelect.Unique', 'x', [3, 1, 2]],
  ['DeviceSelect.UniqueByKey', 'x, sorted', { keys: [3, 1, 2], values: [1, 2, 2] }],
  ['DevicePartition.If', "x, 'x > 1'", { selected: [3, 2, 2], rejected: [1] }],
  ['DevicePartition.ThreeWayIf', "x, 'x > 2', 'x > 1'", { first: [3], second: [2, 2], rejected: [1] }],
  ['DeviceRunLengthEncode.Encode', 'x', { values: [3, 1, 2], counts: [1, 1, 2] }],
  ['DeviceRunLengthEncode.NonTrivialRuns', 'sorted', { values: [2], counts: [2], offsets: [1] }],
  ...sorts('DeviceRadixSort', ''),
  ...sorts('DeviceSegmentedRadixSort', ', offsets'),
  ...sorts('DeviceSegmentedSort', ', offsets', ['', 'Stable']),
  ['DeviceTopK.MaxKeys', 'x, 2', [3, 2]],
  ['DeviceTopK.MinKeys', 'x, 2', [1, 2]],
  ['DeviceTopK.MaxPairs', 'x, sorted, 1', { keys: [3], values: [1] }],
  ['DeviceTopK.MinPairs', 'x, sorted, 1', { keys: [1], values: [2] }],
  ...each('DeviceMergeSort', 'SortKeys StableSortKeys', "x, 'a < b'", PAIRS.keys, undefined, PAIRS.keys),
  ...each('DeviceMergeSort', 'SortKeysCopy StableSortKeysCopy', "x, 'a < b'", PAIRS.keys),
  ...each('DeviceMergeSort', 'SortPairs StableSortPairs', "x, sorted, 'a < b'", PAIRS, undefined, PAIRS.keys),
  ['DeviceMergeSort.SortPairsCopy', "x, sorted, 'a < b'", PAIRS],
  ['DeviceMerge.MergeKeys', "sorted, offsets, 'a < b'", [0, 1, 1, 2, 2, 3, 4]],
  [
    'DeviceMerge.MergePairs',
    "sorted, x, offsets, offsets, 'a < b'",
    { keys: [0, 1, 1, 2, 2, 3, 4], values: [0, 3, 1, 1, 2, 2, 4] },
  ],
  ['DeviceAdjacentDifference.SubtractLeft', "x, 'a + b'", [3, 4, 3, 4], undefined, [3, 4, 3, 4]],
  ['DeviceAdjacentDifference.SubtractLeftCopy', "sorted, 'a - b'", [1, 1, 0, 1]],
  ['DeviceTransform.Transform', "x, u32, 'x + 1'", [4, 2, 3, 3]],
  ['DeviceTransform.Fill', 'y, 6', [6, 6, 6, 6]],
  ['DeviceFor.ForEach', "y, 'x = index'", [0, 1, 2, 3]],
  ...['DeviceCopy', 'DeviceMemcpy'].map((family) => [
    `${family}.Batched`,
    'x, y, { from: offsets.take(1), to: sorted.take(1), lengths: x.take(1) }',
    [0, 3, 1, 2],
  ]),
];
