import { f32, f64, i32, i64, u8, u32, u64 } from '@gridlaunch/launch-core';
import { counting, histogramEven, histogramRange, minMax, texels } from '@gridlaunch/primitives';
import { cases, equal, POISON, randomWords } from '@gridlaunch/testing';
import * as fc from 'fast-check';
import { bytes, doubles, floats, halves, integers, orderOf, signedShorts, smallFloats, words } from './kinds.ts';
import { properties, readAll } from './properties.ts';

function tally(samples, bins, binOf, weights) {
  const counts = Array(bins).fill(0);
  samples.forEach((sample, index) => {
    const bin = binOf(sample);
    if (bin >= 0 && bin < bins) counts[bin] += weights?.[index] ?? 1;
  });
  return counts;
}

/** Exact for whole numbers and for eighths. */
function evenBin({ bins, lower, upper, includeUpper }) {
  return (x) => {
    if (includeUpper && x === upper) return bins - 1;
    if (!(x >= lower && x < upper)) return -1;
    return Number((BigInt(Math.floor(8 * x) - 8 * lower) * BigInt(bins)) / BigInt(8 * (upper - lower)));
  };
}

const within = (kind, bins, lower, upper, includeUpper = false) => ({
  ...kind,
  name: `${bins} bins of ${kind.name}`,
  even: { bins, lower, upper, includeUpper },
});
const eighths = { ...floats, of: (word) => (word % 61 < 5 ? floats.of(word) : ((word % 1001) - 200) / 8) };
const channelOf = (samples, channels, channel) => samples.filter((_, index) => index % channels === channel);

