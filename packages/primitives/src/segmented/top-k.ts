// The best keys of each segment. They come from top-k's descent, or from a sort where k is large or segments are tiny.
import { type DataType, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole } from '../common/checks.ts';
import { type Extent, fixedExtent, sharedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar, widened } from '../common/types.ts';
import { movedReader, movedType } from '../operators/ranks.ts';
import { writeItems } from '../passes/write-items.ts';
import { type Either, type Input, readInput, run } from '../readers/input.ts';
import { arrayReader, gatherReader, indexedReader, type Reader, within } from '../readers/reader.ts';
import {
  arrayResult,
  arrayResults,
  type OutFor,
  type PairsFor,
  type PairsOut,
  type ResultFor,
  type Target,
} from '../results/results.ts';
import { bestInRanges, descentShape } from '../top-k/plan.ts';
import type { TopKOptions } from '../top-k/top-k.ts';
import { type PerSegment, readSegments, type SegmentReader, type Segments } from './segments.ts';
import { sortSegments } from './sort-plan.ts';

/** Below this average length, a workgroup for each segment would be mostly idle. */
const LEAST_AVERAGE = 64;

/** The bits of infinity, and of its sign. */
const INFINITIES: Partial<Record<string, [number, number]>> = { f16: [0x7c00, 0x8000], f32: [0x7f800000, 2 ** 31] };

/** An expression, in the `movedType`, for the value that `min` or `max` gives for no items. */
function worstOf(type: DataType, smallest: boolean): Fragment {
  const typed = (value: number | bigint): Fragment =>
    wgsl`${(widened(movedType(type)) as typeof u32)(value as number)}`;
  if (type.name === 'f64') return typed(smallest ? Infinity : -Infinity);
  const infinity = INFINITIES[type.name];
  if (infinity) return typed(infinity[0] + (smallest ? 0 : infinity[1]));
  const values = 2n ** BigInt(8 * type.size);
  const worst = (type.name.startsWith('i') ? -values / 2n : 0n) + (smallest ? values - 1n : 0n);
  return typed(type.size === 8 ? worst : Number(type.name === 'i32' ? BigInt.asUintN(32, worst) : worst));
}

function resultExtent(call: Call, segments: SegmentReader, k: number): Extent {
  const capacity = checkWhole(call, 'k times the number of segments', checkWhole(call, 'k', k) * segments.capacity);
  return { capacity, count: wgsl`${segments.count} * ${u32(k)}`, counted: segments.counted };
}

interface Job {
  readonly keys: Reader;
  readonly values?: Reader;
  readonly segments: SegmentReader;
  readonly k: number;
  readonly targets: { readonly keys: Target; readonly values?: Target };
}

function writeBest(call: Call<TopKOptions<unknown>>, { keys, values, segments, k, targets }: Job): void {
  const smallest = checkFlag(call, 'smallest', call.options.smallest);
  /** `from` has the result's item `index` at `position`, which may also use its segment's `begin` and its `rank` there. */
  const write = (from: Reader, position: Fragment, padding: Fragment, { items }: Target): void => {
    const code = wgsl`
      ${segments.bounds(wgsl`index / ${u32(k)}`)}
      let rank = index % ${u32(k)};
      if (rank >= end - begin) { return ${padding}; }
      return ${from.item(position)};`;
    const best = deviceFn({ name: 'best', params: { index: u32 }, returns: from.type, code });
    writeItems(
      call,
      indexedReader(from.type, resultExtent(call, segments, k), (index) => wgsl`${best}(${index})`),
      items.reinterpret(from.type),
    );
  };
  const writeAll = (keysFrom: Reader, valuesFrom: Reader | undefined, position: Fragment): void => {
    write(keysFrom, position, worstOf(keys.type, smallest), targets.keys);
    if (valuesFrom && targets.values) write(valuesFrom, position, wgsl`${valuesFrom.type}()`, targets.values);
  };

  const shape =
    keys.capacity >= LEAST_AVERAGE * segments.capacity && descentShape(call, keys, segments, fixedExtent(k));
  if (shape) {
    const ranges = { ...segments, longest: segments.length ?? keys.capacity };
    const found = bestInRanges(call, shape, keys, ranges, fixedExtent(k), smallest);
    writeAll(movedReader(keys), values && movedReader(values), wgsl`${found}[index]`);
    return;
  }
  const order = { descending: !smallest, beginBit: 0, endBit: 8 * keys.type.size };
  const [sorted, origins] = [call.scratch(keys.type, keys.capacity), values && call.scratch(u32, keys.capacity)];
  sortSegments(call, { order, keys, segments, keysOut: { items: sorted, given: undefined, held: undefined }, origins });
  const sortedValues = values && origins && gatherReader(movedReader(values), arrayReader(origins));
  writeAll(movedReader(arrayReader(sorted)), sortedValues, wgsl`begin + rank`);
}

/**
 * `k` items for each segment: what `topK` gives for it. A shorter segment's are padded with the worst value of the
 * type, which for floats is an infinity.
 *
 * @example
 * segmentedTopK(scores, { length: 256 }, 8); // The 8 highest of each row of 256.
 */
export function segmentedTopK<Keys extends Input<Scalar>, S extends Segments>(
  keys: Keys,
  segments: S,
  k: number,
  options?: NoInfer<TopKOptions<OutFor<PerSegment<S, Keys>, Keys['type']>>>,
): ResultFor<PerSegment<S, Keys>, Keys['type']> {
  return run([keys, segments, k], 'segmentedTopK', options as TopKOptions<unknown>, ['out', 'smallest'], (call) => {
    const items = readInput(call, 'keys', keys, SCALARS);
    const bounds = readSegments(call, segments, items);
    const extent = resultExtent(call, bounds, k);
    const result = arrayResult(call, keys.type, call.options.out, { extent, inputs: { keys, ...bounds.inputs } });
    writeBest(call, { keys: items, segments: bounds, k, targets: { keys: result } });
    return result.finish(extent.count) as never;
  });
}

/**
 * The keys that `segmentedTopK` gives, each with its value. The values of a shorter segment are padded with zeros.
 *
 * @example
 * // The 50 highest logits of each row, and where in the whole array they are.
 * const { keys, values } = segmentedTopKPairs(logits, counting(gpu, logits.length), { length: vocabulary }, 50);
 */
export function segmentedTopKPairs<Keys extends Input<Scalar>, Values extends Input, S extends Segments>(
  keys: Keys,
  values: Values,
  segments: S,
  k: number,
  options?: NoInfer<TopKOptions<PairsOut<Keys, Values, PerSegment<S, Either<Keys, Values>>>>>,
): PairsFor<Keys, Values, PerSegment<S, Either<Keys, Values>>> {
  return run(
    [keys, values, segments, k],
    'segmentedTopKPairs',
    options as TopKOptions<unknown>,
    ['out', 'smallest'],
    (call) => {
      const read = { keys: readInput(call, 'keys', keys, SCALARS), values: readInput(call, 'values', values) };
      const items = within(read.keys, sharedExtent(call, read));
      const bounds = readSegments(call, segments, items);
      const extent = resultExtent(call, bounds, k);
      const plan = { extent, inputs: { keys, values, ...bounds.inputs } };
      const { targets, finish } = arrayResults(call, { keys: keys.type, values: values.type }, call.options.out, plan);
      writeBest(call, { keys: items, values: read.values, segments: bounds, k, targets });
      return finish(extent.count) as never;
    },
  );
}
