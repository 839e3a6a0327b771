import type { Context } from '@gridlaunch/launch-core';
import { type Contender, measureInTurns } from '../in-turns.ts';
import type { Measurement } from '../measure.ts';

/** Our time for some work, beside another way's in the same run. */
export interface Comparison extends Measurement {
  readonly what: string;
  readonly log2Length: number;
  /** The time of the fastest of the other ways. */
  readonly baseMilliseconds: number;
}

/**
 * Compares the first measurement with the fastest of the rest. If any way gave a wrong result, the comparison has that
 * problem.
 */
export function comparisonOf(what: string, log2Length: number, [own, ...others]: readonly Measurement[]): Comparison {
  return {
    what,
    log2Length,
    ...(own as Measurement),
    baseMilliseconds: Math.min(...others.map(({ milliseconds }) => milliseconds)),
    problem: [own, ...others].find((each) => each?.problem)?.problem ?? null,
  };
}

/** Times several ways to do the same work. The first must be gridlaunch's. */
export async function compare<Result>(
  gpu: Context,
  what: string,
  log2Length: number,
  ways: readonly Contender<Result>[],
  repeats: number,
): Promise<Comparison> {
  return comparisonOf(what, log2Length, await measureInTurns(gpu, ways, repeats));
}
