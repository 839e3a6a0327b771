import { median } from '../median.ts';
import { type Fixture, poisonOutputs, type Workload } from './workloads.ts';

/** An idle card drops its clocks, and takes about this long under load to raise them. */
export const WARM_MILLISECONDS = 400;

export interface Measurement {
  /** The median of `samples`. */
  readonly milliseconds: number;
  readonly samples: readonly number[];
  /** What was wrong with the last timed run's result. */
  readonly problem: string | null;
}

/** Keeps the device busy with the workload itself, in rounds that grow until the waits between them are negligible. */
async function warmUp(fixture: Fixture, workload: Workload): Promise<void> {
  const round = async (calls: number): Promise<number> => {
    const start = performance.now();
    for (let call = 0; call < calls; call++) workload.enqueue(fixture);
    await fixture.gpu.synchronize();
    return performance.now() - start;
  };
  // The first call compiles, which leaves the device idle.
  await round(1);
  for (let calls = 1, spent = 0; spent < WARM_MILLISECONDS; ) {
    const elapsed = await round(calls);
    spent += elapsed;
    if (elapsed < 20) calls *= 2;
  }
}

export async function measure(fixture: Fixture, workload: Workload, repeats: number): Promise<Measurement> {
  const { gpu } = fixture;
  await warmUp(fixture, workload);
  const samples: number[] = [];
  while (samples.length < repeats) {
    if (samples.length === repeats - 1) {
      poisonOutputs(fixture);
      await gpu.synchronize();
    }
    samples.push(await gpu.time(() => workload.enqueue(fixture)));
  }
  return { milliseconds: median(samples), samples, problem: (await workload.verify(fixture)) ?? null };
}
