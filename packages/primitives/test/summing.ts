// Every call that combines items, in one form. It takes groups of items, which become its runs, segments or bins.
//
//   run      (algorithms, gpu, { type, groups, gap }, operator, options) => the results, group by group. `gap` is an item
//            for what lies between segments
//   expect   (group, combine, initial) => the results of one group
//   isWhole  there can be only one group
import { u32 } from '@gridlaunch/launch-core';
import { segmentedReduce } from '@gridlaunch/primitives';

const total = (group, combine, initial) => [group.reduce(combine, initial)];

const prefixes = (inclusive) => (group, combine, initial) => {
  const all = [initial];
  for (const item of group) all.push(combine(all.at(-1), item));
  return inclusive ? all.slice(1) : all.slice(0, -1);
};

const itemsOf = (gpu, { type, groups }) => gpu.upload(type, groups.flat());
const keysOf = (gpu, { groups }) =>
  gpu.upload(
    u32,
    groups.flatMap((group, index) => group.map(() => index)),
  );

/** An input with two items of gap before each group, its segments, and where those are. */
function withGaps(gpu, { type, groups, gap }) {
  let end = 0;
  const ranges = groups.map(({ length }) => {
    end += 2 + length;
    return [end - length, end];
  });
  const [begin, ends] = [0, 1].map((side) =>
    gpu.upload(
      u32,
      ranges.map((range) => range[side]),
    ),
  );
  return [
    gpu.upload(
      type,
      groups.flatMap((group) => [gap, gap, ...group]),
    ),
    { begin, end: ends },
    ranges,
  ];
}

const scans = (inclusive, name = inclusive ? 'inclusiveScan' : 'exclusiveScan') => ({
  [name]: {
    isWhole: true,
    run: (a, gpu, data, op, options) => a[name](itemsOf(gpu, data), op, options).read(),
    expect: prefixes(inclusive),
  },
  [`${name}ByKey`]: {
    run: (a, gpu, data, op, options) => a[`${name}ByKey`](keysOf(gpu, data), itemsOf(gpu, data), op, options).read(),
    expect: prefixes(inclusive),
  },
  [`segmented${name[0].toUpperCase()}${name.slice(1)}`]: {
    async run(a, gpu, data, op, options) {
      const [items, segments, ranges] = withGaps(gpu, data);
      const all = await (inclusive ? a.segmentedInclusiveScan : a.segmentedExclusiveScan)(
        items,
        segments,
        op,
        options,
      ).read();
      return ranges.flatMap((range) => [...all.slice(...range)]);
    },
    expect: prefixes(inclusive),
  },
});

export const FORMS = {
  reduce: {
    isWhole: true,
    run: async (a, gpu, data, op, options) => [await a.reduce(itemsOf(gpu, data), op, options).read()],
    expect: total,
  },
  ...scans(true),
  ...scans(false),
  reduceByKey: {
    run: (a, gpu, data, op, options) => a.reduceByKey(keysOf(gpu, data), itemsOf(gpu, data), op, options).values.read(),
    expect: total,
  },
  segmentedReduce: {
    run: (a, gpu, data, op, options) => a.segmentedReduce(...withGaps(gpu, data).slice(0, 2), op, options).read(),
    expect: total,
  },
  // The groups must have one length. Small tiles would not take such rows in one dispatch.
  rows: {
    run: (_, gpu, data, op, options) =>
      segmentedReduce(itemsOf(gpu, data), { length: data.groups[0].length }, op, options).read(),
    expect: total,
  },
  // It only adds, always exactly, and from zero.
  histogram: {
    run(a, gpu, data, _, { deterministic, ...options }) {
      const bins = data.groups.length;
      return a
        .histogramEven(keysOf(gpu, data), { bins, lower: 0, upper: bins, weights: itemsOf(gpu, data), ...options })
        .read();
    },
    expect: total,
  },
};
