import type { Context } from '@gridlaunch/launch-core';
import { runCall } from '@gridlaunch/launch-core/abi';
import { median } from '../median.ts';
import { adapterOf } from '../report.ts';
import { type Fixture, poisonOutputs, type Trial, type Workload } from './fixture.ts';

/** An idle card drops its clocks, and may take over a second under load to raise them. */
export function warmMillisecondsFor(gpu: Context): number {
  return adapterOf(gpu).software ? 50 : 1500;
}

export interface Measurement {
  /** The median of `samples`. */
  readonly milliseconds: number;
  readonly samples: readonly number[];
  /** What was wrong with the last timed run's result. */
  readonly problem: string | null;
}

/** Keeps the device busy with `work`, in rounds that grow until the waits between them are negligible. */
export async function keepBusy(gpu: Context, work: () => unknown): Promise<void> {
  const round = async (calls: number): Promise<number> => {
    const start = performance.now();
    for (let call = 0; call < calls; call++) work();
    await gpu.device.queue.onSubmittedWorkDone();
    await gpu.synchronize();
    return performance.now() - start;
  };
  // The first call compiles, which leaves the device idle.
  await round(1);
  for (let calls = 1, spent = 0; spent < warmMillisecondsFor(gpu); ) {
    const elapsed = await round(calls);
    spent += elapsed;
    if (elapsed < 20) calls *= 2;
  }
}

export async function warmUp({ gpu }: Fixture, trial: Trial): Promise<void> {
  // Replays cost the host less than calls do, and so leave no gaps in which the clocks would drop.
  using graph = gpu.capture((stream) => runCall(gpu, 'warmUp', { stream }, [], () => void trial.enqueue()));
  trial.enqueue();
  await keepBusy(gpu, () => graph.launch());
}

export type Progress = (line: string) => void;

/**
 * Prints the median at once, since verifying may take minutes and a run that is cut short should still leave its
 * figures.
 */
export function tellTime(progress: Progress, samples: readonly number[]): number {
  const milliseconds = median(samples);
  progress(`  ${milliseconds.toFixed(4)} ms`);
  return milliseconds;
}

export async function poison(fixture: Fixture, trial: Trial): Promise<void> {
  poisonOutputs(fixture);
  trial.poison?.();
  await fixture.gpu.synchronize();
}

/** More calls than this would be submitted in several batches, and the time between those would count. */
const MOST_CALLS = 64;

/**
 * Gives a function that measures one call. It times a batch of calls that lasts at least `briefest` milliseconds, and
 * divides.
 */
async function timerOf({ gpu }: Fixture, trial: Trial, briefest: number): Promise<() => Promise<number>> {
  let calls = 1;
  const timeAll = (): Promise<number> =>
    gpu.time(() => {
      for (let call = 0; call < calls; call++) trial.enqueue();
    });
  while (briefest > 0 && calls < MOST_CALLS && (await timeAll()) < briefest) calls *= 2;
  return async () => (await timeAll()) / calls;
}

async function time(
  fixture: Fixture,
  trial: Trial,
  repeats: number,
  progress: Progress,
  briefest: number,
): Promise<Measurement> {
  await warmUp(fixture, trial);
  const timeOneCall = await timerOf(fixture, trial, briefest);
  const samples: number[] = [];
  while (samples.length < repeats) {
    if (samples.length === repeats - 1) await poison(fixture, trial);
    samples.push(await timeOneCall());
  }
  const milliseconds = tellTime(progress, samples);
  const problem = (await trial.verify()) ?? null;
  progress(`  ${problem ?? 'right'}`);
  return { milliseconds, samples, problem };
}

/**
 * Times and verifies a workload. `briefest` is the shortest span, in milliseconds, that a coarse timer measures well.
 */
export function measure(
  fixture: Fixture,
  workload: Workload,
  repeats: number,
  progress: Progress,
  briefest = 0,
): Promise<Measurement> {
  return fixture.gpu.scope(() => time(fixture, workload.setUp(fixture), repeats, progress, briefest));
}
