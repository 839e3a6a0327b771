import {
  type CallOptions,
  type DataType,
  type DeviceArray,
  type DeviceScalar,
  type F16,
  type F32,
  type Fragment,
  f32,
  type HostInput,
  i64,
  type TypedValue,
  type U32,
  type VecType,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole, invalid, unsupported, valueCode } from '../common/checks.ts';
import { INTEGERS, type Integer, type Number32, SCALARS, type Scalar, type Widened, widened } from '../common/types.ts';
import { lessOf } from '../operators/compare.ts';
import { type Input, isInput, readInput, run } from '../readers/input.ts';
import { assumeSorted } from '../readers/preconditions.ts';
import { arrayReader, mapReader, type Reader } from '../readers/reader.ts';
import type { Compound } from '../results/results.ts';
import { asWide, evenFloatsCode, evenIntegersCode, guessedIntegersCode, rangeCode } from './binning.wgsl.ts';
import { histogramOf, sampleType } from './channels.ts';

type Channels = 1 | 2 | 3 | 4;
type SampleOf<T> = T extends VecType<infer Element> ? Element : T extends DataType ? T : never;
type ChannelsOf<T> = T extends VecType<DataType, infer N> ? N : undefined;
type List<Item, N extends Channels> = [never, [Item], [Item, Item], [Item, Item, Item], [Item, Item, Item, Item]][N];
type Counts<W extends DataType, N> = N extends Channels ? Compound<List<DeviceArray<W>, N>> : DeviceArray<W>;

export interface HistogramOptions<W extends Number32, N extends Channels | undefined> extends CallOptions {
  /**
   * Scalar items are so many interleaved channels. Of vectors, so many components are counted; the default is all.
   * Either way the result is a list, with an array for each channel.
   */
  readonly channels?: N;
  /** One for each item, or for each pixel of several channels. The bins then hold their sums. */
  readonly weights?: Input<W> | undefined;
  /** Puts samples that equal the last edge in the last bin. */
  readonly includeUpper?: boolean | undefined;
  /** Receives the result. What it held is overwritten. */
  readonly out?: NoInfer<N extends Channels ? Readonly<List<DeviceArray<W>, N>> : DeviceArray<W>> | undefined;
}

type Bound<T extends DataType> = number | TypedValue<T> | DeviceScalar<T>;

export interface EvenOptions<T extends DataType, W extends Number32, N extends Channels | undefined>
  extends HistogramOptions<W, N> {
  readonly bins: number;
  /** Whole numbers, at most 2^32 apart, for integer samples; otherwise rounded to `f32`. */
  readonly lower: Bound<T>;
  readonly upper: Bound<T>;
}

const OPTIONS = ['channels', 'weights', 'includeUpper', 'out'] as const;

function readSamples(call: Call, input: Input, typeNames: readonly string[]): Reader {
  const reader = readInput(call, 'the input', input);
  if (typeNames.includes(sampleType(input.type).name)) return reader;
  return unsupported(
    call,
    `the input has items of ${input.type.name}.`,
    `Use items of ${typeNames.join(', ')}, or vectors.`,
  );
}

/** An expression of i64 or f32, and the number if the host knows it. */
function boundOf(call: Call, what: string, bound: unknown, sample: DataType): [Fragment, number | undefined] {
  const isInteger = INTEGERS.includes(sample.name);
  if (kindOf(bound) === 'scalar') {
    const code = valueCode(call, what, bound, sample);
    return [isInteger ? asWide(sample, code) : wgsl`f32(${code})`, undefined];
  }
  const given = kindOf(bound) === 'value' ? (bound as TypedValue).value : bound;
  if (isInteger) {
    const whole = checkWhole(call, what, given, -(2 ** 32), 2 ** 32);
    return [wgsl`${i64(whole)}`, whole];
  }
  if (typeof given !== 'number' || !Number.isFinite(Math.fround(given)))
    invalid(call, `${what} is ${describe(given)}.`, 'Pass a finite f32.');
  return [wgsl`${f32(given)}`, Math.fround(given)];
}

/**
 * Counts the samples in `bins` equal, half-open bins from `lower` to `upper`. Others, and NaN, are dropped. Integers are
 * binned exactly.
 */
export function histogramEven<
  T extends Integer | F32 | F16 | VecType,
  W extends Number32 = U32,
  N extends Channels | undefined = ChannelsOf<T>,
>(input: Input<T>, options: EvenOptions<NoInfer<SampleOf<T>>, W, N>): Counts<W, N> {
  return run([input], 'histogramEven', options, ['bins', 'lower', 'upper', ...OPTIONS], (call) => {
    const items = readSamples(call, input, [...INTEGERS, 'f32', 'f16']);
    const sample = sampleType(input.type);
    const bins = checkWhole(call, 'bins', call.options.bins, 1, 2 ** 30 - 1);
    const [lower, least] = boundOf(call, 'lower', call.options.lower, sample);
    const [upper, most] = boundOf(call, 'upper', call.options.upper, sample);
    if (least !== undefined && most !== undefined && least >= most)
      invalid(call, `lower is ${least} and upper is ${most}.`, 'Use lower < upper.');
    const isInteger = INTEGERS.includes(sample.name);
    const smallest = sample.name.startsWith('i') ? -(2 ** 31) : 0;
    if (isInteger && (most ?? smallest + 2 ** 32) - (least ?? smallest) > 2 ** 32) {
      invalid(
        call,
        'lower and upper may be more than 2^32 apart.',
        `Keep them within the range of ${widened(sample).name}.`,
      );
    }
    const includeUpper = checkFlag(call, 'includeUpper', call.options.includeUpper);
    const areKnown = isInteger && least !== undefined && most !== undefined;
    const code =
      (areKnown && guessedIntegersCode(sample, bins, least, most, includeUpper)) ||
      (isInteger ? evenIntegersCode : evenFloatsCode)(sample, bins, lower, upper, includeUpper);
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

/** Counts the samples in the half-open bins between ascending `edges`. Others, and NaN, are dropped. */
export function histogramRange<
  T extends Scalar | VecType,
  W extends Number32 = U32,
  N extends Channels | undefined = ChannelsOf<T>,
>(
  input: Input<T>,
  edges: NoInfer<Input<SampleOf<T>> | Input<Widened<SampleOf<T>>> | HostInput<Widened<SampleOf<T>>>>,
  options?: HistogramOptions<W, N>,
): Counts<W, N> {
  return run([input, edges], 'histogramRange', options, OPTIONS, (call) => {
    const items = readSamples(call, input, SCALARS);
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