export default [
  ...properties({
    histogramEven: {
      inPieces: 1,
      kinds: [
        within(words, 1000, 0, 2 ** 32),
        within(integers, 77, -(2 ** 31), 2 ** 31 - 1, true),
        within(words, 100_003, 5, 4_000_000_000),
        within(signedShorts, 7, -40_000, 100),
        within(eighths, 14, 0, 98, true),
        within(halves, 10, -100, 100),
      ],
      inputs: (draw, kind) => [draw.items(kind)],
      call: (a, [input], options, { even }) => a.histogramEven(input, { ...options, ...even }),
      expect: ([samples], { even }) => tally(samples, even.bins, evenBin(even)),
    },
    'histogramEven with weights': {
      kinds: [within(smallFloats, 16, -64, 64), within(smallFloats, 40_000, -100, 100)],
      inputs: (draw, kind) => [draw.items(kind), draw.random(smallFloats)],
      call: (a, [input, weights], options, { even }) => a.histogramEven(input, { ...options, ...even, weights }),
      expect: ([samples, weights], { even }) => tally(samples, even.bins, evenBin(even), weights),
    },
    'histogramEven of four channels': {
      kinds: [within(bytes, 256, 0, 256)],
      inputs: (draw, kind) => [draw.items(kind, 4 * draw.length)],
      call: (a, [input], options, { even }) => a.histogramEven(input, { ...options, ...even, channels: 4 }),
      expect: ([samples]) => [0, 1, 2, 3].map((channel) => tally(channelOf(samples, 4, channel), 256, (x) => x)),
    },
    histogramRange: {
      kinds: [floats, doubles, signedShorts],
      inputs(draw, kind) {
        const edges = draw.random(kind, 40);
        return [draw.items(kind), { ...edges, items: edges.items.map((edge) => edge || 0).sort(orderOf()) }];
      },
      // Edges that are counted leave the later bins empty.
      call: (a, [input, edges], options) =>
        a.histogramRange(input, edges, { ...options, includeUpper: true }).subarray(0, 39),
      expect: ([samples, edges]) =>
        tally(samples, 39, (x) => (x === edges[39] ? 38 : edges.findLastIndex((edge) => edge <= x))),
    },
  }),

  ...cases({
    async 'bins that do not divide the range, and the last of 65,536'({ gpu }) {
      equal(
        await histogramEven(gpu.upload(i32, [1, 5, 5, 7, 11, 12, 400]), { bins: 7, lower: 0, upper: 12 }).read(),
        [1, 0, 2, 0, 1, 0, 1],
      );
      const counts = await histogramEven(gpu.upload(i32, [65_535]), { bins: 65_536, lower: 0, upper: 65_536 }).read();
      equal(counts, [...Array(65_535).fill(0), 1]);
    },

    async 'integer samples on either side of every edge'({ gpu }) {
      const spans = fc.oneof(
        fc.integer({ min: 1, max: 2 ** 32 }),
        fc.integer({ min: 1, max: 300 }),
        fc.constant(2 ** 32),
      );
      const property = fc.asyncProperty(
        spans,
        fc.integer({ min: 1, max: 250 }),
        fc.integer({ min: -1000, max: 1000 }),
        (span, bins, lower) =>
          gpu.scope(async () => {
            const even = { bins, lower, upper: Math.min(2 ** 32, lower + span) };
            const edges = Array.from(
              { length: bins + 1 },
              (_, bin) => lower + Math.ceil((bin * (even.upper - lower)) / bins),
            );
            const samples = edges.flatMap((edge) => [edge - 1, edge, edge]).filter((x) => x >= 0 && x < 2 ** 32);
            equal(await histogramEven(gpu.upload(u32, samples), even).read(), tally(samples, bins, evenBin(even)));
          }),
      );
      await fc.assert(property, { seed: 5, numRuns: 150 });
    },

    async 'the most bins and the widest range that are guessed in floats, and just past them'({ gpu }) {
      const ranges = [
        [u32, 2 ** 19, 0, 2 ** 31],
        [u32, 2 ** 19 - 1, 2 ** 31, 2 ** 32],
        [u32, 2 ** 19 - 3, 7, 2 ** 31 - 2],
        [u32, 2 ** 19, 2 ** 32 - 1000, 2 ** 32 - 1],
        [i32, 2 ** 19 - 1, -(2 ** 31), 0],
        [i32, 333_333, -(2 ** 30), 2 ** 30 - 1],
        [u32, 2 ** 19 + 1, 0, 2 ** 31 + 1],
      ];
      for (const [type, bins, lower, upper] of ranges) {
        const [least, most] = type === u32 ? [0, 2 ** 32 - 1] : [-(2 ** 31), 2 ** 31 - 1];
        const some = [0, bins - 1, bins, ...Array.from(randomWords(5000), (word) => word % bins)];
        const edges = some.map((bin) => lower + Math.ceil((bin * (upper - lower)) / bins));
        const samples = [least, most, ...edges.flatMap((x) => [x - 1, x])].filter((x) => x >= least && x <= most);
        for (const includeUpper of [false, true]) {
          const even = { bins, lower, upper, includeUpper };
          const expected = Uint32Array.from(tally(samples, bins, evenBin(even)));
          equal(await histogramEven(gpu.upload(type, samples), even).read(), expected, JSON.stringify(even));
        }
      }
    },

    async '64-bit samples on either side of every edge'({ gpu }) {
      for (const [type, least] of [
        [i64, -(2n ** 63n)],
        [u64, 0n],
      ]) {
        const bounds = fc.uniqueArray(fc.bigInt(least, least + 2n ** 64n - 1n), { minLength: 2, maxLength: 2 });
        const property = fc.asyncProperty(bounds, fc.integer({ min: 1, max: 250 }), fc.nat(63), (ends, bins, shift) =>
          gpu.scope(async () => {
            const [lower, far] = ends.toSorted((a, b) => Number(a - b));
            const [span, count] = [(far - lower) >> BigInt(shift % 2 ? shift : 0) || 1n, BigInt(bins)];
            const edges = Array.from(
              { length: bins + 1 },
              (_, bin) => lower + (BigInt(bin) * span + count - 1n) / count,
            );
            const samples = edges.flatMap((edge) => [edge - 1n, edge, edge]).filter((x) => x >= least);
            const expected = tally(samples, bins, (x) => (x < lower ? -1 : Number(((x - lower) * count) / span)));
            equal(
              await histogramEven(gpu.upload(type, samples), { bins, lower, upper: lower + span }).read(),
              expected,
            );
          }),
        );
        await fc.assert(property, { seed: 5, numRuns: 60 });
      }
    },

    async 'doubles are binned as JavaScript would, in a range of any width'({ gpu }) {
      const samples = [NaN, -0.1, 0.7, ...Array.from({ length: 900 }, (_, index) => index / 1000 - 0.15)];
      const expected = tally(samples, 80, (x) => (x < 0.7 ? Math.floor(((x + 0.1) * 80) / (0.7 + 0.1)) : -1));
      equal(await histogramEven(gpu.upload(f64, samples), { bins: 80, lower: -0.1, upper: 0.7 }).read(), expected);
      const far = gpu.upload(f64, [-1.7e308, -1e300, 1e300, 1.6e308, Infinity]);
      equal(await histogramEven(far, { bins: 4, lower: -1.7e308, upper: 1.7e308 }).read(), [1, 1, 1, 1]);
    },

    async 'three million bins'({ gpu }) {
      const counts = await histogramEven(counting(gpu, 100_000, { step: 60 }), {
        bins: 3_000_000,
        lower: 0,
        upper: 6_000_000,
      }).read();
      equal(
        counts,
        Uint32Array.from({ length: 3_000_000 }, (_, bin) => Number(bin % 30 === 0)),
      );
    },

    async 'bounds from minMax, with no read-back'({ gpu }) {
      const spread = (type, samples) => {
        const input = gpu.upload(type, samples);
        const bounds = minMax(input);
        return histogramEven(input, {
          bins: 4,
          lower: bounds.field('min'),
          upper: bounds.field('max'),
          includeUpper: true,
        }).read();
      };
      equal(await spread(i32, [-8, 0, -1, 8, 3]), [1, 1, 2, 1]);
      equal(await spread(f32, [-3e38, 1e38, 3e38, Number.NaN]), [1, 0, 1, 1]);
      equal(await spread(f32, [0, 2 ** -149, 3 * 2 ** -149, 4 * 2 ** -149]), [1, 1, 0, 2]);
      for (const type of [i32, f32]) {
        equal(await spread(type, [5, 5]), [0, 0, 0, 2]);
        equal(await spread(type, []), [0, 0, 0, 0]);
      }
    },

    async 'edges from the host, three weighted channels, and out'({ gpu, poisoned }) {
      const pixels = gpu.upload(u8, [0, 10, 255, 9, 200, 100]);
      const out = [3, 2, 2].map((length) => poisoned(i32, length));
      const counts = histogramRange(pixels, [0, 10, 256], { channels: 3, weights: gpu.upload(i32, [-1, 4]), out });
      equal(await readAll(counts), [
        [3, 0],
        [0, 3],
        [0, 3],
      ]);
      equal(await out[0].read(), [3, 0, POISON | 0]);
    },

    async 'the channels of 8- and 16-bit textures'({ gpu }) {
      for (const [format, Samples, options] of [
        ['rgba8unorm', Uint8Array, { as: u32 }],
        ['rgba16uint', Uint16Array, {}],
      ]) {
        const [width, height] = [37, 21];
        const samples = Samples.from(randomWords(4 * width * height));
        const texture = gpu.device.createTexture({ size: [width, height], format, usage: 0x2 | 0x4 });
        gpu.device.queue.writeTexture({ texture }, samples, { bytesPerRow: 4 * width * Samples.BYTES_PER_ELEMENT }, [
          width,
          height,
        ]);
        const even = { bins: 256, lower: 0, upper: 256 ** Samples.BYTES_PER_ELEMENT };
        const expected = [0, 1, 2, 3].map((channel) => tally(channelOf(samples, 4, channel), 256, evenBin(even)));
        equal(await readAll(histogramEven(texels(gpu, texture, options), even)), expected, format);
        if (!options.as) continue;
        const ofFloats = histogramEven(texels(gpu, texture), {
          bins: 256,
          lower: 0,
          upper: 1,
          includeUpper: true,
          channels: 3,
        });
        equal(await readAll(ofFloats), expected.slice(0, 3), 'as floats');
      }
    },
  }),
];
