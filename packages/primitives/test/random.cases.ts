import { f16, f32, f64, i32, i64, u8, u32, u64, vec, wgsl } from '@gridlaunch/launch-core';
import { copy, mapped, philox, random, sample, sum, transform } from '@gridlaunch/primitives';
import { bitsOf, cases, ensure, equal, indices, randomWords, rejects, throws } from '@gridlaunch/testing';
import { smallFloats } from './kinds.ts';
import { properties } from './properties.ts';

const MASK = 2n ** 32n - 1n;

/** Philox 4×32-10, as its paper states it. The counter and the key are each one number. */
function blockOf(counter, key) {
  let [a, b, c, d] = [0n, 32n, 64n, 96n].map((shift) => (counter >> shift) & MASK);
  for (let round = 0n; round < 10n; round++) {
    const [first, second] = [a * 0xd2511f53n, c * 0xcd9e8d57n];
    const [low, high] = [key + round * 0x9e3779b9n, (key >> 32n) + round * 0xbb67ae85n];
    [a, b, c, d] = [(second >> 32n) ^ b ^ low, second, (first >> 32n) ^ d ^ high, first].map((word) => word & MASK);
  }
  return [a, b, c, d].map(Number);
}

const wordAt = (index, seed) => blockOf(index / 4n, seed)[Number(index % 4n)];
const longAt = (index, seed) => BigInt(wordAt(2n * index, seed)) + (BigInt(wordAt(2n * index + 1n, seed)) << 32n);

const UNIFORM = [
  [u32, wordAt],
  [i32, (index, seed) => wordAt(index, seed) | 0],
  [f32, (index, seed) => (wordAt(index, seed) >>> 8) / 2 ** 24],
  [u64, longAt],
  [i64, (index, seed) => BigInt.asIntN(64, longAt(index, seed))],
  [f64, (index, seed) => Number(longAt(index, seed) >> 11n) / 2 ** 53],
];

/** Requires that the draws have the shares of the weights, to within five standard deviations. */
function checkShares(draws, weights, what) {
  const largest = weights.reduce((most, weight) => Math.max(most, Number(weight)), 0);
  const scaled = Array.from(weights, (weight) => Number(weight) / largest);
  const total = scaled.reduce((all, weight) => all + weight);
  const counts = scaled.map(() => 0);
  for (const index of draws) counts[index]++;
  equal(counts.length, weights.length, `the range of the draws of ${what}`);
  let [seen, share] = [0, 0];
  for (const [index, weight] of scaled.entries()) {
    ensure(weight > 0 || counts[index] === 0, `the zero weight ${index} of ${what} is not drawn`);
    [seen, share] = [seen + counts[index], share + weight / total];
    const deviation = Math.sqrt(draws.length * Math.abs(share * (1 - share)));
    ensure(
      Math.abs(seen - share * draws.length) <= 5 * deviation + 2,
      `${seen} draws of ${what} up to ${index} are its share`,
    );
  }
}

