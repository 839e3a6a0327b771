// The workloads on tables. Their peers in CUB sort first, and then reduce by key or search.
import { f32, u32, u64 } from '@gridlaunch/launch-core';
import { aggregate, groupBy, join, quantiles } from '@gridlaunch/primitives';
import type { Fixture, SetUps, Trial } from '../fixture.ts';
import { checkCopy, type Problem } from '../verify.ts';

/** An odd factor, which spreads small numbers over all the words, and keeps them apart. */
const SCATTER = 0x9e3779b1;
const MOST_RIGHT_ROWS = 2 ** 20;
const FRACTIONS = [0.05, 0.25, 0.5, 0.75, 0.95, 0.99];

export const scattered = (number: number): number => Math.imul(number, SCATTER) >>> 0;

/** Each row's number, from which its key is made. All are below `groups`. */
interface Numbered {
  readonly groups: number;
  readonly numbers: Uint32Array;
}

const spread =
  (groups: number, numberOf = (word: number): number => word) =>
  (words: Uint32Array): Numbered => ({ groups, numbers: words.map((word) => numberOf(word) % groups) });

/** How each workload turns random words into groups. */
export const GROUPINGS = {
  'group-by-thousand': spread(1000),
  'group-by-million': spread(1e6),
  'group-by-distinct': ({ length }: Uint32Array): Numbered => ({
    groups: length,
    numbers: new Uint32Array(length).map((_, row) => row),
  }),
  // One key has nine rows in ten.
  'group-by-skewed': spread(1e6, (word) => (word % 10 > 0 ? 0 : word >>> 4)),
};

export type GroupingName = keyof typeof GROUPINGS;

/** The keys of both sides of a join, in which every left row has one match. */
export function joinKeys(words: Uint32Array): Record<'left' | 'right' | 'matches', Uint32Array> {
  const right = new Uint32Array(Math.min(MOST_RIGHT_ROWS, words.length)).map((_, row) => scattered(row));
  const matches = words.map((word) => word % right.length);
  return { left: matches.map(scattered), right, matches };
}

/** The word that MurmurHash3's finaliser turns into `hash`. */
function unmixed(hash: number): number {
  let word = Math.imul(hash ^ (hash >>> 16), 0x7ed1b41d);
  word = Math.imul(word ^ (word >>> 13) ^ (word >>> 26), 0xa5cb9243);
  return (word ^ (word >>> 16)) >>> 0;
}

/** Counts the rows and sums their indices. */
function grouping({ gpu, hostKeys, values, out }: Fixture, name: GroupingName, keyOf = scattered): Trial {
  const { groups, numbers } = GROUPINGS[name](hostKeys);
  const keys = gpu.upload(numbers.map(keyOf));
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
      checkCopy(firsts.map(keyOf), await result.keys.read()) ??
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
  'group-by-thousand': (fixture) => grouping(fixture, 'group-by-thousand'),
  'group-by-million': (fixture) => grouping(fixture, 'group-by-million'),
  'group-by-distinct': (fixture) => grouping(fixture, 'group-by-distinct'),
  'group-by-skewed': (fixture) => grouping(fixture, 'group-by-skewed'),
  // But for the seed, these keys would all hash to multiples of 4,096, which tells the estimate that they are few.
  'group-by-colliding': (fixture) => grouping(fixture, 'group-by-million', (number) => unmixed(number << 12)),
  'join-unique'({ gpu, hostKeys, out }) {
    const host = joinKeys(hostKeys);
    const [left, right, count] = [gpu.upload(host.left), gpu.upload(host.right), gpu.scalar(u32)];
    const pairs = { left: out.keys.take(count), right: out.values.take(count) };
    return {
      enqueue: () => join(left, right, { out: pairs }),
      verify: async () =>
        checkCopy(
          hostKeys.map((_, row) => row),
          await pairs.left.read(),
        ) ?? checkCopy(host.matches, await pairs.right.read()),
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
