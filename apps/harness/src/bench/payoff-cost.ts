// From which length the GPU beats plain JavaScript, with the data on the host and with it resident.
import { type Context, type DeviceArray, type U32, u32 } from '@gridlaunch/launch-core';
import { selectIf, sort, sum } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import type { Session } from '../command.ts';
import { median } from '../median.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { repeatsOf } from './fixture.ts';
import { checkCopy } from './verify.ts';

/** Wall-clock times of one algorithm at one length. */
export interface PayoffCost {
  readonly algorithm: string;
  readonly log2Length: number;
  readonly javaScriptMilliseconds: number;
  /** The time from a typed array on the host to a result on the host. */
  readonly fromHostMilliseconds: number;
  /** The time from an array on the device until the result is on the device too. */
  readonly residentMilliseconds: number;
  readonly problem: string | null;
}

interface Result {
  read(): Promise<Uint32Array | number>;
}

const ALGORITHMS: Record<string, readonly [(items: Uint32Array) => Uint32Array, (items: DeviceArray<U32>) => Result]> =
  {
    sum: [
      (items) => {
        let total = 0;
        for (let at = 0; at < items.length; at++) total = (total + (items[at] as number)) | 0;
        return Uint32Array.of(total);
      },
      (items) => sum(items, { wrap: true }),
    ],
    sort: [(items) => items.slice().sort(), (items) => sort(items)],
    select: [
      (items) => {
        const kept = new Uint32Array(items.length);
        let count = 0;
        for (let at = 0; at < items.length; at++)
          if ((items[at] as number) % 2 === 0) kept[count++] = items[at] as number;
        return kept.subarray(0, count);
      },
      (items) => selectIf(items, 'x % 2 == 0'),
    ],
  };

/** The median time after two runs that warm up, and the last result. */
async function timed<R>(repeats: number, work: () => R | Promise<R>): Promise<[number, R]> {
  const times: number[] = [];
  for (;;) {
    const start = performance.now();
    const result = await work();
    // A way that takes over 100 ms is timed only once, since its times scatter little.
    if (times.push(performance.now() - start) === 2 + repeats || (times.length > 1 && (times.at(-1) as number) > 100))
      return [median(times.slice(Math.min(2, times.length - 1))), result];
  }
}

async function measure(gpu: Context, algorithm: string, log2Length: number, repeats: number): Promise<PayoffCost> {
  const [inJavaScript, onGpu] = ALGORITHMS[algorithm] as (typeof ALGORITHMS)[string];
  const items = randomWords(2 ** log2Length);
  using resident = gpu.upload(u32, items);
  const [javaScriptMilliseconds, expected] = await timed(repeats, () => inJavaScript(items));
  const [fromHostMilliseconds, found] = await timed(repeats, () =>
    gpu.scope(() => onGpu(gpu.upload(u32, items)).read()),
  );
  const [residentMilliseconds] = await timed(repeats, () => gpu.scope(() => onGpu(resident) && gpu.synchronize()));
  const problem = checkCopy(expected, typeof found === 'number' ? Uint32Array.of(found) : found) ?? null;
  return { algorithm, log2Length, javaScriptMilliseconds, fromHostMilliseconds, residentMilliseconds, problem };
}

export async function measurePayoffCost(session: Session): Promise<PayoffCost[]> {
  const sizes = adapterOf(session.gpu).software ? [10] : Array.from({ length: 15 }, (_, at) => 10 + at);
  const rows: PayoffCost[] = [];
  for (const algorithm of Object.keys(ALGORITHMS))
    for (const size of sizes) rows.push(await measure(session.gpu, algorithm, size, repeatsOf(session)));
  return rows;
}

export function describePayoffCost(rows: readonly PayoffCost[]): string {
  const cells = Object.keys(ALGORITHMS).map((name) => {
    const own = rows.filter(({ algorithm }) => algorithm === name);
    const from = (way: 'fromHostMilliseconds' | 'residentMilliseconds'): string => {
      const first = own[own.findLastIndex((row) => row[way] >= row.javaScriptMilliseconds) + 1];
      return first ? `2^${first.log2Length}` : `not up to 2^${own.at(-1)?.log2Length}`;
    };
    const problem = own.find((row) => row.problem)?.problem;
    return [name, from('fromHostMilliseconds'), from('residentMilliseconds'), problem ? `WRONG: ${problem}` : 'right'];
  });
  return table([['faster than JavaScript from', 'data on the host', 'data resident', 'result'], ...cells]);
}
