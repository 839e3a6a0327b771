// What a sort costs in wall-clock time: to the host for each call, at its first use, and with its transfers.
import type { Context } from '@gridlaunch/launch-core';
import { sort } from '@gridlaunch/primitives';
import { randomWords } from '@gridlaunch/testing';
import type { Session } from '../command.ts';
import { median } from '../median.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { ask, NO_SHADER_CACHE } from './apart.ts';
import { repeatsOf } from './fixture.ts';
import type { Measurement } from './measure.ts';
import { checkCopy } from './verify.ts';
import { CALL_LOG2_LENGTH, measureHostTime } from './waits/host-time.ts';

export interface SortCost extends Measurement {
  readonly what: 'call' | 'call-by-hand' | 'cold-start' | 'end-to-end' | 'javascript';
  readonly log2Length: number;
}

type Sample = Pick<Measurement, 'milliseconds' | 'problem'>;

/** The first `skipped` runs only warm up. */
async function sampled(skipped: number, repeats: number, run: () => Promise<Sample>): Promise<Measurement> {
  const runs: Sample[] = [];
  while (runs.length < skipped + repeats) runs.push(await run());
  const samples = runs.slice(skipped).map(({ milliseconds }) => milliseconds);
  return { milliseconds: median(samples), samples, problem: runs.find(({ problem }) => problem)?.problem ?? null };
}

async function timeEndToEnd(gpu: Context, log2Length: number, repeats: number): Promise<SortCost[]> {
  const keys = randomWords(2 ** log2Length);
  let expected = keys;
  const inJavaScript = await sampled(0, Math.min(3, repeats), async () => {
    expected = keys.slice();
    const start = performance.now();
    expected.sort();
    return { milliseconds: performance.now() - start, problem: null };
  });
  const into = new Uint32Array(keys.length);
  const onDevice = await sampled(2, repeats, async () => {
    into.fill(0);
    const start = performance.now();
    const sorted = await gpu.scope(() => sort(gpu.upload(keys)).read({ into }));
    return { milliseconds: performance.now() - start, problem: checkCopy(expected, sorted) ?? null };
  });
  return [
    { what: 'end-to-end', log2Length, ...onDevice },
    { what: 'javascript', log2Length, ...inJavaScript },
  ];
}

export async function measureSortCost(session: Session): Promise<SortCost[]> {
  const { gpu, settings, progress } = session;
  progress('Timing a sort on the host’s clock');
  const [repeats, isSlow] = [repeatsOf(session), adapterOf(gpu).software];
  const first = { profile: settings.profiles?.[0], log2Length: isSlow ? 16 : 20 };
  const coldStart = await sampled(0, isSlow ? 1 : Math.min(3, repeats), () =>
    ask('cold-start', first, NO_SHADER_CACHE),
  );
  return [
    ...(await measureHostTime(gpu, 5 * repeats)).map((row, at) => ({
      what: at === 0 ? ('call' as const) : ('call-by-hand' as const),
      log2Length: CALL_LOG2_LENGTH,
      ...row,
    })),
    { what: 'cold-start', log2Length: first.log2Length, ...coldStart },
    ...(await timeEndToEnd(gpu, isSlow ? 16 : 24, repeats)),
  ];
}

const DESCRIPTIONS: Record<SortCost['what'], string> = {
  call: 'the host’s time for a repeated call, until it is submitted',
  'call-by-hand': 'the same for encoding its dispatches by hand',
  'cold-start': 'the first, with compiling and transfers, and no shader cache',
  'end-to-end': 'upload, sort and read({ into })',
  javascript: 'Uint32Array.prototype.sort',
};

export function describeSortCost(rows: readonly SortCost[]): string {
  const cells = rows.map(({ what, log2Length, milliseconds, problem }) => [
    DESCRIPTIONS[what],
    `2^${log2Length}`,
    milliseconds.toFixed(4),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['a sort of u32', 'items', 'wall-clock ms', 'result'], ...cells]);
}
