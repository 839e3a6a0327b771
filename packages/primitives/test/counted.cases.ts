// What a count on the device costs a chain of algorithms, and what an empty result says of a failure.
import { hostAssertionsEnabled } from '@gridlaunch/debug-levels';
import { defineKernel, output, u32, wgsl } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, equal, randomWords, rejects } from '@gridlaunch/testing';
import { WAYS } from '../../launch-core/test/kernels.ts';
import { SMALL_TILES } from './properties.ts';

/** Lists, for each compute pass from now on, the kernels that it dispatches. */
function watchPasses(device) {
  const [passes, create] = [[], device.createCommandEncoder.bind(device)];
  device.createCommandEncoder = () => {
    const encoder = create();
    const begin = encoder.beginComputePass.bind(encoder);
    encoder.beginComputePass = (descriptor) => {
      const [pass, kernels] = [begin(descriptor), []];
      const setPipeline = pass.setPipeline.bind(pass);
      passes.push(kernels);
      return Object.assign(pass, { setPipeline: (each) => kernels.push(each.label) && setPipeline(each) });
    };
    return encoder;
  };
  return passes;
}

export default cases({
  'a chain on one count takes one pass, and one dispatch works out all its counts and grids': {
    builds: ['none'],
    profiles: ['native'],
    async run({ openDevice }) {
      const gpu = await openDevice();
      const words = randomWords(3000);
      const [keys, count, out] = [gpu.upload(words), gpu.scalar(u32), gpu.scalar(u32)];
      const chain = (input) =>
        p.max(p.inclusiveSum(p.adjacentDifference(p.sort(p.transform(input, u32, 'x / 2')))), { out });
      const passes = watchPasses(gpu.device);
      // With no idle workgroups allowed, the device sizes every grid.
      for (const maxIdle of [0, 2 ** 17]) {
        const run = (input) => withTuning(gpu, { ...SMALL_TILES, grid: { maxIdle } }, () => void chain(input));
        for (const way of ['submitted', 'captured']) {
          for (const live of [3000, 1, 129, 0, 5000]) {
            await count.write(live);
            passes.length = 0;
            await WAYS[way](gpu, () => run(keys.take(count)));
            const expected = words.subarray(0, live).reduce((most, word) => Math.max(most, word >>> 1), 0);
            equal(await out.read(), expected, `of ${live}`);
            equal([passes.length, passes[0].filter((name) => name === 'deliver').length], [1, 1], `${way}, ${maxIdle}`);
          }
        }
      }
    },
  },

  async 'a result’s count is its own, though the count that it was copied from changes in the same batch'({ gpu }) {
    const [count, x] = [gpu.scalar(u32, hostAssertionsEnabled ? 5 : 7), gpu.upload(u32, [1, 2, 3, 4, 5])];
    const out = gpu.alloc(u32, 9).take(gpu.scalar(u32));
    const totals = [];
    const totalOf = (counted) => totals.push(p.sum(p.transform(counted, u32, wgsl`x + 10 * ${counted.count}`)));
    p.copy(x.take(count), out);
    totalOf(out);
    count.write(2);
    const first = p.copy(x.take(count));
    p.copy(gpu.scalar(u32, 3), count);
    totalOf(first);
    p.copy(gpu.scalar(u32, 1), first.count);
    totalOf(first);
    equal(await Promise.all(totals.map((total) => total.read())), [15 + 250, 3 + 40, 1 + 10]);
  },

  async 'a call that fails with an empty result rejects when that is read, until it is replaced'({ gpu, reported }) {
    const broken = defineKernel({ name: 'broken', params: { y: output(u32) }, code: 'fn main() { y[0] = nope; }' });
    const [bad, none] = [gpu.alloc(u32, 4), gpu.alloc(u32, 0)];
    await rejects(gpu.launch(broken, { items: 1 }, { y: bad }), 'compile-failed');
    const failed = p.transform(none, u32, 'nope');
    await rejects(failed.read(), 'compile-failed');
    const calls = {
      gather: () => p.gather(bad, none),
      lowerBound: () => p.lowerBound(bad, none),
      topK: () => p.topK(bad, 0),
      segmentedReduce: () => p.segmentedReduce(bad, gpu.alloc(u32, 1), p.ops.sum),
      copy: () => p.copy(failed),
      sort: () => p.sort(failed),
      sortPairs: () => p.sortPairs(none, failed),
      inclusiveSum: () => p.inclusiveSum(failed),
      selectIf: () => p.selectIf(failed, 'x > 0'),
      merge: () => p.merge(none, failed),
      sum: () => p.sum(failed),
    };
    const outcomes = {};
    for (const [name, call] of Object.entries(calls)) {
      outcomes[name] = await call()
        .read()
        .catch(({ code }) => code);
    }
    equal(outcomes, Object.fromEntries(Object.keys(calls).map((name) => [name, 'dependency-failed'])));
    equal([await p.copy(none, failed).read(), await failed.read(), reported], [[], [], []]);
  },
});