export default [
  ...cases({
    async 'philox gives the test vectors of Random123'({ gpu }) {
      const ALL = 0xffffffff;
      for (const [counter, key, expected] of [
        [
          [0, 0, 0, 0],
          [0, 0],
          [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8],
        ],
        [
          [ALL, ALL, ALL, ALL],
          [ALL, ALL],
          [0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd],
        ],
        [
          [0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344],
          [0xa4093822, 0x299f31d0],
          [0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1],
        ],
      ]) {
        const block = transform(
          gpu.upload(vec(u32, 4), [counter]),
          vec(u32, 4),
          wgsl`${philox}(x, ${vec(u32, 2)(key)})`,
        );
        equal(await block.read(), [expected]);
      }
    },

    async 'uniform numbers are the words of the sequence, for any seed and offset'({ open }) {
      const gpu = await open();
      for (const [type, itemAt] of UNIFORM) {
        for (const [seed, offset] of [
          [0, 0],
          [2 ** 53 - 1, 2 ** 32 - 8],
          [2n ** 64n - 1n, 2n ** 62n],
          ...(type.name[0] === 'u' ? [[7, 2 ** 34 - 5]] : []),
        ]) {
          const expected = Array.from(indices(19), (index) => itemAt(BigInt(offset) + BigInt(index), BigInt(seed)));
          equal(await random(gpu, 19, type, { seed, offset }).read(), expected, `${type.name} from ${offset}`);
        }
      }
      const words = random(gpu, 1001, u32, { seed: 3 });
      equal(
        await words.subarray(998).read(),
        [998n, 999n, 1000n].map((index) => wordAt(index, 3n)),
      );
      const bits = Array.from(indices(1001), (index) => wordAt(BigInt(index), 3n) % 2);
      equal(await sum(mapped(words, u32, 'x % 2')).read(), bits.filter(Boolean).length);
    },

    async 'a graph takes its seed and its offset from scalars at each replay'({ gpu }) {
      const [seed, offset] = [gpu.scalar(u32), gpu.scalar(u64)];
      using graph = gpu.capture(() => copy(random(gpu, 2, u32, { seed, offset })));
      for (const [key, skipped] of [
        [1, 3n],
        [2, 2n ** 40n],
      ]) {
        seed.write(key);
        offset.write(skipped);
        graph.launch();
        equal(
          await graph.result.read(),
          [skipped, skipped + 1n].map((index) => wordAt(index, BigInt(key))),
        );
      }
    },

    async 'normal numbers are Box and Muller’s, with the same bits on every GPU'({ gpu }) {
      const length = 1 << 16;
      const [words, normals] = await Promise.all([
        random(gpu, length, u32, { seed: 11 }).read(),
        random(gpu, length, f32, { seed: 11, distribution: 'normal' }).read(),
      ]);
      for (const [index, normal] of normals.entries()) {
        const radius = Math.sqrt(-2 * Math.log(((words[index & ~1] | 1) >>> 0) / 2 ** 32));
        const exact = radius * (index % 2 ? Math.sin : Math.cos)((2 * Math.PI * words[index | 1]) / 2 ** 32);
        ensure(Math.abs(normal - exact) < 1e-6 + 2e-8 / radius, `item ${index}, ${normal}, is near ${exact}`);
      }
      // Each item is right to within rounding, and this holds every GPU to one rounding.
      equal(
        bitsOf(normals).reduce((hash, bits) => Math.imul(hash, 31) + bits, 0) >>> 0,
        125_226_680,
        'the hash of their bits',
      );
      equal(await random(gpu, 5, f32, { seed: 11, offset: 3, distribution: 'normal' }).read(), normals.subarray(3, 8));
    },

    async 'sample draws in proportion to weights of any type and size'({ gpu }) {
      const small = Array.from(randomWords(300), (word) => (word % 3 ? word % 200 : 0));
      const times = (factor) => small.map((weight) => weight * factor);
      for (const [type, weights] of [
        [f32, [0, -0, 3e38, 0, 3e38, 1e38, 0]],
        [f32, times(2 ** -149)],
        [f32, Array.from(randomWords(70_000), (word, index) => (index === 33_333 ? 1e5 : word % 4))],
        [f64, times(1e305)],
        [f64, times(2 ** -1029)],
        [u8, small],
        [i32, times(1e7)],
        [u64, times(2 ** 28).map(BigInt)],
        ...(gpu.features.has('shader-f16') ? [[f16, times(2 ** -20)]] : []),
      ]) {
        checkShares(await sample(gpu.upload(type, weights), 20_000, { seed: 5 }).read(), weights, type.name);
      }
    },

    async 'each segment draws from its own weights, however light they are beside the rest'({ gpu }) {
      const weights = Float32Array.from(
        randomWords(5000),
        (word, index) => (word % 5 || Number(index === 16)) * (index < 4100 ? 1e-30 : 1e30),
      );
      const ranges = [
        [16, 17],
        [3, 20],
        [15, 33],
        [1, 4100],
        [256, 512],
        [255, 4097],
        [4000, 5000],
        [4990, 5000],
      ];
      const [begin, end] = [0, 1].map((side) =>
        gpu.upload(
          u32,
          ranges.map((range) => range[side]),
        ),
      );
      const draws = await sample(gpu.upload(weights), 4000, { seed: 1, segments: { begin, end } }).read();
      for (const [at, range] of ranges.entries()) {
        checkShares(draws.subarray(4000 * at, 4000 * (at + 1)), weights.subarray(...range), `the segment ${range}`);
      }
    },

    async 'draws follow from the seed and the live weights alone, and without a seed are new each time'({ open }) {
      const gpu = await open();
      const weights = gpu.upload(Float32Array.from(randomWords(5000)));
      const draw = (input, seed) => sample(input, 50, { seed }).read();
      const first = await draw(weights.subarray(0, 200), 9);
      equal(await draw(weights.take(gpu.scalar(u32, 200)), 9), first);
      ensure(String(await draw(weights.subarray(0, 200), 2 ** 32 + 9)) !== String(first), 'another seed draws others');
      equal(
        new Set((await Promise.all([draw(weights), draw(weights)])).map(String)).size,
        2,
        'the different draws of two calls',
      );
      using graph = gpu.capture(() => sample(weights, 50));
      const replay = async () => String(await (graph.launch() && graph.result.read()));
      equal(new Set([await replay(), await replay()]).size, 2, 'the different draws of two replays');
    },

    async 'a bad weight, or nothing to draw, fails the call'({ gpu }) {
      const draw = (weights, options) => sample(gpu.upload(weights), 3, { seed: 1, ...options }).read();
      for (const [Numbers, bad] of [
        [Float32Array, -1e-40],
        [Float32Array, NaN],
        [Float64Array, Infinity],
        [Int32Array, -(2 ** 31)],
      ]) {
        const { raised, payload } = await rejects(
          draw(new Numbers(999).fill(1e9).with(700, bad)),
          'device-raised',
          /weight 700 is/,
        );
        equal([raised, payload], ['invalidWeight', { position: 700 }]);
      }
      for (const length of [0, 40])
        equal((await rejects(draw(new Float32Array(length)), 'device-raised')).raised, 'noWeight');
      const [weights, within] = [
        Float32Array.of(NaN, 0, 1, 0),
        (...offsets) => ({ segments: gpu.upload(u32, offsets) }),
      ];
      equal(await draw(weights, within(1, 3)), [1, 1, 1]);
      await rejects(draw(weights, within(1, 3, 4)), 'device-raised', /segment 1 has no weight/);
      equal(await sample(gpu.alloc(f32, 0), 0, { seed: 1 }).read(), []);
    },

    'bad arguments are refused'({ gpu }) {
      for (const seed of [-1, 0.5, 2 ** 53, 2n ** 64n, '1', f32(1)]) {
        throws(() => random(gpu, 1, u32, { seed }), 'invalid-argument', /^random: seed is/);
      }
      throws(() => random(gpu, 1, 'f32'), 'invalid-argument', /the type is "f32"/);
      throws(() => random(gpu, 1, u8), 'unsupported', /no uniform numbers of u8/);
      throws(() => random(gpu, 1, u32, { distribution: 'normal' }), 'unsupported', /Use f32/);
      throws(() => random(gpu, 1, f32, { distribution: 'gauss' }), 'invalid-argument', /'uniform' or 'normal'/);
      throws(() => sample(gpu.alloc(f32, 1), -1), 'invalid-argument', /count is -1/);
      throws(
        () => sample(gpu.alloc(f32, 1), 2 ** 31, { segments: gpu.alloc(u32, 3) }),
        'invalid-argument',
        /2\^32 or more/,
      );
    },
  }),

  ...properties({
    // With one weight above zero in each segment, every draw is known.
    sample: {
      kinds: [smallFloats],
      inputs(draw) {
        const offsets = [
          0,
          ...draw
            .words()
            .map((word, index) => (word % 97 ? 0 : index))
            .filter(Boolean),
          draw.length,
        ];
        const [weights, picks] = [Array(draw.length).fill(0), draw.words(offsets.length)];
        const bounds = draw.length > 0 ? offsets : [0];
        for (let at = 1; at < bounds.length; at++)
          weights[bounds[at - 1] + (picks[at] % (bounds[at] - bounds[at - 1]))] = 0.5;
        return [draw.numbers(weights, f32), draw.numbers(bounds)];
      },
      call: (a, [weights, segments], options) => a.sample(weights, 2, { ...options, segments, seed: 1 }),
      expect: ([weights, offsets]) =>
        offsets.slice(0, -1).flatMap((begin) => Array(2).fill(weights.indexOf(0.5, begin) - begin)),
    },
  }),
];
