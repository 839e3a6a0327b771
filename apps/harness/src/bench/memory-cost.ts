// Whether memory stays flat over many calls, and how much scratch the algorithms take.
import { type Context, type DeviceArray, f32, type U32, u8, u16, u32, u64, wgsl } from '@gridlaunch/launch-core';
import * as p from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import { table } from '../table.ts';

export interface MemoryCost {
  readonly what: string;
  readonly bytes: number;
  /** What `bytes` are compared to. */
  readonly baseBytes: number;
  readonly ratio: number;
  readonly problem: string | null;
}

type Words = DeviceArray<U32>;

/** Each of `--repeats` asks for this many mixed calls. The default, and the most, is ten times as many. */
const CALLS_FOR_A_REPEAT = 1000;
const CALLS_AT_ONCE = 50;
const MAX_LENGTH = 20_000;

/**
 * Each of these leaves the items' sum as it was, so one check serves them all. A new `salt` must compile nothing and
 * keep nothing.
 */
const MIXED: readonly ((x: Words, salt: number) => p.Stored<U32>)[] = [
  (x) => p.sort(x),
  (x) => p.sortPairs(x, x).values,
  (x) => p.mergeSort(x),
  (x) => p.adjacentDifference(p.inclusiveSum(x)),
  (x, salt) => p.selectIf(x, wgsl`x + ${u32(salt)} != ${u32(salt)}`),
  (x) => p.reduceByKey(x, x, p.ops.sum).values,
  (x) => p.histogramEven(p.transform(x, u32, 'x % 64'), { bins: 64, lower: 0, upper: 64, weights: x }),
];

function row(what: string, bytes: number, baseBytes: number, problem: string | null = null): MemoryCost {
  return { what, bytes, baseBytes, ratio: bytes / baseBytes, problem };
}

/**
 * Makes many mixed calls, and compares the memory late in them with that early on. No garbage collection is forced, so
 * the heap's level is taken to be the least that is seen.
 */
async function churn(gpu: Context, calls: number): Promise<MemoryCost[]> {
  const words = randomWords(MAX_LENGTH).map((word) => word / MAX_LENGTH);
  const sums = [0];
  for (const word of words) sums.push((sums.at(-1) as number) + word);
  const lengths = randomWords(calls, 2).map((word) => Math.floor(MAX_LENGTH ** (word / 2 ** 32)));
  const [device, heap]: [number[], number[]] = [[], []];
  let problem: string | null = null;
  const call = (length: number, index: number): Promise<void> =>
    gpu.scope(async () => {
      const items = MIXED[index % MIXED.length]?.(gpu.upload(words.subarray(0, length)), index) as Words;
      if ((await p.sum(items).read()) !== sums[length]) problem = `call ${index} is wrong`;
    });
  gpu.trim();
  const { used } = gpu.memory;
  for (let first = 0; first < calls; first += CALLS_AT_ONCE) {
    await Promise.all(
      Array.from(lengths.subarray(first, first + CALLS_AT_ONCE), (length, at) => call(length, first + at)),
    );
    await gpu.synchronize();
    device.push(gpu.memory.used + gpu.memory.pooled);
    heap.push(process.memoryUsage().heapUsed);
  }
  if (gpu.memory.used !== used) problem = `${gpu.memory.used - used} bytes are still in use`;
  const quarter = (levels: number[], number: number): number[] =>
    levels.slice(((number - 1) * levels.length) / 4, (number * levels.length) / 4);
  const what = `last quarter of ${calls} mixed calls, by the second`;
  return [
    row(`GPU memory, ${what}`, Math.max(...quarter(device, 4)), Math.max(...quarter(device, 2)), problem),
    row(`heap, ${what}`, Math.min(...quarter(heap, 4)), Math.min(...quarter(heap, 2)), problem),
  ];
}

/** Each function makes an algorithm's inputs from `x`, and gives them with a function that calls it. */
const SCRATCH: Readonly<Record<string, (x: Words) => [DeviceArray[], () => unknown]>> = {
  sort: (x) => [[x], () => p.sort(x)],
  'sort in place': (x) => [[x], () => p.sort(x, { out: x })],
  'sort of u64': (x) => sorting(p.transform(x, u64, 'vec2(x)')),
  'sort of u16': (x) => sorting(x.context.alloc(u16, x.length)),
  'sort of u8 in place'(x) {
    const keys = x.context.alloc(u8, x.length);
    return [[keys], () => p.sort(keys, { out: keys })];
  },
  sortPairs(x) {
    const values = x.context.alloc(f32, x.length);
    return [[x, values], () => p.sortPairs(x, values)];
  },
  argsort: (x) => [[x], () => p.argsort(x)],
  exclusiveSum: (x) => [[x], () => p.exclusiveSum(x)],
  selectIf: (x) => [[x], () => p.selectIf(x, 'x % 2 == 0')],
};

function sorting(keys: DeviceArray<typeof u64 | typeof u16>): [DeviceArray[], () => unknown] {
  return [[keys], () => p.sort(keys)];
}

/** Measures scratch as the peak memory during a call, less what is still in use after it. */
async function scratch(gpu: Context, length: number): Promise<MemoryCost[]> {
  const rows: MemoryCost[] = [];
  for (const [name, setUp] of Object.entries(SCRATCH)) {
    await gpu.scope(() => {
      const [inputs, call] = setUp(gpu.alloc(u32, length));
      gpu.trim();
      call();
      const inputBytes = inputs.reduce((sum, { stride }) => sum + stride * length, 0);
      rows.push(row(`scratch of ${name}, by its ${length} items`, gpu.memory.peak - gpu.memory.used, inputBytes));
      return gpu.synchronize();
    });
  }
  return rows;
}

export async function measureMemoryCost(gpu: Context, repeats = 10): Promise<MemoryCost[]> {
  const calls = CALLS_FOR_A_REPEAT * Math.min(repeats, 10);
  // The second length is the worst case, since the pool rounds a size up most just past a power of two.
  return [...(await scratch(gpu, 2 ** 20)), ...(await scratch(gpu, 2 ** 20 + 1)), ...(await churn(gpu, calls))];
}

export function describeMemoryCost(rows: readonly MemoryCost[]): string {
  const cells = rows.map(({ what, bytes, ratio, problem }) => [
    what,
    `${bytes}`,
    ratio.toFixed(4),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['memory', 'bytes', 'ratio', 'result'], ...cells]);
}
