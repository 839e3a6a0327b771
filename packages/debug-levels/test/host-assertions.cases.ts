import { hostAssertionsEnabled } from '@gridlaunch/debug-levels';
import { defineKernel, f32, i8, struct, u32, u64, wgsl } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import * as p from '@gridlaunch/primitives';
import { equal, LEVELS, randomWords, rejects } from '@gridlaunch/testing';
import { copy, WAYS } from '../../launch-core/test/kernels.ts';
import { atLevels } from './support.ts';

/** One that does not synchronise, and one that does. */
const CHECKING = ['host-assertions-only', 'device-assertions'];

async function fails(result, pattern, index, values) {
  const { payload } = await rejects(result.read(), 'assertion-failed', pattern);
  equal([payload.index, payload.values], [index, values], 'the payload');
}

/** Gathers with a default, as an algorithm from outside would that assumes its indices to be in range. */
function pick(source, indices, options) {
  return runCall(source, 'pick', options, ['out'], (call) => {
    const [count, item] = [wgsl`countOf(${indices})`, (index) => wgsl`${indices}[${index}]`];
    const items = { type: indices.type, capacity: indices.length ?? indices.capacity, count, item };
    const operands = { name: 'indices', indices: items, length: wgsl`countOf(${source})` };
    const kernel = defineKernel({ name: 'assume', params: {}, code: 'fn main() {}' });
    call.launch(kernel, { items: 1 }, {}, { preconditions: [{ kind: 'in-range', operands }] });
    return p.gather(source, indices, { missing: 0, out: call.options.out });
  });
}

