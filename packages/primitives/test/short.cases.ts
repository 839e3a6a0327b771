// Short inputs, which one workgroup takes in one dispatch.
import { ABI_VERSION, u32 } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { withTuning } from '@gridlaunch/primitives/tuning';
import { cases, equal, indices, randomWords, scanReference } from '@gridlaunch/testing';
import { doubles, floats, halves, itemsOf, orderOf, records, signedBytes, words } from './kinds.ts';
import { matrices } from './operators.ts';
import { orderBy, pick, readAll, SMALL_TILES } from './properties.ts';

const MANY_TILES = { ...SMALL_TILES, short: { maxLength: 4096 } };

/** Gives a context, and what checks a call's result and that it took one dispatch. */
async function counting(open) {
  const names = [];
  const beforeSubmit = ({ kernel }) => void names.push(kernel.name);
  const gpu = await open({ plugins: [{ name: 'spy', abiVersion: ABI_VERSION, beforeSubmit }] });
  const inOneDispatch = async (call, expected) => {
    await gpu.synchronize();
    names.length = 0;
    equal(await readAll(call()), expected);
    equal(names.length, 1, `the number of dispatches, of ${names}`);
  };
  return { gpu, inOneDispatch };
}

const inManyTiles = (kind) => ({
  needs: kind.needs,
  profiles: ['native'],
  async run({ gpu }) {
    for (const [length, live, pattern] of [
      [48, 48, 'random'],
      [49, 49, 'constant'],
      [500, 500, 'low entropy'],
      [500, 145, 'random'],
      [500, 0, 'random'],
    ]) {
      const items = itemsOf(kind, pattern, length, length);
      const order = orderBy(items.slice(0, live), orderOf(true));
      const [keys, values] = [gpu.upload(kind.type, items), gpu.upload(indices(length))];
      const options = { descending: true, out: { keys, values } };
      withTuning(gpu, MANY_TILES, () => p.sortPairs(keys.take(gpu.scalar(u32, live)), values, options));
      equal(await keys.read(), [...pick(items, order), ...items.slice(live)]);
      equal(await values.read(), [...order, ...indices(length).subarray(live)]);
    }
  },
});

export default cases({
  async 'a reduction or a scan of 4,096 items is one dispatch, in place too'({ open }) {
    const { gpu, inOneDispatch } = await counting(open);
    const factors = matrices.items(4096);
    const products = scanReference(factors, matrices.combine, matrices.identity, true);
    const x = gpu.upload(matrices.type, factors);
    await inOneDispatch(() => p.reduce(x, matrices.op), products.at(-1));
    await inOneDispatch(() => p.inclusiveScan(x, matrices.op, { out: x }), products);
    const ones = gpu.upload(new Uint32Array(4096).fill(1));
    await inOneDispatch(() => p.sum(ones), 4096);
    await inOneDispatch(() => p.exclusiveSum(ones), indices(4096));
  },

  async 'a sort of 4,096 items is one dispatch, in place too'({ open }) {
    const { gpu, inOneDispatch } = await counting(open);
    const plain = itemsOf(words, 'random', 4096, 1);
    const x = gpu.upload(u32, plain);
    await inOneDispatch(() => p.sort(x, { out: x }), plain.toSorted(orderOf()));
    const [keys, values] = [itemsOf(doubles, 'short runs', 4096, 2), itemsOf(records, 'random', 4096, 3)];
    const order = orderBy(keys, orderOf());
    const inputs = [gpu.upload(doubles.type, keys), gpu.upload(records.type, values)];
    await inOneDispatch(() => p.sortPairs(...inputs), { keys: pick(keys, order), values: pick(values, order) });
  },

  'one workgroup sorts many tiles of f32, stably and in place': inManyTiles(floats),
  'one workgroup sorts many tiles of i8, stably and in place': inManyTiles(signedBytes),
  'one workgroup sorts many tiles of f16, stably and in place': inManyTiles(halves),

  'one workgroup scans and selects from many tiles': {
    profiles: ['native'],
    async run({ gpu }) {
      const items = randomWords(1000).map((word) => word % 100);
      for (const live of [0, 128, 129, 1000]) {
        const x = gpu.upload(items).take(gpu.scalar(u32, live));
        const [sums, odd] = withTuning(gpu, MANY_TILES, () => [p.exclusiveSum(x), p.selectIf(x, 'x % 2 == 1')]);
        const own = Array.from(items.subarray(0, live));
        equal(
          await sums.read(),
          scanReference(own, (a, b) => a + b, 0, false),
        );
        equal(
          await odd.read(),
          own.filter((item) => item % 2),
        );
      }
    },
  },
});
