// The workloads on tables. Their peers in CUB sort first, and then reduce by key or search.
import { type DeviceArray, f32, type U32, u32, u64, wgsl } from '@gridlaunch/launch-core';
import { aggregate, groupBy, join, quantiles, transform } from '@gridlaunch/primitives';
import type { Fixture, SetUps, Trial } from '../fixture.ts';
import { checkCopy, type Problem } from '../verify.ts';

/** An odd factor, which spreads small numbers over all the words, and keeps them apart. */
const SCATTER = 0x9e3779b1;
const MOST_RIGHT_ROWS = 2 ** 20;
const FRACTIONS = [0.05, 0.25, 0.5, 0.75, 0.95, 0.99];

const scattered = (number: number): number => Math.imul(number, SCATTER) >>> 0;

/** Counts the rows and sums their indices. `groupOf` turns a random word into a number below `groups`, and so its key. */
function grouping(
  { gpu, hostKeys, values, out }: Fixture,
  groups: number,
  groupOf: (word: number, row: number) => number,
): Trial {
  const numbers = hostKeys.map(groupOf);
  const keys = gpu.upload(numbers.map(scattered));
  const count = gpu.scalar(u32);
  const totals = { rows: out.values.take(count), total: gpu.alloc(u64, keys.length).take(count) };
  const aggregates = { rows: aggregate.count(), total: aggregate.sum(values) };
  const result = { keys: out.keys.take(count), values: totals };
  async function verify(): Promise<Problem> {
    const [rows, sums, order] = [new Uint32Array(groups), new Float64Array(groups), new Uint32Array(groups)];
    let found = 0;
    numbers.forEach((number, row) => {
      if ((rows[number] as number)++ === 0) order[found++] = number;
      (sums[number] as number) += row;
    });
    const firsts = order.subarray(0, found);
    const wrong = (await totals.total.read()).findIndex((sum, at) => Number(sum) !== sums[firsts[at] as number]);
    return (
      checkCopy(firsts.map(scattered), await result.keys.read()) ??
      checkCopy(
        firsts.map((number) => rows[number] as number),
        await totals.rows.read(),
      ) ??
      (wrong < 0 ? undefined : `sum ${wrong} differs`)
    );
  }
  return { enqueue: () => groupBy(keys, aggregates, { out: result }), verify };
}

export const TABLES: SetUps = {
  'group-by-thousand': (fixture) => grouping(fixture, 1000, (word) => word % 1000),
  'group-by-million': (fixture) => grouping(fixture, 1e6, (word) => word % 1e6),
  'group-by-distinct': (fixture) => grouping(fixture, fixture.keys.length, (_, row) => row),
  // One key has nine rows in ten.
  'group-by-skewed': (fixture) => grouping(fixture, 1e6, (word) => (word % 10 > 0 ? 0 : (word >>> 4) % 1e6)),
  // Every left row has one match.
  'join-unique'({ gpu, hostKeys, keys, values, out }) {
    const rightRows = Math.min(MOST_RIGHT_ROWS, keys.length);
    const keysOf = (words: DeviceArray<U32>): DeviceArray<U32> =>
      transform(words, u32, wgsl`x % ${u32(rightRows)} * ${u32(SCATTER)}`);
    const [left, right, count] = [keysOf(keys), keysOf(values.subarray(0, rightRows)), gpu.scalar(u32)];
    const pairs = { left: out.keys.take(count), right: out.values.take(count) };
    return {
      enqueue: () => join(left, right, { out: pairs }),
      verify: async () =>
        checkCopy(
          hostKeys.map((_, row) => row),
          await pairs.left.read(),
        ) ??
        checkCopy(
          hostKeys.map((word) => word % rightRows),
          await pairs.right.read(),
        ),
    };
  },
  'quantiles-f32'({ gpu, hostKeys, out }) {
    const floats = Float32Array.from(hostKeys, (word) => (word | 0) / 2 ** 31);
    const [items, found] = [gpu.upload(floats), out.keys.subarray(0, FRACTIONS.length)];
    return {
      enqueue: () => quantiles(items, FRACTIONS, { out: found.reinterpret(f32) }),
      async verify() {
        const sorted = new Uint32Array(floats.toSorted().buffer);
        const wanted = FRACTIONS.map((fraction) => sorted[Math.floor(fraction * (sorted.length - 1))] as number);
        return checkCopy(Uint32Array.from(wanted), await found.read());
      },
    };
  },
};
