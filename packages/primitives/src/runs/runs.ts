import { type CountedArray, type DataType, type Fragment, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { headsOf, tailsOf } from '../collectives/neighbours.ts';
import { sharedExtent } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { widened } from '../common/types.ts';
import { equalOf } from '../operators/compare.ts';
import { endsOf, type Fold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { restarting } from '../operators/restarting.ts';
import { sumFold } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { indexedReader, type Reader, within, zipReaders } from '../readers/reader.ts';
import { arrayResults, type Compound, type Outs, type Target } from '../results/results.ts';
import { type Emitter, scanAndCount, scanWithCounts } from '../scan/emit.ts';
import { type CountedPairs, type CountedPairsOptions, countedPlan, type SelectOptions } from '../select/select.ts';
import { runsPolicy } from './policy.ts';
import { runTotalsCode } from './totals.wgsl.ts';

/** Writes each run's first key, and the total of its values, or of ones. Returns the count to `finish` the targets with. */
function reduceRuns(
  call: Call,
  key: Reader,
  given: Reader | undefined,
  fold: Fold,
  targets: readonly [keys: Target, totals: Target],
): Fragment | undefined {
  const values = given ?? indexedReader(u32, key, () => wgsl`1u`);
  const [keysOut, valuesOut] = [targets[0].items, targets[1].items];
  const [value, totalsOut] = endsOf(fold, values, valuesOut);
  const { monoid, lift, finish } = restarting(fold, value.type, totalsOut.type);
  const totals = bindArray(totalsOut, 'output');
  const equal = equalOf(call, key.type);
  const types = { key: widened(key.type), total: fold.monoid.type, hasValues: !!given };
  const emitter: Emitter = (_, job) => {
    const policy = runsPolicy(call, monoid.type, types, key.capacity);
    return { policy, code: (prefixes) => runTotalsCode(call.context, policy, types, equal, job, prefixes) };
  };
  const job = {
    name: 'reduceRuns',
    reader: zipReaders(key, { head: headsOf(key, equal), key, value }),
    fold: { monoid, lift: wgsl`Value(x.head, ${lift}(x.value))` },
    emit: wgsl`
      ${bindArray(keysOut, 'output')}[run] = key;
      if (run > 0) { ${totals}[run - 1] = ${finish}(earlier); }`,
    atEnd: wgsl`${totals}[total.marks - 1] = ${finish}(total.value);`,
    twoPasses: monoid.type.leaves.some(({ name }) => name.startsWith('f')),
    overwrites: [keysOut, totalsOut],
  };
  return scanWithCounts(call, job, emitter, { targets, path: '.marks' })[0];
}

/**
 * For each run of equal keys, the first key and the run's values combined in order. Floats give the same bits on every
 * run on one device.
 */
export function reduceByKey<K extends DataType, V extends DataType>(
  keys: Input<K>,
  values: Input<V>,
  operator: Operator<NoInfer<V>>,
  options?: CountedPairsOptions<K, V>,
): CountedPairs<K, V> {
  return run([keys, values, operator], 'reduceByKey', options, ['out'], (call) => {
    const read = { keys: readInput(call, 'keys', keys), values: readInput(call, 'values', values) };
    const extent = sharedExtent(call, read);
    const fold = foldOf(call, values.type, operator);
    const types = { keys: keys.type, values: values.type };
    const { targets, finish } = arrayResults(call, types, call.options.out, countedPlan(extent, { keys, values }));
    return finish(
      reduceRuns(call, within(read.keys, extent), read.values, fold, [targets.keys, targets.values]),
    ) as never;
  });
}

type Runs<T extends DataType, More extends string = never> = Compound<
  { values: CountedArray<T> } & Record<'counts' | More, CountedArray<U32>>
>;
type Options<T extends DataType, More extends string = never> = NoInfer<
  SelectOptions<Outs<{ values: Stored<T> } & Record<'counts' | More, Stored<U32>>>>
>;

/** The first item and the length of each run of equal items. */
export function runLengthEncode<T extends DataType>(input: Input<T>, options?: Options<T>): Runs<T> {
  return run([input], 'runLengthEncode', options, ['out'], (call) => {
    const key = readInput(call, 'the input', input);
    const types = { values: input.type, counts: u32 };
    const { targets, finish } = arrayResults(call, types, call.options.out, countedPlan(key, { 'the input': input }));
    return finish(reduceRuns(call, key, undefined, sumFold(u32, u32), [targets.values, targets.counts])) as never;
  });
}

/** The first item, the length and the offset of each run of two or more equal items. */
export function nonTrivialRuns<T extends DataType>(
  input: Input<T>,
  options?: Options<T, 'offsets'>,
): Runs<T, 'offsets'> {
  return run([input], 'nonTrivialRuns', options, ['out'], (call) => {
    const key = readInput(call, 'the input', input);
    const plan = countedPlan({ capacity: Math.floor(key.capacity / 2) }, { 'the input': input });
    const { targets, finish } = arrayResults(
      call,
      { values: input.type, counts: u32, offsets: u32 },
      call.options.out,
      plan,
    );
    const [values, counts, offsets] = [targets.values.items, targets.counts.items, targets.offsets.items];
    const equal = equalOf(call, input.type);
    const total = scanAndCount(call, {
      name: 'findRuns',
      reader: zipReaders(key, { head: headsOf(key, equal), tail: tailsOf(key, equal), key }),
      fold: { monoid: restarting(sumFold(u32, u32), u32, u32).monoid, lift: wgsl`Value(u32(x.head > x.tail), 1)` },
      emit: wgsl`
        if (own.marks > 0) {
          ${bindArray(values, 'output')}[before.marks] = x.key;
          ${bindArray(offsets, 'output')}[before.marks] = index;
        }
        if (isLive && x.tail > x.head) { ${bindArray(counts, 'output')}[after.marks - 1] = after.value; }`,
      overwrites: [values, counts, offsets],
    });
    return finish(total('.marks')) as never;
  });
}
