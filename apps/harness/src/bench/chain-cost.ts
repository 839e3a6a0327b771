// What a chain of device steps costs beside one step. Each step folds a constant of its own into a word, so the word
// shows whether all ran, once each and in order.
import { gpuScheduler, just, on, type Sender, syncWait, thenValue } from '@gridlaunch/execution';
import { type Context, type DeviceScalar, deviceFn, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { table } from '../table.ts';
import { type Contender, measureInTurns } from './in-turns.ts';
import type { Measurement } from './measure.ts';

export interface ChainCost extends Measurement {
  readonly steps: number;
  /** The chain's time as a multiple of one step's, so less is faster. */
  readonly versusOne: number;
}

const LENGTHS = [1, 100];

function chainOf(gpu: Context, input: DeviceScalar<U32>, steps: number): Contender<[number]> {
  let chain: Sender<[DeviceScalar<U32>]> = just(input);
  for (let step = 0; step < steps; step++) {
    chain = chain.pipe(thenValue(deviceFn({ params: { x: u32 }, returns: u32, code: wgsl`31 * x + ${u32(step)}` })));
  }
  const whole = on(gpuScheduler(gpu), chain);
  return {
    prepare: (start) => input.write(start),
    run: () => syncWait(whole),
    verify(start, [found]) {
      let word = start;
      for (let step = 0; step < steps; step++) word = (Math.imul(31, word) + step) >>> 0;
      return found === word ? undefined : `the word is ${found}, not ${word}`;
    },
  };
}

export function measureChainCost(gpu: Context, repeats: number): Promise<ChainCost[]> {
  return gpu.scope(async () => {
    const input = gpu.scalar(u32);
    const rows = await measureInTurns(
      gpu,
      LENGTHS.map((steps) => chainOf(gpu, input, steps)),
      repeats,
    );
    const one = (rows[0] as Measurement).milliseconds;
    return rows.map((row, at) => ({ steps: LENGTHS[at] as number, ...row, versusOne: row.milliseconds / one }));
  });
}

export function describeChainCost(rows: readonly ChainCost[]): string {
  const cells = rows.map(({ steps, milliseconds, versusOne, problem }) => [
    `${steps}`,
    (1000 * milliseconds).toFixed(0),
    versusOne.toFixed(2),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['device steps in one syncWait', 'wall-clock µs', '× one step', 'result'], ...cells]);
}