export default [
  ...atLevels(LEVELS, {
    async 'a broken precondition fails its call, if the level checks'({ gpu }) {
      const picked = pick(gpu.upload(u32, [10, 20, 30]), gpu.upload(u32, [2, 3, 0, 9]), { label: 'first' });
      const other = pick(gpu.upload(u32, [10, 20, 30]), gpu.upload(u32, [2, 0]));
      const message = /^pick \(first\): indices\[1\] is 3, but there are 3 items\..* The call is at .*assertions/;
      if (hostAssertionsEnabled) await fails(picked, message, 1, [3, 3]);
      else equal(await picked.read(), [30, 0, 10, 0]);
      equal(await other.read(), [30, 10]);
    },
  }),

  ...atLevels(CHECKING, {
    async 'indices out of range: the first of many, negative, packed, and past a live count'({ gpu }) {
      const source = gpu.upload(u32, [10, 20, 30]);
      const many = Uint32Array.from({ length: 70_000 }, (_, index) => (index >= 41_234 ? index : 1));
      await fails(pick(source, gpu.upload(many)), /indices\[41234\] is 41234/, 41_234, [41_234, 3]);
      await fails(pick(source, gpu.upload(i8, [0, 1, -1])), /indices\[2\] is -1/, 2, [-1, 3]);
      const indices = gpu.upload(u32, [0, 2, 7]);
      await fails(pick(source.take(gpu.scalar(u32, 2)), indices), /there are 2 items/, 1, [2, 2]);
      // Only live indices count.
      equal(await pick(source, indices.take(gpu.scalar(u32, 2))).read(), [10, 30]);
    },

    async 'unsorted input to a merge, a set operation, a search or a histogram'({ gpu }) {
      const [good, bad] = [gpu.upload(u32, [1, 1, 5]), gpu.upload(u32, [2, 9, 4, 3])];
      const disorder = (name) => new RegExp(`${name} is not in order: item 2 is 4, and the one before it is 9`);
      await fails(p.merge(good, bad), disorder('^merge: b'), 2, [4, 9]);
      await fails(p.mergePairs(bad, bad, good, good).values, disorder('keysA'), 2, [4, 9]);
      await fails(p.setIntersection(bad, good), disorder('^setIntersection: a'), 2, [4, 9]);
      await fails(p.lowerBound(bad, good), disorder('sorted'), 2, [4, 9]);
      await fails(p.histogramRange(good, bad), disorder('edges'), 2, [4, 9]);
      equal(await p.upperBound(good, bad).read(), [2, 3, 2, 2]);
    },

    async 'order is the call’s own, of any type, and of views too'({ gpu }) {
      const ascending = gpu.upload(u64, [1n, 2n ** 40n]);
      await fails(p.lowerBound(ascending, ascending, 'u64Less(b, a)'), /is 1099511627776,/, 1, [2n ** 40n, 1n]);
      await fails(p.lowerBound(p.reversed(ascending), ascending), /item 1 is 1,/, 1, [1n, 2n ** 40n]);
      const rows = [{ at: 2 }, { at: -0.5 }];
      const records = gpu.upload(struct({ at: f32 }), rows);
      await fails(p.upperBound(records, records, 'a.at < b.at'), /is \{ at: -0.5 \}/, 1, rows.toReversed());
      const floats = gpu.upload(f32, [-Infinity, -0, 0, Number.NaN]);
      equal(await p.lowerBound(floats, floats).read(), [0, 1, 1, 3]);
    },

    async 'segments that overlap, in any order, where items are written'({ gpu }) {
      const x = gpu.upload(u32, [9, 8, 7, 6, 5, 4, 3, 2]);
      const segments = (begin, end) => ({ begin: gpu.upload(u32, begin), end: gpu.upload(u32, end) });
      const scan = (bounds) => p.segmentedInclusiveScan(x, bounds, p.ops.sum);
      const overlapping = segments([7, 4, 0, 1], [8, 6, 5, 2]);
      await fails(scan(overlapping), /segment 1, from 4 to 6, overlaps segment 2, from 0 to 5/, 1, [4, 6, 0, 5]);
      equal(await scan(segments([4, 1, 0], [6, 1, 4])).read(), [9, 17, 24, 30, 5, 9, 3, 2]);
      equal(await p.segmentedReduce(x, overlapping, p.ops.sum).read(), [2, 9, 35, 8]);
    },

    async 'the first range that overlaps is the one that a search of all pairs finds'({ gpu }) {
      const [source, words] = [gpu.alloc(u32, 70), randomWords(16 * 40)];
      for (let trial = 0; trial < 40; trial++) {
        const own = Array.from(words.subarray(16 * trial, 16 * trial + 16));
        const [to, lengths] = [own.slice(0, 8).map((word) => word % 60), own.slice(8).map((word) => word % 9)];
        const meet = (a, b) => a !== b && Math.max(to[a], to[b]) < Math.min(to[a] + lengths[a], to[b] + lengths[b]);
        const first = to.findIndex((_, a) => to.some((_, b) => meet(a, b)));
        const ranges = { from: gpu.alloc(u32, 8), to: gpu.upload(u32, to), lengths: gpu.upload(u32, lengths) };
        const error = await p
          .batchedCopy(source, gpu.alloc(u32, 70), ranges)
          .read()
          .then(
            () => undefined,
            (thrown) => thrown,
          );
        equal(error ? error.payload?.index : -1, first, `the first of ${to} by ${lengths}`);
      }
    },

    async 'a count above its capacity, in an algorithm, a view, a launch and a read'({ gpu }) {
      const counted = () => gpu.upload(u32, [1, 2, 3]).take(gpu.scalar(u32, 4));
      const y = gpu.alloc(u32, 3);
      gpu.launch(copy, { items: 3 }, { x: counted(), y });
      const makers = [() => y, counted, () => p.sum(counted()), () => p.sum(p.reversed(counted()))];
      for (const make of [...makers, () => p.fill(counted(), 0).storage]) {
        await fails(make(), /a count of 4 on the device exceeds its array's capacity of 3/, undefined, [4, 3]);
      }
      const full = gpu.upload(u32, [1, 2, 3]).take(gpu.scalar(u32, 3));
      full.count.dispose();
      equal([await p.sum(full).read(), await full.read()], [6, [1, 2, 3]]);
    },

    async 'checks run in a recording, and at each replay of a graph'({ gpu }) {
      const [source, indices, out] = [gpu.upload(u32, [10, 20]), gpu.upload(u32, [1, 2]), gpu.alloc(u32, 2)];
      const work = (stream) => void pick(source, indices, { stream, out });
      await WAYS.recorded(gpu, work);
      await fails(out, /indices\[1\] is 2/, 1, [2, 2]);
      using graph = gpu.capture(work);
      for (const first of [0, 5, 1]) {
        indices.write([first, 0]);
        graph.launch();
        if (first === 5) await fails(out, /indices\[0\] is 5/, 0, [5, 2]);
        else equal(await out.read(), [10 + 10 * first, 10]);
      }
    },
  }),
];
