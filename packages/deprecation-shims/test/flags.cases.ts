import { u32 } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, equal, rejects, throws } from '@gridlaunch/testing';
import { append } from '../../launch-core/test/kernels.ts';
import { readAll, SMALL_TILES } from '../../primitives/test/properties.ts';
import { ALGORITHM_CALLS, CUB_CALLS, VALUES } from './calls.ts';

// Importing the package installs its plugin for the whole process, so only its own builds do.
const load = () => import('@gridlaunch/deprecation-shims/cub');
const inBuild = (build, run) => ({ builds: [build], profiles: ['native'], run });
const ADVICE = /was removed\. Use the level sync of @gridlaunch\/debug-levels .*gridlaunch-ignore-runtime-debug-sync/;

/** Gives the call's result, and its `x`. */
function evaluate(gpu, cub, call, O) {
  return new Function('gpu', 'cub', 'p', 'u32', 'O', `${VALUES} return [${call}, x];`)(gpu, cub, p, u32, O);
}

async function checkCubNames(gpu, flag) {
  const cub = await load();
  for (const [name, args, expected, options, changed = [3, 1, 2, 2]] of CUB_CALLS) {
    // Small tiles compile sooner.
    const [result, x] = withTuning(gpu, SMALL_TILES, () =>
      evaluate(gpu, cub, `cub.${name}(${args}, ${options}${flag})`),
    );
    equal([await readAll(result), await x.read()], [expected, changed], name);
  }
  const exported = Object.entries(cub).flatMap(([family, members]) =>
    Object.keys(members).map((name) => `${family}.${name}`),
  );
  equal(CUB_CALLS.map(([name]) => name).sort(), exported.sort(), 'the names that were tried');
}

export default cases({
  'a flag that gets past the compiler throws from launch and from every algorithm': inBuild(
    'hatch-off',
    async ({ gpu }) => {
      await load();
      const y = gpu.alloc(u32, 1);
      const inherited = Object.create({ debugSynchronous: true });
      for (const options of [{ debugSynchronous: true }, { debug_synchronous: false }, inherited]) {
        throws(() => gpu.launch(append, { items: 1 }, { y, digit: 1 }, options), 'removed-flag', ADVICE);
      }
      for (const [name, call] of Object.entries(ALGORITHM_CALLS)) {
        equal(
          throws(() => evaluate(gpu, {}, call, { debugSynchronous: false }), 'removed-flag', ADVICE).operation,
          name,
        );
      }
      gpu.launch(append, { items: 1 }, { y, digit: 2 }, { debugSynchronous: undefined });
      equal(await y.read(), [2]);
      throws(() => p.sum(y, { debugSynchronous: undefined, other: 1 }), 'invalid-argument', /no option named "other"/);
    },
  ),

  'CUB’s trailing flag throws from every one of its names': inBuild('hatch-off', async ({ gpu }) => {
    const cub = await load();
    for (const [name, args, , options] of CUB_CALLS) {
      for (const rest of [`${options}, true`, `${options}, 0`, 'false']) {
        equal(
          throws(() => evaluate(gpu, cub, `cub.${name}(${args}, ${rest})`), 'removed-flag', ADVICE).operation,
          name,
        );
      }
    }
    throws(() => cub.DeviceRadixSort.SortKeysDescending(gpu.alloc(u32, 1), 5), 'invalid-argument', /object of options/);
  }),

  'each of CUB’s names gives its result': inBuild('hatch-off', ({ gpu }) => checkCubNames(gpu, '')),

  'CUB’s sums wrap, unless they are told not to': inBuild('hatch-off', async ({ gpu }) => {
    const cub = await load();
    const [x, keys] = [gpu.upload(u32, [2 ** 32 - 1, 3]), gpu.alloc(u32, 2)];
    const totals = [
      cub.DeviceReduce.Sum(x),
      cub.DeviceReduce.ReduceByKey(keys, x, p.ops.sum).values,
      cub.DeviceScan.InclusiveSum(x).scalarAt(1),
      cub.DeviceSegmentedReduce.Sum(x, { length: 2 }),
      cub.DeviceHistogram.HistogramEven(keys, { bins: 1, lower: 0, upper: 1, weights: x }),
    ];
    for (const total of totals) equal(Number(await total.read()), 2);
    await rejects(cub.DeviceReduce.Sum(x, { wrap: false }).read(), 'device-raised');
  }),

  'with the escape hatch the flag is ignored, with one notice': inBuild('hatch-on', async ({ gpu }) => {
    await load();
    const [notices, { warn }] = [[], console];
    console.warn = (text) => notices.push(text);
    try {
      const [y, options] = [gpu.alloc(u32, 1), Object.freeze({ debug_synchronous: true, label: 'kept' })];
      gpu.launch(append, { items: 1 }, { y, digit: 4 }, options);
      equal(await p.sum(y, { debugSynchronous: false }).read(), 4);
      throws(() => gpu.launch(append, {}, { y, digit: 4 }, options), 'invalid-config', /^append \(kept\)/);
      await checkCubNames(gpu, ', true');
    } finally {
      console.warn = warn;
    }
    equal(
      notices.map((text) => /debug_synchronous was removed\. It is ignored, first in append/.test(text)),
      [true],
    );
  }),
});
