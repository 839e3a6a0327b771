// What a frame of a renderer or a simulation does.
import { f32, u32, vec } from '@gridlaunch/launch-core';
import {
  copy,
  counting,
  expand,
  fill,
  mapped,
  random,
  selectIf,
  sortPairs,
  transform,
  zipped,
} from '@gridlaunch/primitives';
import * as expected from '../expected.ts';
import type { SetUps } from '../fixture.ts';
import { checkCopy } from '../verify.ts';

/** At 2^24 items, there are six million. */
const SPLATS_PER_ITEM = 6e6 / 2 ** 24;

/** The depth of each splat. Those above 0 are visible. */
export function splatDepths(words: Uint32Array): Int32Array {
  const length = Math.ceil(words.length * SPLATS_PER_ITEM);
  return Int32Array.from(words.subarray(0, length), (word) => (word & 255) + (word >> 9));
}

/** `countOf` gives each of a quarter as many counts as there are items. */
function expanding(countOf: (index: number, length: number) => number): SetUps[string] {
  return ({ gpu, keys, out }) => {
    const hostCounts = Uint32Array.from({ length: keys.length >> 2 }, (_, index) => countOf(index, keys.length));
    const [counts, live] = [gpu.upload(hostCounts), gpu.scalar(u32)];
    const made = { source: out.keys.take(live), rank: out.values.take(live) };
    return {
      enqueue: () => expand(counts, { out: made }),
      async verify() {
        const { source, rank } = expected.expansion(hostCounts);
        return checkCopy(source, await made.source.read()) ?? checkCopy(rank, await made.rank.read());
      },
    };
  };
}

export const FRAMES: SetUps = {
  fill: ({ hostKeys, out }) => ({
    enqueue: () => fill(out.keys, 7),
    verify: async () =>
      checkCopy(
        hostKeys.map(() => 7),
        await out.keys.read(),
      ),
  }),
  random({ gpu, out }) {
    const words = random(gpu, out.keys.length, u32, { seed: 1 });
    return {
      enqueue: () => copy(words, out.keys),
      verify: async () => checkCopy(expected.philoxWords(out.keys.length, 1), await out.keys.read()),
    };
  },
  'expand-even': expanding(() => 4),
  'expand-skewed': expanding((index, length) => (index === length >> 3 ? length / 2 + 2 : 2)),
  // Half of the splats are in front of the camera. Their depths are whole numbers, so the CPU gets the same.
  'cull-and-sort'({ gpu, hostKeys, keys, out }) {
    const length = Math.ceil(keys.length * SPLATS_PER_ITEM);
    const spheres = transform(keys.take(length), vec(f32, 4), 'vec4(f32(x & 255), 1, f32(i32(x) >> 9), 1)');
    const splats = { depth: mapped(spheres, f32, 'dot(x, vec4f(1, 0, 1, 0))'), index: counting(gpu, length) };
    const live = gpu.scalar(u32);
    const [depth, index] = [out.keys.take(length).reinterpret(f32).take(live), out.values.take(length).take(live)];
    return {
      enqueue() {
        selectIf(zipped(splats), 'x.depth > 0', { out: zipped({ depth, index }) });
        sortPairs(depth, index, { descending: true, out: { keys: depth, values: index } });
      },
      async verify() {
        const depths = splatDepths(hostKeys);
        const visible = Uint32Array.from(depths.keys()).filter((at) => (depths[at] as number) > 0);
        return checkCopy(
          visible.sort((a, b) => (depths[b] as number) - (depths[a] as number) || a - b),
          await index.read(),
        );
      },
    };
  },
};
