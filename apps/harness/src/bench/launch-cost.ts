import { type Context, u32 } from '@gridlaunch/launch-core';
import { table } from '../table.ts';
import { type Contender, measureInTurns } from './in-turns.ts';
import { byGraph, byHand, byLaunch, expectedWord, LAUNCHES } from './launch-ways.ts';
import type { Measurement } from './measure.ts';

export interface LaunchCost extends Measurement {
  readonly way: string;
  readonly launches: number;
  /** This way's time as a multiple of hand-written WebGPU's, so less is faster. */
  readonly versusHand: number;
}

const WAYS = { 'by-hand': byHand, launch: byLaunch, graph: byGraph };

export function measureLaunchCost(gpu: Context, repeats: number): Promise<LaunchCost[]> {
  return gpu.scope(async () => {
    const word = gpu.alloc(u32, 1);
    const contenders = Object.values(WAYS).map(
      (make): Contender<unknown> => ({
        prepare: (start) => word.write([start]),
        run: make(gpu, word),
        async verify(start) {
          const [found] = await word.read();
          return found === expectedWord(start) ? undefined : `the word is ${found}, not ${expectedWord(start)}`;
        },
      }),
    );
    const rows = await measureInTurns(gpu, contenders, repeats);
    const hand = (rows[0] as Measurement).milliseconds;
    return Object.keys(WAYS).map((way, at) => {
      const row = rows[at] as Measurement;
      return { way, launches: LAUNCHES, ...row, versusHand: row.milliseconds / hand };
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
