// histogram2d, and the option where of all histograms.
import { f32, f64, i32, u8, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { histogram2d, histogramEven, histogramRange } from '@gridlaunch/primitives';
import { cases, equal, inEveryMode, randomWords, throws } from '@gridlaunch/testing';

const LENGTH = 9000;
const numbers = (limit, seed) => Array.from(randomWords(LENGTH, seed), (word) => word % limit);

/** `binOf` gives a row's bin, or a negative number or false to drop it. */
function tally(rows, bins, binOf, weights?) {
  const counts = Array(bins).fill(0);
  for (let row = 0; row < rows; row++) {
    const bin = binOf(row);
    if (bin !== false && bin >= 0 && bin < bins) counts[bin] += weights?.[row] ?? 1;
  }
  return counts;
}

function gridBin(point, { bins, lower, upper, includeUpper = false }) {
  const [column, row] = point.map((x, axis) => {
    if (includeUpper && x === upper[axis]) return bins[axis] - 1;
    return x >= lower[axis] && x < upper[axis]
      ? Math.floor(((x - lower[axis]) * bins[axis]) / (upper[axis] - lower[axis]))
      : -1;
  });
  return column >= 0 && row >= 0 && row * bins[0] + column;
}

export default [
  ...inEveryMode(
    cases({
      async 'points of floats are counted row by row, on axes that differ only in their bounds'({ gpu }) {
        const [x, y] = [1, 2].map((seed) => numbers(401, seed).map((n) => (n === 400 ? Number.NaN : n / 4 - 20)));
        for (const [live, bins] of [
          [LENGTH, [7, 3]],
          [5001, [128, 128]],
          [0, [1, 1]],
        ]) {
          const grid = { bins, lower: [0, -16], upper: [64, 16] };
          const counts = histogram2d(gpu.upload(f32, x).take(gpu.scalar(u32, live)), gpu.upload(f32, y), grid);
          equal(
            await counts.read(),
            tally(live, bins[0] * bins[1], (row) => gridBin([x[row], y[row]], grid)),
          );
        }
      },
    }),
  ),
  ...cases({
    async 'axes of two types, with weights, a test and a bound on the device'({ gpu }) {
      const [x, y, weights] = [numbers(256, 1), numbers(50, 2), numbers(9, 3).map((n) => n - 4)];
      const grid = { bins: [5, 4], lower: [10, 0], upper: [200, 40], includeUpper: true };
      const counts = histogram2d(gpu.upload(u8, x), gpu.upload(f64, y), {
        ...grid,
        lower: [gpu.scalar(u32, 10), 0],
        weights: gpu.upload(i32, weights),
        where: 'f64(x.x) > x.y',
      });
      equal(
        await counts.read(),
        tally(LENGTH, 20, (row) => x[row] > y[row] && gridBin([x[row], y[row]], grid), weights),
      );
    },

    async 'where takes flags or a test'({ gpu }) {
      const [samples, flags] = [numbers(8, 1), numbers(3, 2)];
      const [input, where] = [gpu.upload(u32, samples), gpu.upload(u8, flags)];
      const even = { bins: 8, lower: 0, upper: 8 };
      equal(
        await histogramEven(input, { ...even, where }).read(),
        tally(LENGTH, 8, (row) => flags[row] > 0 && samples[row]),
      );
      const ranged = histogramRange(input, [0, 4, 8], { where: wgsl`x != ${u32(5)}` });
      equal(
        await ranged.read(),
        tally(LENGTH, 2, (row) => samples[row] !== 5 && samples[row] >> 2),
      );

      const pixels = LENGTH / 2;
      const byChannel = (isKept) =>
        [0, 1].map((channel) => tally(pixels, 8, (pixel) => isKept(pixel, channel) && samples[2 * pixel + channel]));
      const interleaved = (where) => histogramEven(input, { ...even, channels: 2, where }).read();
      equal(
        await interleaved(where.subarray(0, pixels)),
        byChannel((pixel) => flags[pixel] > 0),
      );
      equal(
        await interleaved('x > 2'),
        byChannel((pixel, channel) => samples[2 * pixel + channel] > 2),
      );
      const vectors = histogramEven(gpu.upload(vec(u32, 2), Uint32Array.from(samples).buffer), {
        ...even,
        where: 'x.y > 2',
      });
      equal(
        await vectors.read(),
        byChannel((pixel) => samples[2 * pixel + 1] > 2),
      );
    },

    'bad options are refused'({ gpu }) {
      const [x, short] = [gpu.alloc(u32, 4), gpu.alloc(u32, 3)];
      const grid = { bins: [2, 2], lower: [0, 0], upper: [4, 4] };
      const refused = (y, options, pattern) =>
        throws(() => histogram2d(x, y, { ...grid, ...options }), 'invalid-argument', pattern);
      refused(short, {}, /x and y have 4 and 3/);
      refused(x, { bins: 2 }, /bins is 2.*pair/s);
      refused(x, { upper: [4, 0] }, /lower\[1\] is 0 and upper\[1\] is 0/);
      refused(x, { bins: [2 ** 15, 2 ** 15] }, /the number of bins/);
      refused(x, { where: short }, /where have 4 and 3/);
    },
  }),
];
