// What the histograms share: samples of several channels, weights, flags, and where the counts go.
import { type DataType, type DeviceArray, type Fragment, u32, type VecType, wgsl } from '@gridlaunch/launch-core';
import { type Call, compound, describe, type Precondition } from '@gridlaunch/launch-core/abi';
import { checkWhole, invalid } from '../common/checks.ts';
import { constants } from '../common/constants.ts';
import { type Extent, extentBetween, fixedExtent, sharedExtent } from '../common/extent.ts';
import { SCALARS } from '../common/types.ts';
import { itemsFor } from '../operators/monoid.ts';
import { arithmeticOf, sumFold } from '../operators/sums.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Input, isInput, readInput } from '../readers/input.ts';
import { arrayReader, indexedReader, partOf, type Reader, zipReaders } from '../readers/reader.ts';
import { arrayResult, arrayResults, type Inputs } from '../results/results.ts';
import { readWhere } from '../select/where.ts';
import type { BinningCode } from './binning.wgsl.ts';
import type { BinOfCode } from './count.wgsl.ts';
import { sumIntoBins } from './plan.ts';

export interface AnyOptions {
  readonly channels?: number | undefined;
  readonly weights?: Input | undefined;
  readonly where?: unknown;
  readonly as?: unknown;
  readonly wrap?: unknown;
  readonly out?: unknown;
  readonly label?: string | undefined;
}

/** The type of one channel of an item. */
export function sampleType(item: DataType): DataType {
  return item.kind === 'vec' ? (item as VecType).element : item;
}

function times(call: Call, { capacity, count, counted }: Extent, factor: number): Extent {
  return {
    capacity: checkWhole(call, 'the number of samples', capacity * factor),
    count: wgsl`${count} * ${u32(factor)}`,
    counted,
  };
}

type PickChannel = (pixel: Fragment, channel: Fragment) => Fragment;

/** The samples, with the channels interleaved, and each with its pixel's `weight` and `flag` if there are such. */
function samplesOf(call: Call<AnyOptions>, items: Reader, channels: number, weights: Reader | undefined): Reader {
  const isVector = items.type.kind === 'vec';
  if (!isVector && items.capacity % channels > 0) {
    invalid(
      call,
      `${items.capacity} samples do not make whole pixels of ${channels} channels.`,
      'Pass a multiple of the channels.',
    );
  }
  const perPixel = wgsl.raw(`${channels}u`);
  const ownPixels = isVector
    ? items
    : { ...items, capacity: items.capacity / channels, count: wgsl`${items.count} / ${perPixel}` };
  const flags = readWhere(call, 'where', call.options.where, items);
  // Flags are given for each pixel. A test sees items instead, and with interleaved channels each item is one sample.
  const flagsPixels = isVector || isInput(call.options.where);
  const pixels = sharedExtent(call, {
    [channels > 1 ? "the input's pixels" : 'the input']: ownPixels,
    ...(weights && { weights }),
    ...(flags && flagsPixels && { where: flags }),
  });
  if (channels === 1 && !isVector)
    return zipReaders(pixels, { sample: items, ...(weights && { weight: weights }), ...(flags && { flag: flags }) });

  const extent = times(call, pixels, channels);
  // `skipped` channels of the first pixel belong to an earlier piece.
  const spread = (reader: Reader, type: DataType, pick: PickChannel, own = extent, skipped = 0): Reader => {
    const each = indexedReader(type, own, (index) => {
      const sample = skipped > 0 ? wgsl`(${index} + ${u32(skipped)})` : index;
      return pick(reader.item(wgsl`${sample} / ${perPixel}`), wgsl`${sample} % ${perPixel}`);
    });
    const isAligned = channels === 4 && skipped === 0;
    return {
      ...each,
      inQuad: isAligned ? (lane) => pick(reader.item(wgsl`quad`), wgsl.raw(`${lane}`)) : each.inQuad,
      cuts: reader.cuts.map((cut) => cut * channels),
      slice(begin, end) {
        const part = partOf(reader, Math.floor(begin / channels), Math.ceil(end / channels));
        return spread(part, type, pick, extentBetween(own, begin, end), begin % channels);
      },
    };
  };
  return zipReaders(extent, {
    sample: isVector ? spread(items, sampleType(items.type), (pixel, channel) => wgsl`${pixel}[${channel}]`) : items,
    ...(weights && { weight: spread(weights, weights.type, (weight) => weight) }),
    ...(flags && { flag: flagsPixels ? spread(flags, u32, (flag) => flag) : flags }),
  });
}

export interface Binning {
  readonly bins: number;
  readonly code: BinningCode;
  readonly inputs: Inputs;
  readonly preconditions?: readonly Precondition[];
}

/** An array, or a list of them if the option `channels` is given or the items are vectors. */
export function histogramOf(
  call: Call<AnyOptions>,
  items: Reader,
  { bins, code, inputs, preconditions }: Binning,
): never {
  const { options } = call;
  const components = (items.type as Partial<VecType>).components;
  const isList = (options.channels ?? components) !== undefined;
  const channels = checkWhole(call, 'channels', options.channels ?? components ?? 1, 1, components ?? 4);
  const weights = options.weights === undefined ? undefined : readInput(call, 'weights', options.weights, SCALARS);
  const sum = arithmeticOf(call, 'sum', weights?.type ?? u32);
  // Counts cannot overflow. Floats are added exactly, since threads come in any order, and WGSL has only integer atomics.
  const fold = sumFold(weights ? sum : { ...sum, raise: undefined }, 'totals', true);
  const { type } = fold;
  const reader = samplesOf(call, items, channels, weights && itemsFor(fold, weights));
  const extent = fixedExtent(bins);
  const plan = { extent, inputs: { ...inputs, weights: options.weights } };
  const binning = wgsl`
    ${code}
    ${constants({ CHANNELS: channels })}
    fn binOf(x: Item, index: u32) -> u32 {
      ${options.where === undefined ? wgsl`` : wgsl`if (x.flag == 0) { return ~0u; }`}
      let bin = binOfSample(x.sample);
      if (CHANNELS == 1 || bin == ~0u) { return bin; }
      return index % CHANNELS * ${u32(bins)} + bin;
    }` as BinOfCode;
  const weight = weights ? wgsl`x.weight` : wgsl`1u`;
  const countIn = (array: DeviceArray): void =>
    sumIntoBins(call, { reader, binning, weight, item: sum.item, fold }, array, { preconditions });

  if (!isList) {
    const result = arrayResult(call, type, options.out, plan);
    countIn(result.items);
    return result.finish(extent.count) as never;
  }
  const { out = [] } = options;
  if (!Array.isArray(out) || (options.out !== undefined && out.length !== channels)) {
    invalid(call, `out is ${describe(out)}.`, `Pass a list of ${channels} arrays, one for each channel.`);
  }
  const names = Array.from({ length: channels }, (_, channel) => `${channel}`);
  const { targets, finish } = arrayResults(
    call,
    Object.fromEntries(names.map((name) => [name, type])),
    { ...out },
    plan,
  );
  const all = call.scratch(type, bins * channels);
  countIn(all);
  Object.values(targets).forEach((target, channel) => {
    writeItems(call, arrayReader(all.subarray(channel * bins, (channel + 1) * bins)), target.items);
  });
  return compound(Object.values(finish(extent.count)) as DeviceArray[]) as never;
}
