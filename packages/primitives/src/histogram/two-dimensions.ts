import type { DataType, DeviceArray, U32 } from '@gridlaunch/launch-core';
import { describe } from '@gridlaunch/launch-core/abi';
import { checkWhole, invalid } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar, type Widened } from '../common/types.ts';
import type { SumType } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { zipReaders } from '../readers/reader.ts';
import { type Axis, gridCode } from './binning.wgsl.ts';
import { histogramOf } from './channels.ts';
import { readEvenBins } from './even-bins.ts';
import type { Bound, HistogramOptions } from './histogram.ts';

/** The options of `histogram2d`, for samples of `X` and `Y`. A test in `where` sees a point's `x.x` and `x.y`. */
export interface Histogram2dOptions<
  X extends DataType,
  Y extends DataType,
  W extends Scalar,
  Total extends DataType = Widened<W>,
> extends Omit<HistogramOptions<W, undefined, Total>, 'channels'> {
  readonly bins: readonly [x: number, y: number];
  /** Each is as for `histogramEven`. */
  readonly lower: readonly [x: Bound<X>, y: Bound<Y>];
  readonly upper: readonly [x: Bound<X>, y: Bound<Y>];
}

const PAIRS = ['bins', 'lower', 'upper'] as const;

/**
 * Counts points in a grid of equal, half-open bins. The counts come row by row, as in an image: that of column i and row j
 * is at `j * bins[0] + i`. Points outside the grid, or with a NaN, are dropped.
 *
 * @example
 * const density = histogram2d(longitude, latitude, { bins: [360, 180], lower: [-180, -90], upper: [180, 90] });
 */
export function histogram2d<
  X extends Scalar,
  Y extends Scalar,
  W extends Scalar = U32,
  Total extends SumType<W> = Widened<W>,
>(
  x: Input<X>,
  y: Input<Y>,
  options: Histogram2dOptions<NoInfer<X>, NoInfer<Y>, W, Total>,
): DeviceArray<NoInfer<Total>> {
  return run(
    [x, y],
    'histogram2d',
    options,
    [...PAIRS, 'weights', 'as', 'wrap', 'includeUpper', 'where', 'out'],
    (call) => {
      const samples = { x: readInput(call, 'x', x, SCALARS), y: readInput(call, 'y', y, SCALARS) };
      const points = zipReaders(sharedExtent(call, samples), samples);
      for (const name of PAIRS) {
        const pair = call.options[name];
        if (!Array.isArray(pair) || pair.length !== 2)
          invalid(call, `${name} is ${describe(pair)}.`, 'Pass a pair, for x and for y.');
      }
      const [across, down] = [x, y].map(({ type }, axis): Axis => {
        const own = Object.fromEntries(PAIRS.map((name) => [name, call.options[name][axis]]));
        return { type, ...readEvenBins(call, type, { ...call.options, ...own }, `[${axis}]`) };
      }) as [Axis, Axis];
      const bins = checkWhole(call, 'the number of bins', across.bins * down.bins, 1, 2 ** 30 - 1);
      return histogramOf(call, points, { bins, code: gridCode(points.type, across, down), inputs: { x, y } });
    },
  );
}
