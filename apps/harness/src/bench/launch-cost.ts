import { type Context, u32 } from '@gridlaunch/launch-core';
import { median } from '../median.ts';
import { table } from '../table.ts';
import { byGraph, byHand, byLaunch, expectedWord, LAUNCHES } from './launch-ways.ts';
import { type Measurement, warmMillisecondsFor } from './measure.ts';

export interface LaunchCost extends Measurement {
  readonly way: string;
  readonly launches: number;
  /** Its time as a multiple of hand-written WebGPU's, so less is faster. */
  readonly versusHand: number;
}

const WAYS = { 'by-hand': byHand, launch: byLaunch, graph: byGraph };

/** Wall-clock time to completion. The ways take turns, so that all see the same clocks and the same neighbours. */
export function measureLaunchCost(gpu: Context, repeats: number): Promise<LaunchCost[]> {
  return gpu.scope(async () => {
    const word = gpu.alloc(u32, 1);
    const rows = Object.entries(WAYS).map(([way, make]) => ({
      way,
      run: make(gpu, word),
      samples: [] as number[],
      problem: null as string | null,
    }));
    let start = 0;
    const round = async (): Promise<void> => {
      for (const row of rows) {
        await word.write([++start]);
        const before = performance.now();
        await row.run();
        row.samples.push(performance.now() - before);
        const [found] = await word.read();
        if (found !== expectedWord(start)) row.problem = `the word is ${found}, not ${expectedWord(start)}`;
      }
    };
    await round();
    for (const began = performance.now(); performance.now() - began < warmMillisecondsFor(gpu); ) await round();
    for (const row of rows) row.samples = [];
    for (let repeat = 0; repeat < repeats; repeat++) await round();

    const hand = median(rows[0]?.samples ?? []);
    return rows.map(({ way, samples, problem }) => {
      const milliseconds = median(samples);
      return { way, launches: LAUNCHES, milliseconds, samples, problem, versusHand: milliseconds / hand };
    });
  });
}

export function describeLaunchCost(rows: readonly LaunchCost[]): string {
  const cells = rows.map(({ way, launches, milliseconds, versusHand, problem }) => [
    way,
    ((1000 * milliseconds) / launches).toFixed(2),
    versusHand.toFixed(2),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([[`${LAUNCHES} small launches`, 'wall-clock µs each', '× by hand', 'result'], ...cells]);
}
