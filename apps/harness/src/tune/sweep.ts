import { type Tuning, withTuning } from '@gridlaunch/primitives/tuning';
import type { Fixture, Trial, Workload } from '../bench/fixture.ts';
import { poison, warmUp } from '../bench/measure.ts';
import { median } from '../median.ts';
import { candidatesOf, type Search } from './candidates.ts';

/** People store what the sweep prints, so it says which version it is. */
const BUILT_IN: Tuning = { version: 1 };

export interface Tried {
  readonly tuning: Tuning;
  readonly milliseconds: number;
}

export interface Swept extends Tried {
  /**
   * The best policy's rate as a multiple of the built-in one's. Both are timed again, since the best of many times owes
   * something to luck.
   */
  readonly versusBuiltIn: number;
  readonly problem: string | null;
  readonly tried: readonly Tried[];
}

function tuned({ gpu }: Fixture, trial: Trial, tuning: Tuning): Trial {
  return { ...trial, enqueue: () => withTuning(gpu, tuning, () => trial.enqueue()) };
}

/** Times the tunings in turns, so that the device never idles and all run at the same clock speed. */
async function race(fixture: Fixture, trial: Trial, tunings: readonly Tuning[], repeats: number): Promise<Tried[]> {
  const { gpu } = fixture;
  const runners = tunings.map((tuning) => ({ tuning, trial: tuned(fixture, trial, tuning), samples: [] as number[] }));
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const runner of runners) runner.samples.push(await gpu.time(() => runner.trial.enqueue()));
  }
  return runners.map(({ tuning, samples }) => ({ tuning, milliseconds: median(samples) }));
}

/** Compiles all the tunings side by side, since the device idles until that is done. */
async function prepare(fixture: Fixture, trial: Trial, tunings: readonly Tuning[]): Promise<void> {
  await Promise.all(tunings.map((tuning) => fixture.gpu.prepare(() => void tuned(fixture, trial, tuning).enqueue())));
  await warmUp(fixture, trial);
}

export function sweep(
  fixture: Fixture,
  workload: Workload,
  { family, stages }: Search,
  repeats: number,
): Promise<Swept> {
  const tried: Tried[] = [];
  let best = BUILT_IN;
  return fixture.gpu.scope(async () => {
    const trial = workload.setUp(fixture);
    for (const choices of stages) {
      const tunings = [best, ...candidatesOf(family, choices, best)];
      await prepare(fixture, trial, tunings);
      const times = await race(fixture, trial, tunings, repeats);
      best = times.reduce((a, b) => (b.milliseconds < a.milliseconds ? b : a)).tuning;
      tried.push(...times);
    }
    const [builtIn, again] = (await race(fixture, trial, [BUILT_IN, best], repeats)) as [Tried, Tried];
    await poison(fixture, trial);
    tuned(fixture, trial, best).enqueue();
    const problem = (await trial.verify()) ?? null;
    return { ...again, versusBuiltIn: builtIn.milliseconds / again.milliseconds, problem, tried };
  });
}
