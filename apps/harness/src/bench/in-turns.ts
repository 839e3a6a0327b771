import type { Context } from '@gridlaunch/launch-core';
import { median } from '../median.ts';
import { type Measurement, warmMillisecondsFor } from './measure.ts';
import type { Problem } from './verify.ts';

/** One way to do some work. Each run gets a new number to start from, so that none can pass on the last one's result. */
export interface Contender<Result> {
  prepare?(start: number): PromiseLike<unknown>;
  run(start: number): PromiseLike<Result>;
  verify(start: number, result: Result): Problem | Promise<Problem>;
}

/**
 * Measures each way's wall-clock time. The ways take turns, so that all run at the same clock speed and under the same
 * load.
 */
export async function measureInTurns<Result>(
  gpu: Context,
  contenders: readonly Contender<Result>[],
  repeats: number,
): Promise<Measurement[]> {
  const rows = contenders.map((contender) => ({ contender, samples: [] as number[], problem: undefined as Problem }));
  let start = 0;
  const round = async (): Promise<void> => {
    for (const row of rows) {
      start++;
      await row.contender.prepare?.(start);
      const before = performance.now();
      const result = await row.contender.run(start);
      row.samples.push(performance.now() - before);
      row.problem = (await row.contender.verify(start, result)) ?? row.problem;
    }
  };
  await round();
  for (const began = performance.now(); performance.now() - began < warmMillisecondsFor(gpu); ) await round();
  for (const row of rows) row.samples = [];
  for (let repeat = 0; repeat < repeats; repeat++) await round();
  return rows.map(({ samples, problem }) => ({ milliseconds: median(samples), samples, problem: problem ?? null }));
}
