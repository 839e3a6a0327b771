// Histograms, as in CUB's DeviceHistogram. One pass clears the bins, and one reads the samples: a fixed number of
// workgroups each count theirs with atomics in workgroup memory, and add those bins to the result. Weights are added as
// integers of as many words as make their sums exact, in scratch, and a third pass tests or rounds those.
import type {
  CallOptions,
  DataType,
  DeviceArray,
  DeviceScalar,
  HostInput,
  InputOf,
  TypedValue,
  U32,
  VecType,
} from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole, invalid, unsupported } from '../common/checks.ts';
import { SCALARS, type Scalar, type Widened, widened } from '../common/types.ts';
import { lessOf } from '../operators/compare.ts';
import type { ArithmeticOptions, Numeric, SumType } from '../operators/sums.ts';
import { type Input, isInput, readInput, run } from '../readers/input.ts';
import { assumeSorted } from '../readers/preconditions.ts';
import { arrayReader, mapReader, type Reader } from '../readers/reader.ts';
import type { Compound } from '../results/results.ts';
import type { Where } from '../select/where.ts';
import { rangeCode } from './binning.wgsl.ts';
import { histogramOf, sampleType } from './channels.ts';
import { readEvenBins } from './even-bins.ts';

/** How many channels a histogram can have. */
export type Channels = 1 | 2 | 3 | 4;

/** The type of one channel of an item of `T`. */
export type SampleOf<T> = T extends VecType<infer Element> ? Element : T extends DataType ? T : never;

/** The channels of an item of `T`, if it is a vector. */
export type ChannelsOf<T> = T extends VecType<DataType, infer N> ? N : undefined;

/** An `Item` for each of `N` channels. */
export type PerChannel<Item, N extends Channels> = [
  never,
  [Item],
  [Item, Item],
  [Item, Item, Item],
  [Item, Item, Item, Item],
][N];

/** A histogram whose bins are of `Total`: one array, or a list of them if it has `N` channels. */
export type Histogram<Total extends DataType, N> = N extends Channels
  ? Compound<PerChannel<DeviceArray<Total>, N>>
  : DeviceArray<Total>;

/** The options that the histograms share, with weights of `W`, `N` channels and bins of `Total`. */
export interface HistogramOptions<W extends Scalar, N extends Channels | undefined, Total extends DataType = Widened<W>>
  extends CallOptions,
    ArithmeticOptions<Total> {
  /**
   * Scalar items are so many interleaved channels. Of vectors, so many components are counted; the default is all.
   * Either way the result is a list, with an array for each channel.
   */
  readonly channels?: N;
  /** One for each item, or for each pixel of several channels. The bins then hold their sums, which are exact. */
  readonly weights?: Input<W> | undefined;
  /** The samples that count: a flag for each item, or for each pixel of several channels, or a test of the item `x`. */
  readonly where?: Where | undefined;
  /** Puts samples that equal the last edge in the last bin. */
  readonly includeUpper?: boolean | undefined;
  /** Receives the result. What it held is overwritten. */
  readonly out?:
    | NoInfer<N extends Channels ? Readonly<PerChannel<DeviceArray<Total>, N>> : DeviceArray<Total>>
    | undefined;
}

/** An edge of the range of samples of `T`. */
export type Bound<T extends DataType> =
  number | InputOf<T> | TypedValue<T> | DeviceScalar<T> | DeviceScalar<Widened<T>>;

/** The options of `histogramEven`, for samples of `T`. */
export interface EvenOptions<
  T extends DataType,
  W extends Scalar,
  N extends Channels | undefined,
  Total extends DataType = Widened<W>,
> extends HistogramOptions<W, N, Total> {
  readonly bins: number;
  /** For integers of up to 32 bits, whole numbers at most 2^32 apart; for `f16`, an `f32`; otherwise a sample. */
  readonly lower: Bound<T>;
  readonly upper: Bound<T>;
}

