// Runs of equal keys, as in CUB's DeviceRunLengthEncode and ReduceByKey. Each call is one scan of `{ marks, value }`,
// in which the heads of the runs are marked. The marks before an item number its run, and the value is the run's total
// so far. A head therefore knows where its key goes, and has the total of the run before. Floats take the scan's two
// passes, which group them alike every time.
import { type CountedArray, type DataType, type Fragment, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { headsOf, tailsOf } from '../collectives/neighbours.ts';
import { sharedExtent } from '../common/extent.ts';
import { type Widened, widened } from '../common/types.ts';
import { type EqualOption, equalOf } from '../operators/compare.ts';
import { countingFold, endsOf, type TypedFold } from '../operators/monoid.ts';
import { foldOf, type Operator } from '../operators/ops.ts';
import { restarting } from '../operators/restarting.wgsl.ts';
import { FOLD_OPTIONS, type FoldOptions, type SumType } from '../operators/sums.ts';
import { type Destination, type Input, readInput, run } from '../readers/input.ts';
import { indexedReader, type Reader, within, zipReaders } from '../readers/reader.ts';
import { arrayResults, type Compound, type Outs, type Target } from '../results/results.ts';
import { type Emitter, scanAndCount, scanWithCounts } from '../scan/emit.ts';
import { type CountedPairs, type CountedPairsOptions, countedPlan, type SelectOptions } from '../select/select.ts';
import { runsPolicy } from './policy.ts';
import { runsScanner } from './scanner.wgsl.ts';

function lengthsFold(): TypedFold {
  return { ...countingFold(u32), type: u32, lift: wgsl`1u` };
}

/** Writes each run's first key, and the total of its values, or its length. Returns the count to `finish` the targets with. */
function reduceRuns(
  call: Call<{ readonly equal?: unknown; readonly label?: string | undefined }>,
  key: Reader,
  values: Reader | undefined,
  fold: TypedFold,
  targets: readonly [keys: Target, totals: Target],
): Fragment | undefined {
  const keysOut = targets[0].items;
  const [value, totalsOut] = endsOf(fold, values ?? indexedReader(u32, key, () => wgsl`1u`), targets[1].items);
  const byKey = restarting(fold, widened(values?.type ?? u32));
  const { inner, monoid } = byKey;
  const totals = bindArray(totalsOut, 'output');
  const equal = equalOf(call, key.type, call.options.equal);
  const types = { key: widened(key.type), value: values?.type, result: totalsOut.type, scanned: monoid.type };
  const emitter: Emitter = (_, { emit }) => {
    const policy = runsPolicy(call, types, key.capacity);
    const runs = {
      ...types,
      fold: byKey,
      equal: call.options.equal === undefined ? equal : undefined,
      takesValues: !fold.lift,
      store: emit,
    };
    return { policy, code: (tiles) => runsScanner(tiles, policy, runs) };
  };
  const job = {
    name: 'reduceRuns',
    reader: zipReaders(key, { marks: headsOf(key, equal), key, value }),
    fold: byKey,
    emit: wgsl`
      ${bindArray(keysOut, 'output')}[position] = key;
      if (position > 0) { ${totals}[position - 1] = value; }`,
    atEnd: wgsl`${totals}[total.marks - 1] = ${inner.finish}(total.value);`,
    // A sum of f64 rounds too, though its values are words.
    twoPasses: /\bf(16|32|64)\b/.test(monoid.type.name) || (fold.type.name === 'f64' && !fold.bits),
    overwrites: [keysOut, totalsOut],
  };
  return scanWithCounts(call, job, emitter, { targets, path: '.marks' })[0];
}

/** The options of `reduceByKey`, for keys of `K` and results of `Total`. */
export type ReduceByKeyOptions<K extends DataType, Total extends DataType> = FoldOptions<Total> &
  NoInfer<CountedPairsOptions<K, Total> & EqualOption<K>>;

/**
 * For each run of equal keys, the first key and the run's values combined in order. Floats give the same bits on every
 * run on one device.
 *
 * @example
 * const { keys, values } = reduceByKey(sortedCustomers, cents, ops.sum, { as: i64 });
 */
export function reduceByKey<K extends DataType, V extends DataType, Total extends SumType<V> = Widened<V>>(
  keys: Input<K>,
  values: Input<V>,
  operator: Operator<NoInfer<V>>,
  options?: ReduceByKeyOptions<K, Total>,
): CountedPairs<K, NoInfer<Total>> {
  return run([keys, values, operator], 'reduceByKey', options, ['out', 'equal', ...FOLD_OPTIONS], (call) => {
    const read = { keys: readInput(call, 'keys', keys), values: readInput(call, 'values', values) };
    const extent = sharedExtent(call, read);
    const fold = foldOf(call, values.type, operator, 'runs');
    const types = { keys: keys.type, values: fold.type };
    const { targets, finish } = arrayResults(call, types, call.options.out, countedPlan(extent, { keys, values }));
    return finish(
      reduceRuns(call, within(read.keys, extent), read.values, fold, [targets.keys, targets.values]),
    ) as never;
  });
}

/** The first item of each run, and its length. `More` names further columns of `u32`. */
export type EncodedRuns<T extends DataType, More extends string = never> = Compound<
  { values: CountedArray<T> } & Record<'counts' | More, CountedArray<U32>>
>;

/** The options of a call that gives `EncodedRuns`. */
export type EncodeOptions<T extends DataType, More extends string = never> = NoInfer<
  SelectOptions<Outs<{ values: Destination<T> } & Record<'counts' | More, Destination<U32>>>> & EqualOption<T>
>;

/**
 * The first item and the length of each run of equal items.
 *
 * @example
 * const { values, counts } = runLengthEncode(pixels);
 */
export function runLengthEncode<T extends DataType>(input: Input<T>, options?: EncodeOptions<T>): EncodedRuns<T> {
  return run([input], 'runLengthEncode', options, ['out', 'equal'], (call) => {
    const key = readInput(call, 'the input', input);
    const types = { values: input.type, counts: u32 };
    const { targets, finish } = arrayResults(call, types, call.options.out, countedPlan(key, { 'the input': input }));
    return finish(reduceRuns(call, key, undefined, lengthsFold(), [targets.values, targets.counts])) as never;
  });
}

/**
 * The first item, the length and the offset of each run of two or more equal items.
 *
 * @example
 * const { values: repeated } = nonTrivialRuns(sort(ids));
 */
export function nonTrivialRuns<T extends DataType>(
  input: Input<T>,
  options?: EncodeOptions<T, 'offsets'>,
): EncodedRuns<T, 'offsets'> {
  return run([input], 'nonTrivialRuns', options, ['out', 'equal'], (call) => {
    const key = readInput(call, 'the input', input);
    const plan = countedPlan({ capacity: Math.floor(key.capacity / 2) }, { 'the input': input });
    const { targets, finish } = arrayResults(
      call,
      { values: input.type, counts: u32, offsets: u32 },
      call.options.out,
      plan,
    );
    const [values, counts, offsets] = [targets.values.items, targets.counts.items, targets.offsets.items];
    const equal = equalOf(call, input.type, call.options.equal);
    const total = scanAndCount(call, {
      name: 'findRuns',
      reader: zipReaders(key, { head: headsOf(key, equal), tail: tailsOf(key, equal), key }),
      fold: { monoid: restarting(lengthsFold(), u32).monoid, lift: wgsl`Value(u32(x.head > x.tail), 1)` },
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
