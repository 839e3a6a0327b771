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

/** A wrong result of any of the ways is the comparison's problem. */
export function comparisonOf(what: string, log2Length: number, [own, ...others]: readonly Measurement[]): Comparison {
  return {
    what,
    log2Length,
    ...(own as Measurement),
    baseMilliseconds: Math.min(...others.map(({ milliseconds }) => milliseconds)),
    problem: [own, ...others].find((each) => each?.problem)?.problem ?? null,
  };
}

/** The first of the ways is ours. */
export async function compare<Result>(
  gpu: Context,
  what: string,
  log2Length: number,
  ways: readonly Contender<Result>[],
  repeats: number,
): Promise<Comparison> {
  return comparisonOf(what, log2Length, await measureInTurns(gpu, ways, repeats));
}