const OPTIONS = ['channels', 'weights', 'as', 'wrap', 'includeUpper', 'where', 'out'] as const;

function readSamples(call: Call, input: Input): Reader {
  const reader = readInput(call, 'the input', input);
  if (SCALARS.includes(sampleType(input.type).name)) return reader;
  return unsupported(call, `the input has items of ${input.type.name}.`, 'Use numbers, or vectors.');
}

/**
 * Counts the samples in `bins` equal, half-open bins from `lower` to `upper`. Others, and NaN, are dropped. Integers are
 * binned exactly.
 *
 * @example
 * const counts = histogramEven(delays, { bins: 24, lower: -60, upper: 180 });
 */
export function histogramEven<
  T extends Numeric,
  W extends Scalar = U32,
  N extends Channels | undefined = ChannelsOf<T>,
  Total extends SumType<W> = Widened<W>,
>(input: Input<T>, options: EvenOptions<NoInfer<SampleOf<T>>, W, N, Total>): Histogram<NoInfer<Total>, N> {
  return run([input], 'histogramEven', options, ['bins', 'lower', 'upper', ...OPTIONS], (call) => {
    const items = readSamples(call, input);
    const { bins, code } = readEvenBins(call, sampleType(input.type), call.options);
    return histogramOf(call, items, { bins, code, inputs: { 'the input': input } });
  });
}

function readEdges(call: Call, edges: unknown, sample: DataType): Reader {
  if (isInput(edges)) {
    const reader = readInput(call, 'edges', edges);
    if (widened(reader.type).name === widened(sample).name) return reader;
    invalid(call, `the samples are ${sample.name}, but the edges are ${reader.type.name}.`, 'Use one type for both.');
  }
  if (!Array.isArray(edges) && !ArrayBuffer.isView(edges))
    invalid(call, `edges is ${describe(edges)}.`, 'Pass a list of numbers, or a DeviceArray.');
  const list = Array.from(edges as ArrayLike<number>);
  const descent = list.findIndex(
    (edge, index) => Number.isNaN(edge) || (index > 0 && edge < (list[index - 1] as number)),
  );
  if (descent >= 0) invalid(call, `edge ${descent} is ${list[descent]}.`, 'Pass edges that ascend.');
  const array = call.scratch(widened(sample) as U32, list.length);
  array.write(list);
  return arrayReader(array);
}

/**
 * Counts the samples in the half-open bins between ascending `edges`. Others, and NaN, are dropped.
 *
 * @example
 * const revenue = histogramRange(ages, [0, 18, 65, 120], { weights: cents, as: i64 });
 */
export function histogramRange<
  T extends Numeric,
  W extends Scalar = U32,
  N extends Channels | undefined = ChannelsOf<T>,
  Total extends SumType<W> = Widened<W>,
>(
  input: Input<T>,
  edges: NoInfer<Input<SampleOf<T>> | Input<Widened<SampleOf<T>>> | HostInput<Widened<SampleOf<T>>>>,
  options?: HistogramOptions<W, N, Total>,
): Histogram<NoInfer<Total>, N> {
  return run([input, edges], 'histogramRange', options, OPTIONS, (call) => {
    const items = readSamples(call, input);
    const reader = readEdges(call, edges, sampleType(input.type));
    if (reader.capacity < 2)
      invalid(call, `there are ${reader.capacity} edges.`, 'Pass at least two, which make one bin.');
    const onDevice = isInput(edges) ? edges : undefined;
    return histogramOf(call, items, {
      bins: checkWhole(call, 'the number of bins', reader.capacity - 1, 1, 2 ** 30 - 1),
      code: rangeCode(
        mapReader(reader, widened(reader.type), (edge) => edge),
        checkFlag(call, 'includeUpper', call.options.includeUpper),
      ),
      inputs: { 'the input': input, edges: onDevice },
      preconditions: onDevice && assumeSorted({ edges: reader }, lessOf(call, reader.type, undefined)),
    });
  });
}
