import { i32, u32 } from '@gridlaunch/launch-core';
import { expand } from '@gridlaunch/primitives';
import { cases, equal, rejects, throws } from '@gridlaunch/testing';
import { bytes, words } from './kinds.ts';
import { properties } from './properties.ts';

export default [
  ...properties({
    expand: {
      kinds: [words, bytes],
      inputs: (draw, { type }) => [
        draw.numbers(
          draw.words().map((word, index) => (index === 40 ? (type === u32 ? 5000 : 255) : word % 4)),
          type,
        ),
      ],
      call: (a, [counts], options) =>
        a.expand(counts, { ...options, capacity: 3 * (counts.length ?? counts.capacity) + 5000 }),
      expect: ([counts]) => ({
        source: counts.flatMap((count, index) => Array(count).fill(index)),
        rank: counts.flatMap((count) => [...Array(count).keys()]),
      }),
    },
  }),

  ...cases({
    async 'expand fills out, which may be its input, and says how much room it lacks'({ gpu }) {
      const counts = gpu.upload(u32, [2, 0, 0, 2]);
      const inPlace = expand(counts, { out: { source: gpu.alloc(u32, 9), rank: counts } });
      equal(await inPlace.read(), { source: [0, 0, 3, 3], rank: [0, 1, 0, 1] });
      await rejects(expand(gpu.upload(i32, [-3, 1]), { capacity: 1 }).read(), 'device-raised', /position 0 is -3/);

      const out = { source: gpu.alloc(u32, 4).take(gpu.scalar(u32)) };
      for (const [tooMany, wanted] of [
        [[1, 4], 5],
        [[2 ** 31, 2 ** 31, 1], 2 ** 32 - 1],
      ]) {
        const { raised, payload } = await rejects(
          expand(gpu.upload(u32, tooMany), { out }).read(),
          'device-raised',
          /^expand: /,
        );
        equal([raised, payload], ['capacityExceeded', wanted]);
      }
      equal(await expand(gpu.upload(u32, [0, 2]), { out }).source.read(), [1, 1]);
      throws(() => expand(counts), 'invalid-argument', /Pass \{ capacity \} or \{ out \}/);
    },
  }),
];
